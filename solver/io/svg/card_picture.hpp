// Pictures of single cards: SET and EvenQuads cards, Quarto pieces, and digit tiles for other
// decks.
#pragma once

#include "deck/deck.hpp"
#include "io/svg/svg.hpp"

namespace isodeck {

// The natural size of the deck's cards, as a box at the origin.
Box card_box(Deck deck);

// Draws the card as large as fits in `box`, centred. A Quarto piece has no card behind it.
void draw_card(Svg& svg, Deck deck, const Card& card, const Box& box);

}  // namespace isodeck
