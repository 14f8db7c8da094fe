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
  // Both groups are transitive, so every card is in as many matches as card 0.
  for (ClosingCards& closing : closing_) {
    int64_t through_card = 0;
    closing.for_each_mask(cards_outside(std::array{0}), 0,
                          [&](const Word* mask) { through_card += count_cards(mask, words_); });
    through_card /= closing.size() - 1;
    totals_[0] += through_card * cards_ / closing.size();
    for (int card = 0; card < cards_; ++card) changes_[0][card] -= through_card;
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
