// Counts the full boards with no winning line.
#pragma once

#include "core/control.hpp"
#include "subjects/quarto/rules/game.hpp"

namespace isodeck::quarto {

struct DrawCount {
  mpz_class draws;
  size_t board_symmetries = 0;  // 0 if the count needed no search
};

// Throws InputError if the game is out of reach, and Stopped if it is stopped.
DrawCount count_draws(const Game& game, Control& control);

}  // namespace isodeck::quarto
