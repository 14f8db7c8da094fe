// `enumerate --estimate`.
#pragma once

#include "subjects/classes/enumerate_request.hpp"

namespace isodeck {

// With --list, the time and size are those of a list in the given style.
Outcome estimate_enumeration(const EnumerateRequest& request, const Style& style, Control& control);

}  // namespace isodeck
