// The commands that work on other jobs and their files.
#pragma once

#include "command/command.hpp"

namespace isodeck {

std::vector<Command> experiment_commands();
std::vector<Command> merge_commands();
std::vector<Command> slurm_commands();

}  // namespace isodeck
