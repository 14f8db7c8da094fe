// The man page and the shell completion, written from the commands' own declarations.
#pragma once

#include <string>

namespace isodeck {

std::string man_page();
std::string bash_completion();

}  // namespace isodeck
