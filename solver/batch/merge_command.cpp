// `merge`.
#include "batch/commands.hpp"
#include "batch/merge.hpp"
#include "io/files/text_file.hpp"
#include "subjects/caps/commands.hpp"
#include "subjects/classes/stored/shard_file.hpp"

namespace isodeck {
namespace {

Outcome run_merge(const Arguments& arguments, Context& context) {
  const std::vector<std::string> paths = arguments.texts("files");
  if (read_shard_file(paths[0]).command != "caps search") return merge_enumeration(paths, context);
  constexpr size_t kMostRunBytes = size_t{64} << 20;
  std::vector<SearchRun> runs;
  for (const std::string& path : paths) runs.push_back({path, read_text(path, kMostRunBytes)});
  return merge_search_runs(runs, context.control);
}

}  // namespace

Command merge_command() {
  return {
      .name = "merge",
      .summary = "Add up the shards of an enumeration, or pick the best of several cap searches",
      .options = {{.name = "files",
                   .help = "the JSON output of each shard",
                   .value_name = "FILE",
                   .positional = true,
                   .required = true,
                   .repeatable = true}},
      .examples = {"merge shards/*.json", "merge shards/*.json -o table.csv"},
      .run = run_merge};
}

}  // namespace isodeck
