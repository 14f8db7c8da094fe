// `game simulate` and `game rank`.
#include <algorithm>

#include "command/group_argument.hpp"
#include "command/options.hpp"
#include "command/pattern_argument.hpp"
#include "subjects/games/commands.hpp"
#include "subjects/games/simulation/blocks.hpp"
#include "subjects/games/simulation/ranking.hpp"
#include "subjects/games/simulation/simulate.hpp"

namespace isodeck {
namespace {

Option dealt_cards_option(std::string name, std::string help, std::string fallback = "") {
  return {.name = std::move(name),
          .help = std::move(help),
          .kind = OptionKind::kInteger,
          .fallback = std::move(fallback),
          .least = 1,
          .most = games::kMaxGameCards};
}

Option trials_option(std::string help) {
  return {.name = "games",
          .help = std::move(help),
          .kind = OptionKind::kInteger,
          .fallback = "100000",
          .least = 1,
          .most = games::kMaxTrials};
}

games::Game game_argument(const Arguments& arguments) {
  const Deck deck = game_deck_argument(arguments);
  games::Game game = games::usual_game(deck, usual_pattern_argument(arguments, "goal", deck));
  if (arguments.given("deal")) game.deal = static_cast<int>(arguments.integer("deal"));
  if (arguments.given("extra")) game.extra = static_cast<int>(arguments.integer("extra"));
  const auto& names = games::kPolicyNames;
  game.policy = static_cast<games::Policy>(
      std::find(names.begin(), names.end(), arguments.text("policy")) - names.begin());
  return game;
}

// Records the seed, which the arguments lack, and says so if trials are missing.
void describe_trials(Outcome& outcome, uint64_t done, const Arguments& arguments,
                     const Control& control) {
  outcome.params["seed"] = json_string(std::to_string(control.seed));
  outcome.summary += fmt::format("; seed {}; low and high bound 95% intervals", control.seed);
  if (done < arguments.integer("games")) {
    outcome.mark_stopped(
        fmt::format("stopped early, after {} of {}", done, arguments.integer("games")));
  }
}

Table statistics_table(const std::vector<games::Statistic>& statistics, const std::string& report) {
  using enum ColumnKind;
  Table table{.columns = {{"statistic"},
                          {"value", kReal},
                          {"low", kReal},
                          {"high", kReal},
                          {"trials", kCount},
                          {"table", kInteger},
                          {"stock", kInteger},
                          {"turn", kInteger},
                          {"kind"}}};
  const std::map<std::string, games::Report> reports{{"summary", games::Report::kSummary},
                                                     {"stages", games::Report::kStages},
                                                     {"kinds", games::Report::kKinds}};
  const auto cell = [](std::optional<int> value) { return value ? to_cell(*value) : ""; };
  for (const games::Statistic& statistic : statistics) {
    if (reports.contains(report) && statistic.report != reports.at(report)) continue;
    const auto& [value, low, high, trials] = statistic.estimate;
    table.add(statistic.name, value, low, std::isinf(high) ? "" : to_cell(high), trials,
              cell(statistic.table), cell(statistic.stock), cell(statistic.turn), statistic.kind);
  }
  return table;
}

Outcome run_game_simulate(const Arguments& arguments, Context& context) {
  const games::Game game = game_argument(arguments);
  const std::string report = arguments.text("report");
  const bool whole = report != "first-deal";
  const games::Simulation simulation =
      (whole ? games::simulate_games : games::simulate_first_deals)(
          game, arguments.integer("games"), context.control);
  Outcome outcome{.table = statistics_table(simulation.statistics, report),
                  .summary = fmt::format("{} {} of {} on {}, dealing {}", simulation.games,
                                         whole ? "games" : "first deals", game.goal.name(),
                                         game.deck.name(), game.deal),
                  .params = {{"deck", json_string(game.deck.name())},
                             {"deal", to_cell(game.deal)},
                             {"extra", to_cell(game.extra)}}};
  describe_trials(outcome, simulation.games, arguments, context.control);
  return outcome;
}

Outcome run_game_rank(const Arguments& arguments, Context& context) {
  using enum ColumnKind;
  const games::RankingParams params{.deck = deck_argument(arguments),
                                    .cards = static_cast<int>(arguments.integer("cards")),
                                    .deal = static_cast<int>(arguments.integer("deal")),
                                    .deals = static_cast<uint64_t>(arguments.integer("games")),
                                    .aim = arguments.real("aim")};
  require_written_cards(params.deck);
  const std::vector<games::RankedGoal> goals = games::rank_goals(params, context.control);
  Outcome outcome{.table = {.columns = {{"rank", kInteger},
                                        {"symbol"},
                                        {"goal", kHand},
                                        {"hands", kCount},
                                        {"mean", kFraction},
                                        {"chance", kReal},
                                        {"low", kReal},
                                        {"high", kReal}},
                            .deck = params.deck}};
  for (const games::RankedGoal& goal : goals) {
    outcome.table.add(outcome.table.rows.size() + 1, goal.symbol, goal.example, goal.hands,
                      goal.mean, goal.chance.value, goal.chance.low, goal.chance.high);
  }
  const uint64_t deals = goals.front().chance.trials;
  outcome.summary = fmt::format("{} classes of {} under the wreath group, on {} deals of {} cards",
                                goals.size(), params.deck.name(), deals, params.deal);
  describe_trials(outcome, deals, arguments, context.control);
  return outcome;
}

}  // namespace

std::vector<Command> game_simulation_commands() {
  return {
      {.name = "game simulate",
       .summary = "Play many games, and report what happens with 95% intervals",
       .options = with_group_options(
           {game_deck_option(),
            goal_option(),
            dealt_cards_option("deal",
                               "cards on the table (default 9 for stun and quad, 16 for "
                               "like:HAND, and otherwise 12)"),
            dealt_cards_option("extra",
                               "cards added when there is no goal (default a goal's size)"),
            trials_option("how many to play"),
            {.name = "policy",
             .help = "which goal is taken",
             .fallback = "random",
             .choices = {games::kPolicyNames.begin(), games::kPolicyNames.end()}},
            {.name = "report",
             .help = "which statistics; first-deal plays no further, and is much quicker",
             .fallback = "all",
             .choices = {"all", "summary", "stages", "kinds", "first-deal"}}},
           "the deck's own; it matters only to orbit:HAND"),
       .examples = {"game simulate --goal set --games 1000000 --report summary",
                    "game simulate --goal stun --policy keep-most",
                    "game simulate --goal quad --deck evenquads --deal 7 --report first-deal"},
       .run = run_game_simulate},
      {.name = "game rank",
       .summary = "Rank every class of small hands as the goal of a game",
       .options = {plain_deck_option(),
                   dealt_cards_option("cards", "in a goal: 2, 3 or 4", "4"),
                   dealt_cards_option("deal", "cards on the table", "16"),
                   trials_option("how many deals to try"),
                   {.name = "aim",
                    .help = "the ideal chance that a deal holds a goal; SET's is near the default",
                    .kind = OptionKind::kReal,
                    .value_name = "CHANCE",
                    .fallback = "0.97",
                    .least = 0.000001,
                    .most = 0.999999}},
       .examples = {"game rank", "game rank --cards 3 --deal 9 --aim 0.99"},
       .run = run_game_rank}};
}

}  // namespace isodeck
