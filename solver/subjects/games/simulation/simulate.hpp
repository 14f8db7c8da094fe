// Simulated games. The result depends on the control's seed, and never on its threads.
#pragma once

#include "subjects/games/simulation/tally.hpp"

namespace isodeck::games {

struct Simulation {
  uint64_t games = 0;  // fewer than were asked for, if it was stopped
  std::vector<Statistic> statistics;
};

Simulation simulate_games(const Game& game, uint64_t games, Control& control);

// Only deals the first table of each game, and looks for a goal.
Simulation simulate_first_deals(const Game& game, uint64_t deals, Control& control);

}  // namespace isodeck::games
