// What the files of the `squares` jobs share.
#pragma once

#include "command/command.hpp"

namespace isodeck {

// --deck, which must be 3^D.
Deck square_deck_argument(const Arguments& arguments);

// The jobs that list, build, check and draw squares.
std::vector<Command> single_square_commands();

}  // namespace isodeck
