// The sums that the tally of a whole tree must meet.
#pragma once

#include <string>

#include "core/control.hpp"
#include "search/plan.hpp"
#include "search/tally.hpp"

namespace isodeck::search {

// Returns the names of the checks that passed, or throws CheckFailed.
std::vector<std::string> run_self_checks(const Plan& plan, const Tally& tally, Control& control);

}  // namespace isodeck::search
