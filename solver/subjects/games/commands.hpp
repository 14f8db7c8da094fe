// What the files of the `game` jobs share.
#pragma once

#include "jobs/job.hpp"

namespace isodeck {

// --goal, and --deck, which is evenquads for the goal quad unless it is given.
Option goal_option();
Option game_deck_option();
Deck game_deck_argument(const Arguments& arguments);

std::vector<Job> game_odds_jobs();
std::vector<Job> game_simulation_jobs();
Job tictactoe_job();

}  // namespace isodeck
