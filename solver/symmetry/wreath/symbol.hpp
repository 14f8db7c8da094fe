// The symbol of a hand: equal for two hands of a deck exactly when the wreath group carries one
// onto the other. docs/symbol.md has the proof.
#pragma once

#include <string>

#include "deck/deck.hpp"

namespace isodeck {

// `least` is the hand's least image under the wreath group. Three cards give `t;p1,p2,p3`; others
// give t, then the ways in which the other attributes split the cards, as in `1;aabb+2abac`.
std::string symbol_of_least_image(Deck deck, const Hand& least);

}  // namespace isodeck
