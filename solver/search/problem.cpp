#include "search/problem.hpp"

#include "core/error.hpp"

namespace isodeck::search {

void require_valid(const Problem& problem) {
  const Deck deck = problem.deck();
  if (deck.size() > kMaxCards) {
    throw InputError(
        "the deck {} is too large to enumerate: at most {} cards are allowed (isodeck count has no "
        "such limit)",
        deck.name(), kMaxCards);
  }
  const int cards = static_cast<int>(deck.size().get_si());
  const int max_n = problem.max_n.value_or(cards);
  if (problem.min_n < 0 || problem.min_n > max_n || max_n > cards) {
    throw InputError("the sizes {} to {} are not allowed on the deck {}: use sizes from 0 to {}",
                     problem.min_n, max_n, deck.name(), cards);
  }
  if (problem.maximal && problem.avoid.empty()) {
    throw InputError("maximal hands need a pattern to avoid");
  }
  problem.action->require_preserved(problem.avoid);
  problem.action->require_preserved(problem.by);
  for (const Condition& condition : problem.where) {
    problem.action->require_preserved(condition.pattern);
  }
}

}  // namespace isodeck::search
