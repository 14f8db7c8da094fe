// Submits what a plan still needs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "batch/slurm/state.hpp"
#include "io/tables/table.hpp"

namespace isodeck {

// Takes an sbatch command line, and returns the job's id.
using Submitter = std::function<std::string(const std::vector<std::string>&)>;

Table submissions_table();

// The fewest shards for a task with which the plan takes at most half of the cluster's room.
int64_t fitting_per_task(SlurmPlan plan, const SlurmLimits& limits);

// Arrays for the tasks with shards that have failed or never ran, then a merge that waits for them
// and for those in the queue. Adds a row to the table for each. Throws InputError, with nothing
// submitted, if the cluster has no room for them.
void submit_unfinished(const SlurmPlan& plan, const SlurmScripts& scripts, const SlurmState& state,
                       const Submitter& submit, Table& table);

}  // namespace isodeck
