// What a run's shards and checkpoints say of it: above all, its canonical rule. The rule decides
// which shard gets a class, so all the shards of a run must have one, and work that was begun under
// a rule must go on under it. Only `enumerate` has one here: a pursuit chooses its rule along
// with its first hand, as all its shards do alike.
#pragma once

#include <filesystem>

#include "batch/experiments/sweep.hpp"

namespace isodeck {

// The rule that the run names, or else today's default.
std::string default_rule(const SweepRun& run);

// The rule of a shard's result, or else of its checkpoint. It is empty if there is neither, or the
// file is damaged.
std::string rule_of_shard(const std::string& stem);

// The rule that the run names; or else that of any shard that it has begun in the folder; or else
// today's default.
std::string rule_for_shards(const SweepRun& run, const std::filesystem::path& folder,
                            const std::string& key, int64_t shards);

// Whether a shard's result or a checkpoint states another problem than the run's files do now.
bool is_foreign(const std::filesystem::path& path, const SweepRun& run);

// A search that is at its target needs none of its other shards.
enum class ShardState { kUnfinished, kFinished, kAtTarget };

// The state of a shard's result. It is unfinished if it is missing or damaged, or if `rule` is
// given and it has another.
ShardState shard_state(const std::string& path, const std::string& rule = "");

}  // namespace isodeck
