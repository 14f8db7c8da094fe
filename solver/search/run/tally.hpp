// Numbers of classes, by size and stabiliser. Tallies add up, so any part of the tree can have its
// own, and every result and self-check is worked out from the total.
#pragma once

#include <array>
#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "core/random.hpp"
#include "search/problem/class_sink.hpp"

namespace isodeck::search {

// What a tally's `value` means. These numbers are stored in checkpoints and shards.
enum Series : int {
  // The entries of these three series are single hands, as hand_key gives them. The first has the
  // best hand for a goal. If ties are wanted, the second has one of each of the largest classes so
  // far. The third has hands that may share their class, which the driver sorts out at the end.
  kIncumbent = -3,
  kLargest = -2,
  kUnsettled = -1,
  // Under a constraint, the cards that may be added; under a floor, LightCards; otherwise 0.
  kEveryClass = 0,
  kKept = 1,             // the classes asked for, by their measures
  kKeptComplements = 2,  // the same for their complements
  kFirstCounter = 3,     // and on: every class, by the matches of one of the plan's counters
};

struct TallyKey {
  int series = kEveryClass;
  int depth = 0;  // the cards or units walked; with symmetries, the cards of a hand that is kept
  uint64_t value = 0;
  mpz_class stabiliser;

  bool operator<(const TallyKey& other) const {
    return std::tie(series, depth, value, stabiliser) <
           std::tie(other.series, other.depth, other.value, other.stabiliser);
  }
  bool operator==(const TallyKey&) const = default;
};

using Tally = std::map<TallyKey, uint64_t>;

// In place of a stabiliser's order, the key has a bit for each card, and one above them all.
TallyKey hand_key(int series, std::span<const int> cards, int deck_size, uint64_t value = 0);
std::vector<int> cards_in(const TallyKey& key);

// Throws CheckFailed rather than overflow.
void add_tally(Tally& total, const Tally& part);

// Throws CheckFailed, naming the first difference.
void require_same_tallies(const Tally& first, const Tally& second);

// One thread's tally, with flat arrays for the common keys.
class ThreadTally {
 public:
  ThreadTally(int series, int depth)
      : levels_(depth + 1), cells_(static_cast<size_t>(series) * levels_) {}

  [[gnu::always_inline]] void add(int series, int depth, uint64_t value, uint64_t order,
                                  uint64_t classes) {
    std::vector<uint64_t>& cells = cells_[series * levels_ + depth];
    if (has_cell(cells, value, order)) [[likely]] {
      cells[value * kFlatOrders + order] += classes;
    } else {
      add_rare(series, depth, value, order, classes);
    }
  }

  [[gnu::always_inline]] void add(int series, int depth, uint64_t value, const Order& order) {
    if (order.small() != 0) [[likely]]
      return add(series, depth, value, order.small(), 1);
    add_huge(series, depth, value, order);
  }

  // Adds a class with no symmetry for each item.
  template <class Items, class ValueOf>
  [[gnu::always_inline]] void add_asymmetric(int series, int depth, Items items, ValueOf value_of) {
    std::span flat(cells_[series * levels_ + depth]);
    for (const auto item : items) {
      const uint64_t value = value_of(item);
      if (has_cell(flat, value, 1)) [[likely]] {
        ++flat[value * kFlatOrders + 1];
      } else {
        add_rare(series, depth, value, 1, 1);
        flat = cells_[series * levels_ + depth];
      }
    }
  }

  // Leaves the tally empty.
  Tally take();

 private:
  static constexpr uint64_t kFlatOrders = 33;
  static constexpr uint64_t kFlatValues = 1024;

  using SmallKey = std::array<uint64_t, 3>;  // the row of cells, the value and the order
  struct SmallKeyHash {
    size_t operator()(const SmallKey& key) const {
      return stir(stir(key[0] << 32 ^ key[1]) + key[2]);
    }
  };

  static bool has_cell(std::span<const uint64_t> cells, uint64_t value, uint64_t order) {
    return order < kFlatOrders && value < kFlatValues && value * kFlatOrders + order < cells.size();
  }
  void add_rare(int series, int depth, uint64_t value, uint64_t order, uint64_t classes);
  void add_huge(int series, int depth, uint64_t value, const Order& order);

  int levels_;
  std::vector<std::vector<uint64_t>> cells_;
  std::unordered_map<SmallKey, uint64_t, SmallKeyHash> rare_;
  Tally huge_;
};

}  // namespace isodeck::search
