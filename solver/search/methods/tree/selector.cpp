#include "search/methods/tree/selector.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <ranges>

namespace isodeck::search {
namespace {

// A hand is sorted in blocks of so many cards, which the compiler makes one vector.
constexpr int kSortedLanes = 4;
const Order kTrivial;

bool follows_from_tally(const TreePlan& plan) {
  const Problem& problem = plan.problem;
  return !problem.maximal && !problem.is_symmetric() && problem.meet.empty() &&
         plan.counters.size() <= 1 && !plan.has_statistic();
}

// Whether every leaf is kept as it is, with its own cards.
bool keeps_every_leaf(const TreePlan& plan) {
  const Problem& problem = plan.problem;
  return problem.where.empty() && problem.meet.empty() && !problem.maximal &&
         problem.restriction == nullptr && plan.sides.size() == 1 && !plan.sides[0].of_complement &&
         plan.sides[0].wants(plan.depth);
}

}  // namespace

Selector::Selector(const TreePlan& plan, ThreadTally& tally, ClassSink* sink,
                   const Control& control, std::span<const uint64_t> matches)
    : plan_(plan),
      restriction_(plan.problem.restriction.get()),
      tally_(tally),
      sink_(sink),
      given_matches_(matches),
      keeps_every_leaf_(keeps_every_leaf(plan)),
      is_decided_by_tally_(sink == nullptr && follows_from_tally(plan)),
      sorted_(plan.given + plan.depth + 1, plan.given + plan.depth + 2 * kSortedLanes) {
  if (plan.problem.is_symmetric()) {
    symmetric_.emplace(plan, sink, unstoppable_);
    return;
  }
  for (const CounterPlan& counter : std::span(plan.counters).subspan(matches.size())) {
    counters_.emplace_back(plan.cards, counter.pattern, plan.given + plan.depth, control,
                           counter.of_complement ? &plan.pool : nullptr);
    if (plan.depth > 1) counters_.back().end_at(plan.given + plan.depth - 1);
  }
  if (plan.problem.maximal && !plan.problem.constraints.empty())
    maximality_ = std::make_unique<Maximality>(plan.problem);
  if (!plan.problem.meet.empty()) blocks_.emplace(plan.problem.meet, plan.cards.size());
  if (plan.counters.empty() && !plan.sides.empty())
    first_considered_ =
        std::max(0, std::ranges::min(plan.sides, {}, &Side::first_depth).first_depth);
  only_counts_ = is_decided_by_tally_ && counters_.size() == 1 && restriction_ == nullptr;
  takes_leaves_together_ =
      !is_decided_by_tally_ && !plan.problem.maximal && restriction_ == nullptr && matches.empty();
  only_lists_ =
      sink != nullptr && plan.counters.empty() && plan.problem.by.empty() && keeps_every_leaf_;
  counts_jointly_ =
      sink == nullptr && plan.counters.size() > 1 && keeps_every_leaf_ &&
      std::ranges::equal(plan.sides[0].by_counters, std::views::iota(0, int(plan.counters.size())));
  const auto follow = [&](const Statistic* statistic) {
    if (statistic == nullptr || lanes_of(statistic) != nullptr) return;
    if (auto lanes = statistic_lanes(*statistic, plan.cards, plan.given + plan.depth))
      lanes_.emplace_back(statistic, std::move(lanes));
  };
  for (const Measure& measure : plan.problem.by) follow(measure.statistic);
  for (const Condition& condition : plan.problem.where) follow(condition.measure.statistic);
  sorted_[0][0] = -1;
  std::fill_n(sorted_[0] + 1, kSortedLanes, plan.cards.size());
  if (restriction_ == nullptr) return;
  cards_ = restriction_->given;
  for (int n = 1; n <= plan.given; ++n) descend_by(std::span(cards_).first(n));
}

inline std::span<const int> Selector::cards_of(std::span<const int> hand) {
  if (restriction_ == nullptr) return hand;
  cards_.resize(plan_.given);
  for (const int unit : hand) cards_.push_back(restriction_->units[unit][0]);
  return cards_;
}

void Selector::descend(std::span<const int> hand) {
  if (!symmetric_) descend_by(cards_of(hand));
}

// A complement keeps the given cards, so its counter hears only of the others.
void Selector::descend_by(std::span<const int> cards) {
  for (size_t i = 0; i < counters_.size(); ++i) {
    const size_t skipped = plan_.counters[i].of_complement ? plan_.given : 0;
    if (cards.size() > skipped) counters_[i].descend(cards.subspan(skipped));
  }
  for (const auto& [statistic, lanes] : lanes_) lanes->descend(cards.size() - 1, cards.back());
  if (sink_ != nullptr) sorted_cards(cards);
}

inline StatisticLanes* Selector::lanes_of(const Statistic* statistic) const {
  for (const auto& [followed, lanes] : lanes_) {
    if (followed == statistic) return lanes.get();
  }
  return nullptr;
}

[[gnu::always_inline]] inline uint64_t Selector::matches(int counter,
                                                         std::span<const int> cards) const {
  if (!given_matches_.empty()) return given_matches_[counter];
  const bool skips = restriction_ != nullptr && plan_.counters[counter].of_complement;
  return counters_[counter].matches(skips ? cards.subspan(plan_.given) : cards);
}

// A stop does not cut a statistic short, since its class is half tallied by then.
inline uint64_t Selector::value_of(const Measure& measure, int counter, const Side& side,
                                   std::span<const int> cards) {
  if (counter >= 0) return matches(counter, cards);
  StatisticLanes* const lanes = side.of_complement ? nullptr : lanes_of(measure.statistic);
  if (lanes != nullptr && !cards.empty()) return lanes->with(cards.size() - 1, cards.back());
  if (side.of_complement) cards = sorted_complement(cards);
  spelt_.resize(cards.size());
  for (size_t i = 0; i < cards.size(); ++i) plan_.cards.spell(cards[i], spelt_[i]);
  return measure.statistic->of(plan_.problem.deck(), spelt_, {});
}

void Selector::consider_in_full(std::span<const int> hand, const Order& stabiliser, bool is_full) {
  if (symmetric_) return symmetric_->consider(hand, stabiliser, is_full);
  const int depth = static_cast<int>(hand.size());
  const std::span<const int> cards = cards_of(hand);
  const bool is_joint_leaf = counts_jointly_ && depth == plan_.depth;
  for (int i = 0; !is_joint_leaf && i < plan_.counters.size(); ++i)
    tally_.add(kFirstCounter + i, depth, matches(i, cards), stabiliser);
  if (is_decided_by_tally_ || (plan_.problem.maximal && !is_full)) return;
  if (blocks_ && (!plan_.sides[0].wants(depth) || !blocks_->are_met_by(cards))) return;
  if (maximality_ && !maximality_->holds_for(cards)) return;

  const bool is_faithful = restriction_ == nullptr || restriction_->idle == 1;
  if (!is_faithful) whole_order_.set(mpz_class(stabiliser.value() * restriction_->idle));
  const Order& order = is_faithful ? stabiliser : whole_order_;
  for (const Side& side : plan_.sides) {
    if (!side.wants(depth) ||
        (!side.where_counters.empty() && !meets_conditions(side, cards, order)))
      continue;
    uint64_t values = 0;
    for (size_t i = 0; const int counter : side.by_counters) {
      const uint64_t value = counter >= 0 ? matches(counter, cards)
                                          : value_of(plan_.problem.by[i], counter, side, cards);
      values = plan_.packing.append(values, i++, value);
    }
    if (plan_.is_selective())
      tally_.add(side.of_complement ? kKeptComplements : kKept, depth, values, stabiliser);
    if (sink_ == nullptr) continue;
    sink_->take(
        {side.of_complement ? sorted_complement(cards) : sorted_cards(cards), order, values});
  }
}

void Selector::count_asymmetric(int n, std::span<const Word> children) {
  const MatchCounter::Children matches = counters_[0].children_of(n);
  tally_.add_asymmetric(kFirstCounter, n + 1, CardsOf(children.data(), children.size()), matches);
}

// A plain list, a joint table and a split by one statistic have loops of their own, which ask
// nothing twice.
void Selector::consider_asymmetric(std::span<const int> hand, int first,
                                   std::span<const Word> children) {
  const size_t n = hand.size();
  const int depth = static_cast<int>(n) + 1;
  if (counts_jointly_) {
    return count_jointly(CardsOf(children.data(), children.size()), [&](size_t i, int card) {
      return counters_[i].matches_with(n, first + card);
    });
  }
  if (counters_.empty() && keeps_every_leaf_ && sink_ == nullptr && plan_.problem.by.size() == 1 &&
      !lanes_.empty()) {
    StatisticLanes& lanes = *lanes_[0].second;
    for (const int card : CardsOf(children.data(), children.size()))
      tally_.add(kKept, depth, plan_.packing.append(0, 0, lanes.with(n, first + card)), 1, 1);
    return;
  }
  if (only_lists_ && sink_->take_children({sorted_[n] + 1, n}, first, children)) return;
  cards_.resize(depth);
  std::ranges::copy(hand, cards_.begin());
  for (const int card : CardsOf(children.data(), children.size())) {
    cards_[n] = first + card;
    only_lists_ ? sink_->take({sorted_cards(cards_), kTrivial, 0})
                : consider_in_full(cards_, kTrivial, false);
  }
}

void Selector::list_pairs(size_t n, std::span<const CardPair> pairs) {
  if (pairs.empty()) return;
  const std::span<const int> parent(sorted_[n] + 1, n);
  size_t earlier = 0;
  for (const int card : parent) earlier += card < pairs[0].first ? 1 : 0;
  for (size_t count = 0; !pairs.empty(); pairs = pairs.subspan(count)) {
    count = std::min(pairs.size(), ClassSink::kMostPairs);
    if (sink_->take_pairs(parent, earlier, pairs.first(count))) continue;
    cards_.assign(parent.begin(), parent.end());
    const auto place = cards_.insert(cards_.begin() + static_cast<int>(earlier), 2, 0);
    for (const CardPair pair : pairs.first(count)) {
      place[0] = pair.first;
      place[1] = pair.second;
      sink_->take({cards_, kTrivial, 0});
    }
  }
}

Tally Selector::take_tally() {
  Tally tally = tally_.take();
  Tally kept = symmetric_ ? symmetric_->take_tally() : Tally();
  for (const auto& [key, classes] : tally) {
    if (is_decided_by_tally_ && plan_.is_selective() &&
        key.series == (plan_.counters.empty() ? kEveryClass : kFirstCounter))
      keep_alike(key, classes, kept);
    if (!counts_jointly_ || key.series != kKept || key.depth != plan_.depth) continue;
    for (int series = kFirstCounter; const uint64_t value : plan_.packing.values(key.value))
      kept[{series++, key.depth, value, key.stabiliser}] += classes;
  }
  add_tally(tally, kept);
  return tally;
}

void Selector::keep_alike(const TallyKey& key, uint64_t classes, Tally& kept) const {
  const mpz_class order = key.stabiliser * (restriction_ != nullptr ? restriction_->idle : 1);
  const auto holds = [&](const Condition& condition) {
    return condition.measure.is_stabiliser() ? condition.holds_for(order)
                                             : condition.holds_for(key.value);
  };
  if (!std::ranges::all_of(plan_.problem.where, holds)) return;
  uint64_t values = 0;
  for (size_t i = 0; i < plan_.problem.by.size(); ++i)
    values = plan_.packing.append(values, i, key.value);
  for (const Side& side : plan_.sides) {
    if (side.wants(key.depth))
      kept[{side.of_complement ? kKeptComplements : kKept, key.depth, values, key.stabiliser}] +=
          classes;
  }
}

bool Selector::meets_conditions(const Side& side, std::span<const int> cards,
                                const Order& stabiliser) {
  for (size_t i = 0; i < side.where_counters.size(); ++i) {
    const Condition& condition = plan_.problem.where[i];
    const bool holds =
        !condition.measure.is_stabiliser()
            ? condition.holds_for(value_of(condition.measure, side.where_counters[i], side, cards))
        : stabiliser.small() != 0 ? condition.holds_for(stabiliser.small())
                                  : condition.holds_for(stabiliser.value());
    if (!holds) return false;
  }
  return true;
}

// Slips the last card into the parent's order, without a branch.
[[gnu::always_inline]] inline std::span<const int> Selector::sorted_cards(
    std::span<const int> cards) {
  const size_t n = cards.size();
  int* sorted = sorted_[n];
  if (n > 0) {
    const int* parent = sorted_[n - 1];
    const int card = cards.back();
    const int end = plan_.cards.size();
    sorted[0] = -1;
    size_t first = 0;
    for (; first < n; first += kSortedLanes) {
      std::array<int, kSortedLanes> block{};
      for (size_t i = 0; i < kSortedLanes; ++i) {
        const int before = parent[first + i];
        const int own = parent[first + i + 1];
        const int later = card > before ? card : before;
        block[i] = later < own ? later : own;
      }
      std::memcpy(sorted + 1 + first, block.data(), sizeof block);
    }
    std::fill_n(sorted + 1 + first, kSortedLanes, end);
  }
  return {sorted + 1, n};
}

std::span<const int> Selector::sorted_complement(std::span<const int> cards) {
  const std::span<const int> left_out = cards.subspan(plan_.given);
  if (restriction_ == nullptr) {
    complement_.resize(plan_.cards.size());
    std::iota(complement_.begin(), complement_.end(), 0);
    for (const int card : left_out) complement_[card] = -1;
    std::erase(complement_, -1);
  } else {
    complement_ = restriction_->allowed;
    for (const int card : left_out) complement_.erase(std::ranges::lower_bound(complement_, card));
  }
  return complement_;
}

}  // namespace isodeck::search
