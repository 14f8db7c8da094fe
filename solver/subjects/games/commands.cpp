#include "jobs/game_jobs.hpp"

#include "core/text.hpp"
#include "jobs/options.hpp"
#include "jobs/pattern_argument.hpp"
#include "jobs/registry.hpp"

namespace isodeck {

Option goal_option() { return pattern_option("goal", "what the players look for", "set"); }

Option game_deck_option() {
  Option option = deck_option("");
  option.help += " (default 3^4, or evenquads for the goal quad)";
  return option;
}

Deck game_deck_argument(const Arguments& arguments) {
  if (arguments.given("deck")) return deck_argument(arguments);
  for (const std::string& goal : arguments.texts("goal")) {
    if (lower_case(trim(goal)) == "quad") return parse_deck("evenquads");
  }
  return {};
}

std::vector<Job> game_jobs() {
  std::vector<Job> jobs = game_odds_jobs();
  for (Job& job : game_simulation_jobs()) jobs.push_back(std::move(job));
  jobs.push_back(tictactoe_job());
  return jobs;
}

}  // namespace isodeck
