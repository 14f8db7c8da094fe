// A game of Quarto in the terminal.
#pragma once

#include <optional>

#include "command/command.hpp"
#include "subjects/quarto/solve/solve.hpp"

namespace isodeck {

struct QuartoMatch {
  quarto::Position position;
  quarto::SolveParams start;
  std::optional<int> solver_seat;  // 0 acts first; nothing if two people play
  double think_seconds = 0;
};

// Reads the people's moves from standard input. Ends with the game, or with the input.
void play_quarto(QuartoMatch match, Context& context);

}  // namespace isodeck
