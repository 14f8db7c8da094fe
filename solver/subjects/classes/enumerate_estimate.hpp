// `enumerate --estimate`.
#pragma once

#include "subjects/classes/enumerate_request.hpp"

namespace isodeck {

// With --list, the time and size are those of a list in the given style, or else of plain lines.
Outcome estimate_enumeration(const EnumerateRequest& request, Style style, Control& control);

}  // namespace isodeck
