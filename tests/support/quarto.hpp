// Seeded Quarto positions, for tests and benchmarks.
#pragma once

#include "core/random.hpp"
#include "subjects/quarto/rules/position.hpp"

namespace isodeck::testing {

inline int pick(const std::vector<int>& choices, Random& random) {
  return choices[random.below(choices.size())];
}

// Random play in which nobody hands over a winning piece, and the next player need not either.
inline quarto::Position random_position(const quarto::Game& game, int placed, Random& random) {
  quarto::Position position(game);
  while (position.empties() > game.size() - placed) {
    const int piece = pick(position.safe_pieces(), random);
    position.place(pick(position.empty_cells(), random), piece);
    if (position.safe_pieces().empty()) position = quarto::Position(game);
  }
  return position;
}

}  // namespace isodeck::testing
