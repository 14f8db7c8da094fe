// Follows the number of matches down a path of the tree.
#pragma once

#include "deck/patterns/closing_cards.hpp"

namespace isodeck::search {

// The cards that complements are taken from.
struct ComplementPool {
  std::vector<int> cards;
  // For each card of the deck, one that is in as many matches and is no later.
  std::vector<int> orbit_leaders;
};

// For each card it keeps by how much adding that card would change the number of matches, so a
// leaf costs one look-up. With a pool it counts the matches of the complement, which starts as the
// pool and loses what the hand gains.
class MatchCounter {
 public:
  MatchCounter(const DenseDeck& deck, const Pattern& pattern, int most_cards,
               const Control& control, const ComplementPool* pool = nullptr);

  // The matches in `hand`. The counter must have descended by all its cards but the last.
  uint64_t matches(std::span<const int> hand) const {
    return hand.empty() ? totals_[0] : matches_with(hand.size() - 1, hand.back());
  }
  // The matches among the first n cards that it has descended by and this one.
  uint64_t matches_with(size_t n, int card) const { return children_of(n)(card); }
  // The same, for many cards in turn.
  struct Children {
    uint64_t total;
    const int64_t* changes;
    const uint8_t* last_changes;  // or null
    uint64_t operator()(int card) const {
      return total + changes[card] + (last_changes != nullptr ? last_changes[card] : 0);
    }
  };
  Children children_of(size_t n) const {
    if (n != last_depth_) return {totals_[n], changes_[n].data(), nullptr};
    return {totals_[n], changes_[n - 1].data(), last_changes_.data()};
  }

  // The caller promises to descend by no more than n cards, and never to ask for the `gains` of
  // so many. Most steps are to that depth, and they can then skip copying the parent's changes.
  void end_at(size_t n);

  // Without a pool: for each card, the matches that it makes with others of those n, be it held or
  // not. There is one more entry, which means nothing.
  const std::vector<int64_t>& gains(size_t n) const { return changes_[n]; }

  // Makes ready for the children of `hand`.
  void descend(std::span<const int> hand);
  // Adds to each card's entry the matches that it makes with `added` and cards of the pool.
  void add_closings(std::span<const int> pool, int added, int64_t* changes);

 private:
  std::span<const int> cards_outside(std::span<const int> hand);
  bool fits_bytes(const ClosingCards& closing, size_t pool) const;
  void find_last_changes(std::span<const int> pool, int added);
  const std::vector<int>& thirds_with(int card);

  const ComplementPool* pool_;
  Isa isa_;
  int cards_;
  int words_;
  bool closes_by_xor_ = false;
  std::vector<ClosingCards> closing_;
  std::vector<uint64_t> totals_;
  std::vector<std::vector<int64_t>> changes_;  // for each depth, of each card
  size_t last_depth_ = SIZE_MAX;
  std::vector<uint8_t> last_changes_;  // by the step to that depth alone
  std::vector<int> outside_;
  // Where two cards determine a match: for each pair, that card, or one past the deck. A row is
  // made when it is first wanted.
  std::vector<std::vector<int>> thirds_;
};

}  // namespace isodeck::search
