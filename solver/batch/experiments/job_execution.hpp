// Computes a job of an experiment, keeping unfinished work on disk so that a stop loses little.
#pragma once

#include <filesystem>
#include <set>

#include "batch/experiments/sweep.hpp"
#include "batch/results/stored_result.hpp"

namespace isodeck {

// The folder within a workplace that all the jobs share for their stages.
inline constexpr const char* kStagesFolder = "stages";

struct Workplace {
  std::filesystem::path folder;  // for checkpoints, shards and the finished runs of a sweep
  int64_t shards = 0;            // 0 runs a job whole
  bool merge_only = false;       // a shard that is missing is an error, not work to do
  bool is_check = false;         // no run may take anything from an earlier one but its stages
  const JobResult* checked = nullptr;  // a stored result, whose rules are to be used
};

// Whether the run's command takes --shard, and so --checkpoint, and gives a table that can be
// merged.
bool can_shard(const SweepRun& run);

// The files of a run's shard are this, with .json and .checkpoint.
std::string shard_stem(const std::string& key, const std::string& index, int64_t shards);

// Throws Stopped if a run did not finish. The provenance has no params yet.
JobResult execute_job(const ExperimentJob& job, const std::vector<SweepRun>& runs,
                      const Workplace& workplace, Control& control);

// Removes the checkpoints, shards and results of the runs that have these keys.
void discard_work(const std::filesystem::path& folder, const std::set<std::string>& keys);

// Throws WriteError.
void make_folder(const std::filesystem::path& folder);

}  // namespace isodeck
