// The `quarto` commands.
#pragma once

#include "command/command.hpp"

namespace isodeck {

std::vector<Command> quarto_commands();

}  // namespace isodeck
