// The closest pairs of a large hand, with one of which its least image must begin.
#pragma once

#include <vector>

#include "core/effort.hpp"
#include "deck/deck.hpp"

namespace isodeck {

// The positions of the cards that lie at the hand's minimum distance from another, ascending.
// Empty if finding them would take nearly as long as comparing all pairs.
std::vector<int> cards_in_closest_pairs(Deck deck, const Hand& hand, Effort& effort);

}  // namespace isodeck
