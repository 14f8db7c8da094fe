// Finds options that are each valid but do not go together, before an experiment starts.
#pragma once

#include "batch/experiments/experiment.hpp"

namespace isodeck {

// Throws InputError, with the job's place, if a run's sizes, group or patterns do not suit its
// deck. Jobs that take values from other jobs, or their deck from a hand, are checked as they run.
void refuse_clashing_options(const Experiment& experiment);

}  // namespace isodeck
