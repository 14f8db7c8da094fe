#include "search/cards/match_counter.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace isodeck::search {

MatchCounter::MatchCounter(const Plan& plan, const CounterPlan& counter, const Control& control)
    : cards_(plan.deck.size()),
      words_(plan.words),
      of_complement_(counter.of_complement),
      closing_(ClosingCards::of(plan.deck, counter.pattern, control)),
      totals_(plan.depth + 1),
      changes_(plan.depth + 1) {
  changes_[0].resize(cards_);
  if (!of_complement_) return;
  // The cards of an orbit are all in as many matches as its leader.
  const std::vector<int>& leaders = plan.orbit_leaders;
  std::vector<int64_t> through(cards_);
  for (ClosingCards& closing : closing_) {
    int64_t incidences = 0;
    for (int card = 0; card < cards_; ++card) {
      if (leaders[card] == card) {
        int64_t closings = 0;
        closing.for_each_mask(cards_outside(std::array{card}), card,
                              [&](const Word* mask) { closings += count_cards(mask, words_); });
        through[card] = closings / (closing.size() - 1);
      }
      incidences += through[leaders[card]];
      changes_[0][card] -= through[leaders[card]];
    }
    totals_[0] += incidences / closing.size();
  }
}

void MatchCounter::descend(std::span<const int> hand) {
  const size_t n = hand.size();
  totals_[n] = matches(hand);
  changes_[n] = changes_[n - 1];
  int64_t* changes = changes_[n].data();
  // A match with the new card and another is one more for the hand to gain by that other card, and
  // one fewer for the complement to lose.
  const auto pool = of_complement_ ? cards_outside(hand) : hand.first(n - 1);
  for (ClosingCards& closing : closing_) {
    closing.for_each_mask(pool, hand.back(), [&](const Word* mask) {
      for (const int card : CardsOf(mask, words_)) ++changes[card];
    });
  }
}

std::span<const int> MatchCounter::cards_outside(std::span<const int> hand) {
  outside_.resize(cards_);
  std::iota(outside_.begin(), outside_.end(), 0);
  for (const int card : hand) outside_[card] = -1;
  std::erase(outside_, -1);
  return outside_;
}

}  // namespace isodeck::search
