// What every walker under the wreath group reads.
#pragma once

#include "core/aligned_rows.hpp"
#include "deck/dense_deck.hpp"
#include "kernels/card_mask.hpp"

namespace isodeck::search {

struct WreathTables {
  explicit WreathTables(Deck of_deck);

  DenseDeck deck;
  int blocks;
  AlignedRows<Lane> weights;  // of each pair of cards, by their distance
  AlignedRows<Digit> digits;
};

}  // namespace isodeck::search
