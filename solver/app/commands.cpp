#include "app/commands.hpp"

#include "batch/commands.hpp"
#include "command/options.hpp"
#include "subjects/registry.hpp"

namespace isodeck {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all = subject_commands();
    for (const auto subject : {experiment_commands, merge_commands, slurm_commands}) {
      for (Command& job : subject()) all.push_back(std::move(job));
    }
    return all;
  }();
  return commands;
}

const std::vector<Option>& common_options() {
  static const std::vector<Option> options = [] {
    std::vector<Option> all{
        {.name = "format", .help = "how to write the result", .choices = format_names()},
        {.name = "o",
         .help = "write there, atomically; .csv, .json, .md and .tex pick the format",
         .value_name = "FILE"},
        flag_option("names", "write cards in words"),
        flag_option("quiet", "no progress or summary")};
    all.insert(all.end(), control_options().begin(), control_options().end());
    return all;
  }();
  return options;
}

std::string family_summary(const std::string& word) {
  static const std::map<std::string, std::string> kSummaries{
      {"hand", "Answer questions about given hands"},
      {"caps", "Prove, search for and verify hands that avoid a pattern"},
      {"squares", "Count, list, check and draw magic squares"},
      {"game", "Give the odds of the card games, and play them"},
      {"quarto", "Count, solve, play and draw generalised Quarto"},
      {"slurm", "Run an experiment on a SLURM cluster"}};
  const auto found = kSummaries.find(word);
  return found == kSummaries.end() ? "" : found->second;
}

}  // namespace isodeck
