// Why two hands are not isomorphic.
#pragma once

#include "symmetry/action.hpp"

namespace isodeck {

// The simplest invariant on which the hands differ, in words; empty if they agree on all of them.
std::string simple_difference(const Action& action, const Hand& first, const Hand& second,
                              Effort effort = {});

}  // namespace isodeck
