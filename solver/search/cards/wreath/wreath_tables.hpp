// What every walker under the wreath group reads.
#pragma once

#include "deck/dense_deck.hpp"
#include "deck/group.hpp"
#include "kernels/card_mask.hpp"
#include "search/rows.hpp"

namespace isodeck::search {

struct WreathTables {
  static constexpr Group kGroup = Group::kWreath;

  explicit WreathTables(Deck of_deck);

  DenseDeck deck;
  int blocks;
  Rows<Lane> weights;  // of each pair of cards, by their distance
  Rows<Digit> digits;
};

}  // namespace isodeck::search
