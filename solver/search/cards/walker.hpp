// One thread's walk of the tree, whatever the engine and instruction set.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "core/control.hpp"
#include "kernels/isa.hpp"
#include "search/class_sink.hpp"
#include "search/plan.hpp"
#include "search/tally.hpp"

namespace isodeck::search {

// Work still to do: the subtrees under the children of the hand `path` whose new card is at least
// `from`. A list of branches and a tally describe an enumeration at any moment.
struct Branch {
  static constexpr int kWithRoot = -1;  // the empty hand is not tallied yet either

  std::vector<int> path;
  int from = 0;

  auto operator<=>(const Branch&) const = default;
};

// How a walker is asked to hand its work back.
struct Requests {
  static constexpr unsigned kPause = 1;  // at once
  static constexpr unsigned kShare = 2;  // once it has done a fair amount
  alignas(64) std::atomic<unsigned> pending = 0;
};

class Walker {
 public:
  virtual ~Walker() = default;

  // Returns what it left undone because of a request or a stop, shallowest first.
  virtual std::vector<Branch> walk(const Branch& branch, const Requests& requests) = 0;

  // Tallies the children of one hand and gives their cards; or, near the leaves, tallies its whole
  // subtree at full speed and gives none. Returns the seconds that it took. A request cuts it
  // short, and a stop may throw Stopped.
  virtual double survey(const std::vector<int>& path, const Requests& requests,
                        std::vector<int>& children) = 0;

  // What was tallied since the last call.
  virtual Tally take_tally() = 0;

  // The classes visited so far; any thread may read it.
  alignas(64) std::atomic<uint64_t> visited = 0;
};

// Holds the tables that the walkers of a plan share. One hand can take minutes, so a walker heeds
// the control even within a hand; and making one throws Stopped if it is stopped.
using WalkerMaker = std::function<std::unique_ptr<Walker>(const Plan&, ClassSink*, const Control&)>;

}  // namespace isodeck::search
