// The second count of a stage, which is made from its classes alone.
#pragma once

#include "search/methods/sections/subproblem.hpp"
#include "search/run/stage.hpp"

namespace isodeck::search {

// Checks each class of a concluded stage by itself, and throws CheckFailed. It also makes the
// second count, but does not compare the two.
Stage stage_record(const Subproblem& subproblem, const StageHeading& heading,
                   const StagePart& concluded, const Control& control);

}  // namespace isodeck::search
