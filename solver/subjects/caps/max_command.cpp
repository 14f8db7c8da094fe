// `caps max`. It is `max cards` with the ties kept: the solver classifies the largest hands, and
// their least images check its count.
#include <algorithm>
#include <map>

#include "command/goal_run.hpp"
#include "command/group_argument.hpp"
#include "command/limit_arguments.hpp"
#include "command/options.hpp"
#include "command/pattern_argument.hpp"
#include "search/problem/answer.hpp"
#include "subjects/caps/commands.hpp"
#include "symmetry/groups.hpp"

namespace isodeck {
namespace {

// An image need not have the symmetries that were asked for, so then the hand itself is given. The
// least image of a large cap can take far longer than the proof; then there is nothing.
std::optional<Hand> least_of_largest(const search::Problem& problem, const search::Result& result,
                                     const Control& control) try {
  constexpr uint64_t kMostStepsEach = 1'000'000'000;
  const DenseDeck deck(problem.deck());
  std::map<Hand, const std::vector<int>*> images;
  for (const std::vector<int>& cards : result.best) {
    const Effort effort{&control, kMostStepsEach};
    images[problem.class_action()->least_image(deck.hand(cards), effort).hand] = &cards;
  }
  uint64_t classes = 0;
  for (const search::Count& count : result.counts) classes += count.classes;
  if (classes != images.size()) {
    throw CheckFailed("the solver has {} largest classes, and their least images give {}", classes,
                      images.size());
  }
  if (images.empty()) throw CheckFailed("the proof met no hand as large as the search's");
  return problem.is_symmetric() ? deck.hand(*images.begin()->second) : images.begin()->first;
} catch (const OutOfReach&) {
  return std::nullopt;
}

// `example` is the incumbent's hand, which the verifier has passed already.
Outcome maximum_outcome(const search::Problem& problem, search::Result& result, Hand example,
                        bool is_automatic, const Control& control) {
  try {
    if (result.finished) {
      const DenseDeck deck(problem.deck());
      const std::optional<Hand> least = least_of_largest(problem, result, control);
      const Hand shown = least ? *least : deck.hand(std::ranges::min(result.best));
      if (shown.size() != example.size() ||
          !search::is_answer(problem, deck.sorted_indices(shown), control))
        throw CheckFailed("the verifier refused the example of {} cards", shown.size());
      example = shown;
      if (least) result.checks.emplace_back("least images give the solver's count");
    }
  } catch (const Stopped&) {
    result.finished = false;
  }
  result.checks.emplace_back("the verifier finds no match in the example");

  const Action& action = *problem.action;
  Outcome outcome{.table = {.columns = {{"size", ColumnKind::kInteger},
                                        {"group"},
                                        {"classes", ColumnKind::kCount},
                                        {"hands", ColumnKind::kCount},
                                        {"example", ColumnKind::kHand}},
                            .deck = problem.deck()}};
  const std::string group = is_automatic ? "auto" : action.name();
  outcome.params[is_automatic ? "group" : group_setting(action).first] =
      json_string(is_automatic ? group : action.key());
  const size_t size = example.size();
  if (!result.finished) {
    outcome.table.add(size, group, "", "", example);
    outcome.mark_stopped(fmt::format("stopped early, so {} is only a lower bound", size));
    outcome.summary =
        fmt::format("stopped under the {}, with only a lower bound: {} cards of {} can avoid {}",
                    action.description(), size, problem.deck().name(), problem.avoid.name());
    return outcome;
  }
  mpz_class hands;
  for (const search::Count& count : result.counts) hands += count.hands;
  outcome.table.add(size, group, result.best.size(), hands, example);
  outcome.summary = fmt::format(
      "the largest hand of {} free of {}{} has {} cards: proved by {}, with classes under the {}",
      problem.deck().name(), problem.avoid.name(),
      problem.restriction ? describe_limits(problem.restriction->limits) + "," : "", size,
      result.method, action.description());
  return outcome;
}

// The attributes alone are a poor group on any deck that has values to permute too.
bool has_fair_named_group(Deck deck, const Pattern& avoid) try {
  const ActionPtr action = quickest_action(deck, avoid);
  action->require_preserved(avoid);
  return action->kind() != GroupKind::kAttributes || action->name() == default_group(deck);
} catch (const InputError&) {
  return false;
}

ActionPtr group_of_largest(const StatedProblem& stated, const Arguments& arguments,
                           bool& is_automatic, const Control& control) {
  const Pattern& avoid = stated.problem.avoid;
  is_automatic = wants_automatic_group(arguments);
  if (!is_automatic && (names_group(arguments) || has_fair_named_group(stated.deck, avoid)))
    return group_argument(arguments, stated.deck, avoid);
  try {
    const ActionPtr action = automatic_group(stated.structure(), {&control});
    is_automatic |= action->is_generated();
    return action;
  } catch (const InputError&) {
    if (is_automatic) throw;
    return quickest_action(stated.deck, avoid);  // The matches are too many to list.
  }
}

Outcome run_caps_max(const Arguments& arguments, Context& context) {
  const Control& control = context.control;
  StatedProblem stated(deck_argument(arguments));
  require_written_cards(stated.deck);
  stated.problem = {.avoid = usual_pattern_argument(arguments, "avoid", stated.deck),
                    .goal = {.sense = 1, .wants_ties = true}};
  stated.limits = limit_arguments(arguments, stated.deck, control);
  bool is_automatic = false;
  const search::Problem problem =
      stated.under(group_of_largest(stated, arguments, is_automatic, control), control);
  search::Choice choice = choice_argument(arguments, "method");
  choice.needs_stages = choice.engine == search::Engine::kSections;

  GoalRun run({problem}, choice, problem_values(problem), "", arguments, context);
  if (run.open())
    run.solve({}, "see --stages, or caps search, which finds large hands without a proof");
  Outcome outcome = maximum_outcome(problem, run.result,
                                    DenseDeck(stated.deck).hand(run.pursuit.incumbent().cards()),
                                    is_automatic, control);
  if (is_automatic) attach_group(problem, outcome);
  run.finish(outcome);
  return outcome;
}

}  // namespace

Command caps_max_command() {
  return {
      .name = "caps max",
      .summary = "Prove the size of the largest hands that avoid a pattern, and count them",
      .options = with_limit_options(with_automatic_group(with_group_options(
          {deck_option(),
           avoid_option(),
           symmetry_option("only hands that this map fixes"),
           {.name = "method",
            .help =
                "enumerate every class, branch and bound, or build the hands from their sections",
            .fallback = "auto",
            .choices = {"auto", "enumerate", "bound", "sections"}},
           rule_option(),
           proof_option(),
           confirm_option(),
           stages_option(),
           certificate_option()},
          "the largest named group that preserves the pattern, or else auto"))),
      .examples = {"caps max", "caps max --avoid stun", "caps max --deck evenquads --avoid quad",
                   "caps max --deck 2^7 --avoid closer:3", "caps max --deck pg:3,3",
                   "caps max --deck 3^5 --confirm plain"},
      .run = run_caps_max};
}

}  // namespace isodeck
