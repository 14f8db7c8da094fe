// Arithmetic on cards, looked up by their numbers.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "deck/dense_deck.hpp"
#include "subjects/games/table/tableau.hpp"

namespace isodeck::games {

// A card for each pair of cards.
class PairTable {
 public:
  static constexpr int kMaxCards = 2187;

  // The card that completes a Set, for K = 3.
  static PairTable thirds(const DenseDeck& dense);
  // Row a translates the deck so that a becomes card 0: by XOR if K is a power of two, and modulo K
  // if not. That is a wreath map, and it keeps quads.
  static PairTable differences(const DenseDeck& dense);

  const CardId* operator[](CardId card) const { return &cards_[card * size_]; }

 private:
  PairTable(const DenseDeck& dense, int (*combine)(int a, int b, int values));

  size_t size_;
  std::vector<CardId> cards_;
};

// A table over the hands of `size` cards that hold card 0, indexed by the other cards in any order
// as the digits of a number.
bool anchored_table_fits(const DenseDeck& dense, int size);
size_t anchored_table_size(const DenseDeck& dense, int size);

// Visits the hands of `size` cards that hold card 0, in lexicographic order, each with its indices
// in an anchored table.
using AnchoredVisitor = std::function<void(std::span<const CardId>, std::span<const size_t>)>;
void for_each_anchored_hand(const DenseDeck& dense, int size, const AnchoredVisitor& visit);

}  // namespace isodeck::games
