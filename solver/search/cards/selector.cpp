#include "search/cards/selector.hpp"

#include <algorithm>

namespace isodeck::search {

Selector::Selector(const Plan& plan, ThreadTally& tally, ClassSink* sink, const Control& control)
    : plan_(plan), tally_(tally), sink_(sink), sorted_(plan.depth + 1, plan.depth + 2) {
  for (const CounterPlan& counter : plan.counters) counters_.emplace_back(plan, counter, control);
  sorted_[0][0] = -1;
  sorted_[0][1] = plan.deck.size();
}

void Selector::descend(std::span<const int> hand) {
  for (MatchCounter& counter : counters_) counter.descend(hand);
  if (sink_ != nullptr) sorted_cards(hand);
}

void Selector::consider(std::span<const int> hand, const Order& stabiliser, bool is_maximal) {
  const int depth = static_cast<int>(hand.size());
  for (int i = 0; i < counters_.size(); ++i) {
    tally_.add(kFirstCounter + i, depth, counters_[i].matches(hand), stabiliser);
  }
  if (plan_.problem.maximal && !is_maximal) return;
  for (const Side& side : plan_.sides) {
    if (!side.wants(depth) ||
        (!side.where_counters.empty() && !meets_conditions(side, hand, stabiliser)))
      continue;
    const uint64_t matches = side.by_counter < 0 ? 0 : counters_[side.by_counter].matches(hand);
    if (plan_.is_selective()) {
      tally_.add(side.of_complement ? kKeptComplements : kKept, depth, matches, stabiliser);
    }
    if (sink_ == nullptr) continue;
    sink_->take(
        {side.of_complement ? sorted_complement(hand) : sorted_cards(hand), stabiliser, matches});
  }
}

bool Selector::meets_conditions(const Side& side, std::span<const int> hand,
                                const Order& stabiliser) const {
  for (size_t i = 0; i < side.where_counters.size(); ++i) {
    const Condition& condition = plan_.problem.where[i];
    const int counter = side.where_counters[i];
    const bool holds = counter >= 0 ? condition.holds_for(counters_[counter].matches(hand))
                       : stabiliser.small() != 0 ? condition.holds_for(stabiliser.small())
                                                 : condition.holds_for(stabiliser.value());
    if (!holds) return false;
  }
  return true;
}

// Slips the last card into the parent's order, without a branch.
std::span<const int> Selector::sorted_cards(std::span<const int> hand) {
  const size_t n = hand.size();
  int* cards = sorted_[n];
  if (n > 0) {
    const int* parent = sorted_[n - 1];
    const int card = hand.back();
    cards[0] = -1;
    for (size_t i = 1; i <= n; ++i) cards[i] = std::min(std::max(card, parent[i - 1]), parent[i]);
    cards[n + 1] = plan_.deck.size();
  }
  return {cards + 1, n};
}

std::span<const int> Selector::sorted_complement(std::span<const int> hand) {
  const int* next_held = sorted_cards(hand).data();
  complement_.clear();
  for (int card = 0; card < plan_.deck.size(); ++card) {
    if (card == *next_held) {
      ++next_held;
    } else {
      complement_.push_back(card);
    }
  }
  return complement_;
}

}  // namespace isodeck::search
