// The `game` commands, and the options that they share.
#pragma once

#include "command/command.hpp"

namespace isodeck {

// --goal, and --deck, which is evenquads for the goal quad unless it is given.
Option goal_option();
Option game_deck_option();
Deck game_deck_argument(const Arguments& arguments);

std::vector<Command> game_odds_commands();
std::vector<Command> game_simulation_commands();
Command tictactoe_command();

}  // namespace isodeck
