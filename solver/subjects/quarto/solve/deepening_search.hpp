// The search that serves any board.
#pragma once

#include "subjects/quarto/solve/solve.hpp"

namespace isodeck::quarto {

// Looks one placement further at a time, until the value is exact or the search is stopped.
// The piece in hand, if any, neither wins at once nor is the last.
Solution solve_by_deepening(const Position& position, const SolveParams& params, Control& control);

}  // namespace isodeck::quarto
