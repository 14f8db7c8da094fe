// All that the command line offers.
#pragma once

#include "command/command.hpp"

namespace isodeck {

// The jobs, then the batch commands.
const std::vector<Command>& all_commands();

// What every command takes besides its own options.
const std::vector<Option>& common_options();

// One line on a word that several commands start with, such as `hand`.
std::string family_summary(const std::string& word);

}  // namespace isodeck
