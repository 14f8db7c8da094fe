#include "subjects/hands/commands.hpp"
#include "subjects/registry.hpp"

namespace isodeck {

std::vector<Command> hand_commands() {
  std::vector<Command> jobs;
  for (const auto part : {hand_class_commands, hand_map_commands, hand_card_commands}) {
    for (Command& job : part()) jobs.push_back(std::move(job));
  }
  jobs.push_back(hand_third_command());
  return jobs;
}

}  // namespace isodeck
