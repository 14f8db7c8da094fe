#include "subjects/goals/goal_request.hpp"

#include <algorithm>

#include "command/group_argument.hpp"
#include "command/hand_argument.hpp"
#include "command/pattern_argument.hpp"
#include "command/solver_run.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "deck/patterns/pattern_list.hpp"

namespace isodeck {
namespace {

enum GoalColumn { kBestColumn = 1, kBoundColumn = 2 };

// The named group comes too, since it may have a tuned engine or sections.
std::vector<ActionPtr> groups_for_goal(const StatedProblem& stated, const Control& control) {
  const Structure structure = stated.structure();
  const ActionPtr largest = quickly_found_group(structure, control);
  if (!largest) require_listable(stated.deck);
  const ActionPtr named = largest->is_generated() ? named_group_keeping(structure) : nullptr;
  const auto has_symmetry = [&](const Map& map) { return named->contains(map, {&control}); };
  if (!named || !std::ranges::all_of(stated.limits.symmetries, has_symmetry)) return {largest};
  return {largest, named};
}

std::string describe_goal(const search::Problem& problem, std::optional<int> size) {
  const search::Goal& goal = problem.goal;
  const std::string most = goal.sense > 0 ? "most" : "fewest";
  if (!size) return fmt::format("the {} cards of {}", most, problem.deck().name());
  return fmt::format("the {} matches of {} among {} of {}", most, goal.pattern.name(),
                     counted(*size, "card"), problem.deck().name());
}

}  // namespace

Option what_option() {
  return {.name = "what",
          .help = fmt::format("`cards`, or a pattern whose matches are counted: {}",
                              describe_patterns()),
          .value_name = "cards|PATTERN",
          .positional = true,
          .required = true,
          .repeatable = true};
}

std::vector<Option> goal_problem_options() {
  return with_problem_options(
      {what_option(),
       {.name = "engine",
        .help = "bound for branch and bound, search to look for hands with no proof, or as in "
                "enumerate",
        .fallback = "auto",
        .choices = {"auto", "cards", "sections", "bound", "search", "nauty"}},
       rule_option()},
      "for a pattern, the sizes that each get a row; for cards, the sizes that are allowed",
      "the largest that is found to keep the problem");
}

StatedProblem read_goal_problem(int sense, const Arguments& arguments, const Control& control) {
  StatedProblem stated(arguments, control);
  search::Goal& goal = stated.problem.goal;
  goal.sense = sense;
  const std::vector<std::string> what = arguments.texts("what");
  if (what.size() == 1 && lower_case(what[0]) == "cards") return stated;
  std::vector<std::string> names = pattern_names();
  names.emplace_back("cards");
  for (const std::string& text : what) {
    if (!is_pattern_name(trim(text)))
      throw InputError("the goal {} is not allowed: use cards alone, or {}", in_quotes(text),
                       describe_patterns() + did_you_mean(text, names));
  }
  goal.pattern = read_pattern(arguments, stated.deck, what);
  if (!stated.problem.max_n) {
    throw InputError(
        "-n is required for the matches of {}: use a size from 0 to {}, or a range A..B",
        goal.pattern.name(), stated.deck.size().get_str());
  }
  return stated;
}

GoalRequest::GoalRequest(const std::string& command, const Arguments& arguments,
                         const Control& control)
    : choice(choice_argument(arguments, "engine")) {
  const StatedProblem stated = read_goal_problem(command == "max" ? 1 : -1, arguments, control);
  require_written_cards(stated.deck);
  if (wants_automatic_group(arguments)) group = "auto";
  // A condition on the stabiliser is the one thing whose answer depends on the group.
  if (group || names_group(arguments) || stated.problem.has_condition_on_stabiliser()) {
    forms = {stated.under_stated_group(arguments, control)};
    return;
  }
  group = "";
  for (const ActionPtr& action : groups_for_goal(stated, control))
    forms.push_back(stated.under(action, control));
}

std::vector<std::optional<int>> GoalRequest::sizes() const {
  const search::Problem& problem = forms.front();
  if (problem.goal.counts_cards()) return {std::nullopt};
  std::vector<std::optional<int>> all;
  for (int n = std::max(problem.min_n, problem.given()); n <= problem.max_n; ++n)
    all.emplace_back(n);
  return all;
}

std::vector<search::Problem> GoalRequest::forms_for(std::optional<int> size) const {
  std::vector<search::Problem> sized = forms;
  for (search::Problem& form : sized) {
    if (size) form.max_n = form.min_n = *size;
  }
  return sized;
}

Arguments::Values GoalRequest::values_for(std::optional<int> size) const {
  const search::Problem problem = forms_for(size).front();
  Arguments::Values values = group ? problem_values(problem, *group) : problem_values(problem);
  values["goal"] = {problem.goal.sense > 0 ? "max" : "min"};
  values["what"] = problem.goal.pattern.empty() ? std::vector<std::string>{"cards"}
                                                : problem.goal.pattern.texts();
  values["engine"] = {search::kEngineNames.at(static_cast<int>(choice.engine))};
  return values;
}

Outcome GoalRequest::heading() const {
  using enum ColumnKind;
  Arguments::Values values = values_for({});
  values.erase("goal");
  return {.table = {.columns = {{"n", kInteger},
                                {"best", kInteger},
                                {"bound", kInteger},
                                {"example", kHand}},
                    .deck = forms.front().deck()},
          .params = Arguments(goal_problem_options(), values).as_json()};
}

void GoalRequest::add_row(std::optional<int> size, search::Pursuit& pursuit,
                          Outcome& outcome) const {
  const search::Problem& problem = pursuit.problem();
  const auto cell = [](const auto& value) { return value ? to_cell(*value) : ""; };
  const std::string best = cell(pursuit.best());
  const std::string bound = cell(pursuit.bound());
  const Hand example = DenseDeck(problem.deck()).hand(pursuit.incumbent().cards());
  if (size || !bound.empty())
    outcome.table.add(best.empty() ? cell(size) : to_cell(example.size()), best, bound, example);

  const std::string source =
      pursuit.bound_source == "counting" || pursuit.plan().candidates.empty()
          ? pursuit.bound_source
          : fmt::format("{}{} under the {}", pursuit.bound_source,
                        pursuit.bound_source.find(',') == std::string::npos ? "" : ",",
                        problem.action->description());
  const std::string verdict =
      bound.empty() ? "no hand meets the conditions, proved by " + source
      : best == bound
          ? fmt::format("{}, proved by {}", best, source)
          : fmt::format("{}, and none can beat {}, by {}",
                        best.empty() ? "no hand was found" : best + " was found", bound, source);
  outcome.summary += fmt::format("{}{}: {}", outcome.summary.empty() ? "" : "\n",
                                 describe_goal(problem, size), verdict);
}

void GoalRequest::judge(std::optional<int64_t> target, Outcome& outcome) const {
  const int sense = forms.front().goal.sense;
  bool has_hand = false;
  bool is_open = false;
  bool falls_short = false;
  for (const Row& row : outcome.table.rows) {
    const std::optional<int64_t> best = to_integer(row[kBestColumn]);
    const bool is_reached = target && best && sense * (*best - *target) >= 0;
    has_hand |= best.has_value();
    is_open |= row[kBestColumn] != row[kBoundColumn] && !is_reached;
    falls_short |= target && !is_reached;
  }
  if (has_hand) outcome.checks.emplace_back("the verifier passes each example");
  if (is_open)
    return outcome.mark_stopped("stopped early; the optimum lies between best and bound");
  if (has_hand && falls_short)
    outcome.summary += fmt::format("\nthe target {} cannot be reached", *target);
  if (!has_hand || falls_short) outcome.exit = ExitCode::kNo;
}

}  // namespace isodeck
