#include "search/problem/incumbent.hpp"

#include "deck/patterns/matches.hpp"
#include "search/problem/answer.hpp"

namespace isodeck::search {

std::vector<int> Incumbent::cards() const {
  const std::lock_guard lock(mutex_);
  return cards_;
}

bool Incumbent::offer(std::vector<int> cards) {
  std::ranges::sort(cards);
  const DenseDeck deck(problem_.deck());
  if (!cards.empty() && cards.back() >= deck.size()) return false;
  const Pattern& pattern = problem_.goal.pattern;
  const auto worth = static_cast<int64_t>(
      pattern.empty() ? cards.size() : count_matches(pattern, deck.hand(cards)));
  if (!is_beaten_by(worth)) return true;
  if (!is_answer(problem_, cards, unstoppable_)) return false;
  const std::lock_guard lock(mutex_);
  if (!is_beaten_by(worth)) return true;
  cards_ = std::move(cards);
  value_ = worth;
  if (on_gain) on_gain(worth);
  return true;
}

void Incumbent::take(std::span<const int> cards) {
  if (!offer({cards.begin(), cards.end()}))
    throw CheckFailed("the verifier refused a hand of {} cards from the solver", cards.size());
}

}  // namespace isodeck::search
