// Turns the words of a command line into a command and its arguments.
#pragma once

#include <optional>

#include "command/command.hpp"

namespace isodeck {

struct Invocation {
  const Command& command;
  Arguments arguments;
  Arguments common;
};

// Returns nothing if the words asked for the help or the version, which it prints.
std::optional<Invocation> parse_command_line(int argc, char** argv);

}  // namespace isodeck
