// The fast exact search, for the games that fit bitboards.
#pragma once

#include "subjects/quarto/solve/bitboard.hpp"
#include "subjects/quarto/solve/solve.hpp"

namespace isodeck::quarto {

// The piece in hand, if any, neither wins at once nor is the last.
Solution solve_on_bitboards(const Position& position, const SolveParams& params, Control& control);

}  // namespace isodeck::quarto
