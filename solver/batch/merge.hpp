// Adds up the shards of an enumeration.
#pragma once

#include "command/command.hpp"

namespace isodeck {

// Throws InputError, naming it, for a missing, repeated, unfinished, damaged or foreign shard, and
// CheckFailed if the total fails a self-check.
Outcome merge_enumeration(const std::vector<std::string>& paths, Context& context);

}  // namespace isodeck
