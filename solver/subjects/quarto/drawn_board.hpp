// Searches for one full board with no winning line.
#pragma once

#include <cstdint>
#include <vector>

#include "core/control.hpp"
#include "subjects/quarto/rules/game.hpp"

namespace isodeck::quarto {

struct DrawnBoard {
  std::vector<int> cells;   // the piece on each cell; empty if no drawn board was found
  uint64_t swaps = 0;       // how many were tried
  int64_t fewest_wins = 0;  // over the boards seen, the least number of attributes shared by lines
};

// A board that it returns has passed is_drawn_board. Not for a game that must be won.
DrawnBoard find_drawn_board(const Game& game, uint64_t most_swaps, Control& control);

}  // namespace isodeck::quarto
