// What the searches for extreme hands share.
#pragma once

#include "search/methods/sections/layers/linear_parts.hpp"
#include "search/run/stage.hpp"

namespace isodeck::search {

// A layer has at most 32 cards, and is a mask of them.
inline constexpr int kMostCardsInExtremeLayer = 32;

struct LayerClass {
  std::vector<int> cards;
  int matches = 0;
  mpz_class stabiliser;
};

// A hand's *worth* is its matches times the sense, so that more is always better.
struct ExtremeProblem {
  const Subproblem& layer;
  std::vector<std::vector<LayerClass>> classes;  // of a layer, by size, the worthiest first
  int sense = 1;
};

// All the hands of one shape whose largest layer is in one class.
struct ExtremeTask {
  SectionShape shape;  // the largest layer first
  const LayerClass* first = nullptr;
};

// Some of a task's second layers, by their places in the order that they are tried.
struct SecondLayerRange {
  size_t from = 0;
  size_t to = SIZE_MAX;
};

// Where a search's hands go.
class ExtremeHands {
 public:
  virtual ~ExtremeHands() = default;
  // The least worth that is still wanted. It may rise at any time.
  virtual int64_t wanted() const = 0;
  virtual void take(std::vector<int> cards) = 0;
  // Whether the search should hand back the second layers that it has not tried.
  virtual bool should_hand_back() = 0;
};

// All threads share one.
class LayerSearch {
 public:
  virtual ~LayerSearch() = default;
  // Every hand of n cards with at least this worth has layers of one of these shapes. The likeliest
  // come first.
  virtual std::vector<SectionShape> shapes(int n, int64_t worth) = 0;
  // Meets each class of the task's hands that have the wanted worth, unless another shape is sure
  // to. It tries only these second layers, and returns any that it hands back. Throws Stopped.
  virtual std::optional<SecondLayerRange> search(const ExtremeTask& task, SecondLayerRange part,
                                                 ExtremeHands& hands,
                                                 const Control& control) const = 0;
};

}  // namespace isodeck::search
