// Reads what a player types, a line at a time.
#pragma once

#include <optional>
#include <string>

#include "core/control.hpp"

namespace isodeck {

// The next line of standard input, trimmed and cut to a sane length. Nothing at the end of the
// input, or once the control stops.
std::optional<std::string> read_typed_line(const Control& control);

}  // namespace isodeck
