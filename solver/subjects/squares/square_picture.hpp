// A sheet of magic SET squares.
#pragma once

#include <string>
#include <vector>

#include "deck/deck.hpp"

namespace isodeck {

// The SVG file, with each square's type and order below it.
std::string draw_squares(Deck deck, const std::vector<Hand>& sheet);

}  // namespace isodeck
