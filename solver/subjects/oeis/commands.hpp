// The `oeis` commands.
#pragma once

#include "command/command.hpp"

namespace isodeck {

// They find each entry's command in `commands`.
std::vector<Command> oeis_commands(CommandList commands);

}  // namespace isodeck
