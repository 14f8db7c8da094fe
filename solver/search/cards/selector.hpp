// Picks out the classes that were asked for, tallies them by matches and hands them to the sink.
#pragma once

#include "search/cards/match_counter.hpp"
#include "search/class_sink.hpp"
#include "search/tally.hpp"

namespace isodeck::search {

class Selector {
 public:
  // `sink` may be null.
  Selector(const Plan& plan, ThreadTally& tally, ClassSink* sink, const Control& control);

  // If not, the number of classes is all that matters.
  bool needs_each_class() const { return sink_ != nullptr || plan_.is_selective(); }

  void consider(std::span<const int> hand, const Order& stabiliser, bool is_maximal);
  // Makes ready for the children of `hand`.
  void descend(std::span<const int> hand);

 private:
  bool meets_conditions(const Side& side, std::span<const int> hand, const Order& stabiliser) const;
  std::span<const int> sorted_cards(std::span<const int> hand);
  std::span<const int> sorted_complement(std::span<const int> hand);

  const Plan& plan_;
  ThreadTally& tally_;
  ClassSink* sink_;
  std::vector<MatchCounter> counters_;
  // For each depth: -1, the hand's cards in order, and the size of the deck.
  AlignedRows<int> sorted_;
  std::vector<int> complement_;
};

}  // namespace isodeck::search
