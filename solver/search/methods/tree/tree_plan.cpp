#include "search/methods/tree/tree_plan.hpp"

#include <algorithm>

#include "algebra/orbits.hpp"
#include "core/error.hpp"

namespace isodeck::search {
namespace {

int counter_for(TreePlan& plan, const Pattern& pattern, bool of_complement) {
  if (pattern.empty()) return -1;
  for (int i = 0; i < plan.counters.size(); ++i) {
    const CounterPlan& counter = plan.counters[i];
    if (counter.pattern.texts() == pattern.texts() && counter.of_complement == of_complement)
      return i;
  }
  plan.counters.push_back({pattern, of_complement});
  return static_cast<int>(plan.counters.size()) - 1;
}

// A complement's counter looks, for each orbit of cards, at every subset of the deck that is two
// cards short of a match, and tries each card with it unless the motif gives the last.
void prepare_complements(TreePlan& plan, const CounterPlan& counter) {
  constexpr int kMostTrials = 20'000'000;
  const Problem& problem = plan.problem;
  const int cards = plan.cards.size();
  ComplementPool& pool = plan.pool;
  pool.cards = problem.restriction ? problem.restriction->allowed : identity_permutation(cards);
  pool.orbit_leaders = orbit_leaders(problem.class_action()->generators(), cards);
  const auto orbits =
      std::ranges::count_if(pool.cards, [&](int card) { return pool.orbit_leaders[card] == card; });
  mpz_class trials;
  for (const MotifPtr& motif : counter.pattern.motifs()) {
    trials +=
        binomial(pool.cards.size(), motif->size() - 2) * (motif->lists_completions() ? 20 : cards);
  }
  if (trials * orbits > kMostTrials) {
    throw InputError(
        "the matches of {} in hands past half of {} are out of reach: use sizes up to {}, or a "
        "pattern of fewer cards",
        counter.pattern.name(), problem.deck().name(), plan.given + plan.deck.size() / 2);
  }
}

void plan_sides(TreePlan& plan) {
  const Problem& problem = plan.problem;
  const int units = plan.deck.size();
  const int least = std::max(0, problem.min_n - plan.given);
  const int most = std::min(plan.max_n - plan.given, units);
  const int half = plan.is_constrained() ? units : units / 2;
  if (least <= half || plan.is_constrained())
    plan.sides.push_back({false, least, std::min(most, half)});
  if (most > half && least <= most)
    plan.sides.push_back({true, units - most, units - std::max(least, half + 1)});
  for (Side& side : plan.sides) {
    plan.depth = std::max(plan.depth, side.last_depth);
    for (const Measure& measure : problem.by)
      side.by_counters.push_back(counter_for(plan, measure.pattern, side.of_complement));
    for (const Condition& condition : problem.where)
      side.where_counters.push_back(
          counter_for(plan, condition.measure.pattern, side.of_complement));
  }
}

// Units differ in size, so the tree goes as deep as the smallest allow.
void plan_symmetric_walk(TreePlan& plan) {
  const auto& units = plan.problem.restriction->units;
  std::vector<int> sizes;
  for (const std::vector<int>& unit : units) sizes.push_back(static_cast<int>(unit.size()));
  const int room = plan.max_n - plan.given;
  const int largest = sizes.empty() ? 0 : std::min(room, std::ranges::max(sizes));
  plan.fitting_units.assign(largest + 1, std::vector<Word>(plan.words));
  for (int unit = 0; unit < plan.deck.size(); ++unit) {
    for (int size = sizes[unit]; size <= largest; ++size)
      add_card(plan.fitting_units[size].data(), unit);
  }
  std::ranges::sort(sizes);
  for (int left = room; plan.depth < std::ssize(sizes) && sizes[plan.depth] <= left;)
    left -= sizes[plan.depth++];
}

}  // namespace

TreePlan::TreePlan(Problem problem_to_solve)
    : problem(std::move(problem_to_solve)),
      deck(problem.tree_action()->deck()),
      action(*problem.tree_action()),
      words(words_for(std::max(1, deck.size()))),
      cards(problem.deck()),
      given(problem.given()),
      max_n(problem.most_cards()),
      packing(problem.packing()) {
  (problem.is_symmetric() ? plan_symmetric_walk : plan_sides)(*this);
  if (depth > kMaxDepth) {
    throw InputError("hands of {} cards are too large to enumerate: at most {} are allowed", depth,
                     kMaxDepth);
  }
  for (const CounterPlan& counter : counters) {
    if (counter.of_complement) prepare_complements(*this, counter);
  }
}

const Word* TreePlan::units_that_fit(std::span<const int> units, int last) const {
  size_t room = max_n - given - problem.restriction->units[last].size();
  for (const int unit : units) room -= problem.restriction->units[unit].size();
  return fitting_units[std::min(room, fitting_units.size() - 1)].data();
}

bool TreePlan::has_statistic() const {
  const auto is_statistic = [](const Measure& measure) { return measure.statistic != nullptr; };
  return std::ranges::any_of(problem.by, is_statistic) ||
         std::ranges::any_of(problem.where, is_statistic, &Condition::measure);
}

}  // namespace isodeck::search
