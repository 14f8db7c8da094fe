#include "search/plan.hpp"

#include <algorithm>
#include <set>

#include "algebra/orbits.hpp"
#include "kernels/card_mask.hpp"

namespace isodeck::search {
namespace {

Problem validated(Problem problem) {
  require_valid(problem);
  return problem;
}

int counter_for(Plan& plan, const Pattern& pattern, bool of_complement) {
  if (pattern.empty()) return -1;
  for (int i = 0; i < plan.counters.size(); ++i) {
    const CounterPlan& counter = plan.counters[i];
    if (counter.pattern.name() == pattern.name() && counter.of_complement == of_complement)
      return i;
  }
  plan.counters.push_back({pattern, of_complement});
  return static_cast<int>(plan.counters.size()) - 1;
}

// A complement's counter looks, for each orbit of cards, at every subset of the deck that is two
// cards short of a match, and tries each card with it unless the rule gives the last.
void prepare_complements(Plan& plan, const CounterPlan& counter) {
  constexpr int kMostTrials = 20'000'000;
  const int cards = plan.deck.size();
  plan.orbit_leaders = orbit_leaders(plan.problem.action->generators(), cards);
  const size_t orbits = std::set(plan.orbit_leaders.begin(), plan.orbit_leaders.end()).size();
  mpz_class trials;
  for (const RulePtr& rule : counter.pattern.rules()) {
    trials += binomial(cards, rule->size() - 2) * (rule->is_determined() ? 20 : cards);
  }
  if (trials * orbits > kMostTrials) {
    throw InputError(
        "the matches of {} in hands past half of {} are out of reach: use sizes up to {}, or a "
        "pattern of fewer cards",
        counter.pattern.name(), plan.problem.deck().name(), plan.deck.size() / 2);
  }
}

}  // namespace

Plan::Plan(const Problem& problem_to_solve)
    : problem(validated(problem_to_solve)), deck(problem.deck()), words(words_for(deck.size())) {
  const int cards = deck.size();
  const int max_n = problem.max_n.value_or(is_constrained() ? std::min(cards, kMaxDepth) : cards);
  const int half = is_constrained() ? cards : cards / 2;
  if (problem.min_n <= half) sides.push_back({false, problem.min_n, std::min(max_n, half)});
  if (max_n > half)
    sides.push_back({true, cards - max_n, cards - std::max(problem.min_n, half + 1)});
  for (Side& side : sides) {
    depth = std::max(depth, side.last_depth);
    side.by_counter = counter_for(*this, problem.by, side.of_complement);
    for (const Condition& condition : problem.where) {
      side.where_counters.push_back(counter_for(*this, condition.pattern, side.of_complement));
    }
  }
  if (depth > kMaxDepth) {
    throw InputError("hands of {} cards are too large to enumerate: at most {} are allowed", depth,
                     kMaxDepth);
  }
  for (const CounterPlan& counter : counters) {
    if (counter.of_complement) prepare_complements(*this, counter);
  }
}

}  // namespace isodeck::search
