// The `squares` commands.
#pragma once

#include "command/command.hpp"

namespace isodeck {

// --deck, which must be 3^D.
Deck square_deck_argument(const Arguments& arguments);

std::vector<Command> squares_commands();
// Those of them that list, build, check and draw squares.
std::vector<Command> single_square_commands();

}  // namespace isodeck
