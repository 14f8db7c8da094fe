// What both canonisers of the lightest-card tree share: its floors, and the weights of cards.
#pragma once

#include "search/constraints/closer.hpp"
#include "search/constraints/match_bounds.hpp"

namespace isodeck::search {

// The bounds of the first pattern that has a floor.
std::optional<MatchBounds> first_floor(const Problem& problem);
// The fewest matches that a hand of the tree has, by its number of cards, the given ones included.
std::vector<uint64_t> lightest_floors(const Problem& problem);
// The problem of the hands above those floors, and under no other constraint.
Problem above_floors(Problem problem);

// Counts the matches through each of a hand's cards, afresh each time. For one thread.
class CardWeights {
 public:
  explicit CardWeights(const Problem& problem);

  // The weight of each card of a hand of the tree. Under a restriction, those cards are units.
  const std::vector<uint64_t>& of(std::span<const int> hand);

 private:
  uint64_t quads_met() const;

  const Restriction* restriction_;
  const DenseDeck deck_;
  const bool closes_by_xor_;
  const Control unstoppable_;
  std::vector<ClosingCards> closing_;
  std::vector<int> cards_;
  std::vector<Word> held_;
  std::vector<uint64_t> weights_;
};

// What a hand gives to the check that counts, from both sides, the hands of the tree with a
// lightest card marked.
struct LightCards {
  uint64_t held = 0;     // of the hand
  uint64_t addable = 0;  // the cards that would be one of them in a larger hand of the tree

  uint64_t packed(int cards) const { return addable * (cards + 1) + held; }
  // A leaf that is counted in bulk has the value zero, and one lightest card.
  static LightCards unpacked(uint64_t value, int cards) {
    return {std::max<uint64_t>(1, value % (cards + 1)), value / (cards + 1)};
  }
};

}  // namespace isodeck::search
