// Numbers of classes, by size and stabiliser. Tallies add up, so any part of the tree can have its
// own, and every result and self-check is worked out from the total.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "search/order.hpp"

namespace isodeck::search {

// What a tally's `value` means. These numbers are stored in checkpoints and shards.
enum Series : int {
  kEveryClass = 0,       // under a constraint, the cards that may be added; otherwise 0
  kKept = 1,             // the classes asked for, by matches
  kKeptComplements = 2,  // the same for their complements
  kFirstCounter = 3,     // and on: every class, by the matches of one of the plan's counters
};

struct TallyKey {
  int series = kEveryClass;
  int depth = 0;  // the cards in the hand that was walked
  uint64_t value = 0;
  mpz_class stabiliser;

  bool operator<(const TallyKey& other) const {
    return std::tie(series, depth, value, stabiliser) <
           std::tie(other.series, other.depth, other.value, other.stabiliser);
  }
  bool operator==(const TallyKey&) const = default;
};

using Tally = std::map<TallyKey, uint64_t>;

// Throws CheckFailed rather than overflow.
void add_tally(Tally& total, const Tally& part);

// One thread's tally, with flat arrays for the common keys.
class ThreadTally {
 public:
  ThreadTally(int series, int depth)
      : levels_(depth + 1), cells_(static_cast<size_t>(series) * levels_) {}

  [[gnu::always_inline]] void add(int series, int depth, uint64_t value, uint64_t order,
                                  uint64_t classes) {
    std::vector<uint64_t>& cells = cells_[series * levels_ + depth];
    const uint64_t at = value * kFlatOrders + order;
    if (order < kFlatOrders && at < cells.size()) [[likely]] {
      cells[at] += classes;
    } else {
      add_rare(series, depth, value, order, classes);
    }
  }

  [[gnu::always_inline]] void add(int series, int depth, uint64_t value, const Order& order) {
    if (order.small() != 0) [[likely]]
      return add(series, depth, value, order.small(), 1);
    add_huge(series, depth, value, order);
  }

  // Leaves the tally empty.
  Tally take();

 private:
  static constexpr uint64_t kFlatOrders = 33;
  static constexpr uint64_t kFlatValues = 1024;

  void add_rare(int series, int depth, uint64_t value, uint64_t order, uint64_t classes);
  void add_huge(int series, int depth, uint64_t value, const Order& order);

  int levels_;
  std::vector<std::vector<uint64_t>> cells_;
  Tally rare_;
};

}  // namespace isodeck::search
