// What the walkers read when they score by parallelograms, in an affine space over GF(2) or GF(3).
#pragma once

#include "kernels/scalar_kernels.hpp"
#include "search/methods/card_tree/affine/affine_tables.hpp"

namespace isodeck::search {

// Past this, a walker's table of corners would not stay in the cache.
inline constexpr int kMostParallelogramCards = 256;

// A walker's table of *corners* has a row for each direction, and then a row for each sum of two
// cards. Any three cards x, z and y make a parallelogram with a card a just if y - a is z - x or
// x - z, or y + a is x + z. So the rows for the direction and the sum of x and z say, for every y,
// how many cards of a hand would complete one. Over GF(2) the three conditions are the same.
class ParallelogramTables final : public AffineTables {
 public:
  // The weights are part of the canonical rule. Among 17 SET cards, the card with the fewest
  // parallelograms is alone in that far more often than the card with the most.
  static constexpr Lane kCornerWeight = -16;
  static constexpr Lane kLineWeight = 37;

  ParallelogramTables(Deck of_deck, Isa of_isa);

  // The table of corners for the empty hand.
  AlignedRows<Lane> first_corners() const;
  // Over GF(3), where a row of the corners begins that is negative at just the cards that are in
  // line with this card and one of the hand's.
  size_t thirds_of(int card) const { return sum_row(negate(card)); }

  int blocks;
  Lane line_weight;
  // These two have an entry for each pair of cards. Two equal cards have the direction 0.
  AlignedRows<uint8_t> direction_of;
  AlignedRows<CornerCells> cells;

 private:
  size_t sum_row(int sum) const { return (size_t{1} + directions + sum) * blocks * kBlockCards; }
};

}  // namespace isodeck::search
