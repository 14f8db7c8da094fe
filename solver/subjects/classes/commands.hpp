// The commands that count and enumerate classes.
#pragma once

#include "command/command.hpp"

namespace isodeck {

Command count_command();
Command enumerate_command();
Command crosscheck_command();

}  // namespace isodeck
