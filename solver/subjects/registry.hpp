// The one list of the jobs.
#pragma once

#include "command/command.hpp"

namespace isodeck {

const std::vector<Command>& subject_commands();
// Null if there is none of that name.
const Command* find_command(std::string_view name);

// Each subject's part of the list.
std::vector<Command> count_commands();
std::vector<Command> enumerate_commands();
std::vector<Command> crosscheck_commands();
std::vector<Command> hand_commands();
std::vector<Command> caps_commands();
std::vector<Command> squares_commands();
std::vector<Command> game_commands();
std::vector<Command> quarto_commands();
std::vector<Command> oeis_commands();
std::vector<Command> info_commands();

}  // namespace isodeck
