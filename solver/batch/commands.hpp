// The commands that work on other commands and their files.
#pragma once

#include "command/command.hpp"

namespace isodeck {

// An experiment's jobs may name any of `commands`.
Command run_experiments_command(CommandList commands);
std::vector<Command> slurm_commands(CommandList commands);
Command merge_command();

}  // namespace isodeck
