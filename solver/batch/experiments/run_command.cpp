// `run`: experiments from their TOML files.
#include "batch/commands.hpp"
#include "batch/experiments/clashes.hpp"
#include "batch/experiments/runner.hpp"
#include "command/options.hpp"

namespace isodeck {
namespace {

Outcome run_experiment_files(CommandList commands, const Arguments& arguments, Context& context) {
  std::vector<Experiment> experiments;
  for (const std::string& path : arguments.texts("files"))
    refuse_clashing_options(
        experiments.emplace_back(parse_experiment(read_experiment_text(path), path, commands)));
  const RunSettings settings{.out = arguments.text("out"),
                             .force = arguments.flag("force"),
                             .quick = arguments.flag("quick"),
                             .check = arguments.flag("check"),
                             .index = arguments.flag("index")};
  return run_experiments(std::move(experiments), settings, context.control);
}

}  // namespace

Command run_experiments_command(CommandList commands) {
  return {
      .name = "run",
      .summary = "Run experiments, and write their tables and plots",
      .options = {{.name = "files",
                   .help = "the experiments",
                   .value_name = "FILE.toml",
                   .positional = true,
                   .required = true,
                   .repeatable = true},
                  {.name = "out",
                   .help = "each experiment gets a folder in this one",
                   .value_name = "DIR",
                   .fallback = "results"},
                  flag_option("force", "run finished jobs again"),
                  flag_option("quick", "do not run the jobs that are marked slow"),
                  flag_option("check",
                              "run again and compare with the stored results; write nothing"),
                  flag_option("index", "also make DIR/README.md, which shows these experiments")},
      .examples = {"run experiments/a034216.toml", "run experiments/*.toml --quick --check",
                   "run my-table.toml --out paper/tables --force"},
      .run = std::bind_front(run_experiment_files, commands)};
}

}  // namespace isodeck
