#include "subjects/registry.hpp"

namespace isodeck {

const std::vector<Command>& subject_commands() {
  static const std::vector<Command> jobs = [] {
    std::vector<Command> all;
    for (const auto subject :
         {count_commands, enumerate_commands, crosscheck_commands, hand_commands, caps_commands,
          squares_commands, game_commands, quarto_commands, oeis_commands, info_commands}) {
      for (Command& job : subject()) all.push_back(std::move(job));
    }
    return all;
  }();
  return jobs;
}

const Command* find_command(std::string_view name) {
  for (const Command& job : subject_commands()) {
    if (job.name == name) return &job;
  }
  return nullptr;
}

}  // namespace isodeck
