#include "subjects/games/commands.hpp"

#include "command/options.hpp"
#include "command/pattern_argument.hpp"
#include "core/text.hpp"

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

}  // namespace isodeck
