#include "search/constraints/match_bounds.hpp"

#include <algorithm>

#include "deck/patterns/matches.hpp"
#include "search/constraints/match_counter.hpp"

namespace isodeck::search {
namespace {

// Bounds are clamped so that sums of them cannot overflow. That only ever admits more hands.
uint64_t as_floor(const mpz_class& bound) {
  return std::clamp<mpz_class>(bound, 0, UINT32_MAX).get_ui();
}
uint64_t as_ceiling(const mpz_class& bound) {
  return bound > UINT32_MAX ? UINT64_MAX : as_floor(bound);
}

mpz_class least_allowed(const Condition& condition) {
  if (condition.comparison < Comparison::kEqual) return 0;
  return condition.bound + (condition.comparison == Comparison::kGreater ? 1 : 0);
}

// Hands too small for a match get no floor, so that a tree always has its first cards.
std::vector<uint64_t> reachable_floors(const MatchBounds& bounds, int most_cards) {
  std::vector<uint64_t> floors(most_cards + 1);
  mpz_class floor = bounds.floor;
  for (int n = most_cards; n >= bounds.pattern.sizes().front() && floor > 0; --n) {
    floors[n] = floor.get_ui();
    floor -= most_gain(bounds.pattern, n - 1);
  }
  return floors;
}

struct BoundedMatches final : Constraint {
  uint64_t floor_at(size_t cards) const { return cards < floors.size() ? floors[cards] : 0; }
  bool admits(const Hand& hand) const override {
    const uint64_t matches = count_matches(pattern, hand);
    return floor_at(hand.size()) <= matches && matches <= ceiling;
  }
  std::unique_ptr<Gate> gate(const DenseDeck& deck) const override;
  double steps_per_card() const override { return 2; }

  Pattern pattern;
  uint64_t ceiling = 0;
  std::vector<uint64_t> floors;
  int most_cards = 0;
};

// It follows the number of matches that each card would add. That is cheapest if the hands come in
// the order of a walk.
class MatchGate final : public Gate {
 public:
  MatchGate(const BoundedMatches& bounds, const DenseDeck& deck)
      : bounds_(bounds),
        words_(words_for(deck.size())),
        counter_(deck, bounds.pattern, bounds.most_cards, unstoppable_) {}

  void close(std::span<const int> hand, Word* open) override {
    const uint64_t floor = bounds_.floor_at(hand.size() + 1);
    if (floor == 0 && bounds_.ceiling == UINT64_MAX) return;
    followed_.erase(std::ranges::mismatch(followed_, hand).in1, followed_.end());
    for (const int card : hand.subspan(followed_.size())) {
      followed_.push_back(card);
      counter_.descend(followed_);
    }
    for (int w = 0; w < words_; ++w) {
      Word closed = 0;
      for (Word rest = open[w]; rest != 0; rest &= rest - 1) {
        const uint64_t matches =
            counter_.matches_with(hand.size(), 64 * w + std::countr_zero(rest));
        closed |= rest & -rest & -Word{matches < floor || matches > bounds_.ceiling};
      }
      open[w] ^= closed;
    }
  }

 private:
  const BoundedMatches& bounds_;
  int words_;
  const Control unstoppable_;  // its callers are between the steps that a walker can hand back
  MatchCounter counter_;
  std::vector<int> followed_;
};

std::unique_ptr<Gate> BoundedMatches::gate(const DenseDeck& deck) const {
  return std::make_unique<MatchGate>(*this, deck);
}

}  // namespace

// A new match of k cards takes k - 1 of those held. If k - 1 cards determine the last, then each
// k - 2 of those held lie in at most one new match, and each new match holds k - 1 such subsets.
mpz_class most_gain(const Pattern& pattern, int held) {
  mpz_class gain;
  for (const MotifPtr& motif : pattern.motifs()) {
    const int others = motif->size() - 1;
    gain += motif->is_determined() ? binomial(held, others - 1) / others : binomial(held, others);
  }
  return gain;
}

std::optional<mpz_class> most_allowed(const Condition& condition) {
  if (condition.comparison > Comparison::kEqual) return std::nullopt;
  return mpz_class(condition.bound - (condition.comparison == Comparison::kLess ? 1 : 0));
}

std::vector<MatchBounds> match_bounds(const Problem& problem) {
  std::vector<MatchBounds> all;
  for (const Condition& condition : problem.where) {
    const Pattern& pattern = condition.measure.pattern;
    if (pattern.empty()) continue;
    auto bounds = std::ranges::find(all, pattern.texts(),
                                    [](const MatchBounds& known) { return known.pattern.texts(); });
    if (bounds == all.end()) bounds = all.insert(bounds, {pattern});
    bounds->floor = std::max(bounds->floor, as_floor(least_allowed(condition)));
    if (const std::optional<mpz_class> most = most_allowed(condition))
      bounds->ceiling = std::min(bounds->ceiling, as_ceiling(*most));
  }
  return all;
}

Pattern too_close(const Condition& condition, Deck deck) {
  const Statistic* statistic = condition.measure.statistic;
  const mpz_class least = least_allowed(condition);
  if (statistic == nullptr || statistic->name != "distance" || least < 2) return {};
  // No two cards are further apart than they have attributes.
  const mpz_class radius = std::min<mpz_class>(least, deck.attributes + 1);
  return parse_pattern(deck, {"closer:" + radius.get_str()});
}

ConstraintPtr bounded_matches(const Problem& problem, const Pattern& pattern, uint64_t ceiling,
                              std::vector<uint64_t> floors) {
  const auto bounds = std::make_shared<BoundedMatches>();
  bounds->pattern = pattern;
  bounds->ceiling = ceiling;
  bounds->floors = std::move(floors);
  // The counter needs room for every hand that a gate may get. A unit of a symmetric hand may be
  // tried although it does not fit, and branch and bound goes on past the depth of a tree.
  bounds->most_cards =
      problem.is_symmetric() || !problem.max_n ? DenseDeck(problem.deck()).size() : *problem.max_n;
  return bounds;
}

std::vector<ConstraintPtr> match_constraints(const Problem& problem) {
  std::vector<ConstraintPtr> constraints;
  for (const MatchBounds& bounds : match_bounds(problem)) {
    const bool has_floor = bounds.floor > 0 && problem.max_n && *problem.max_n <= kMaxDepth;
    if (!has_floor && bounds.ceiling == UINT64_MAX) continue;
    constraints.push_back(bounded_matches(
        problem, bounds.pattern, bounds.ceiling,
        has_floor ? reachable_floors(bounds, *problem.max_n) : std::vector<uint64_t>()));
  }
  for (const Condition& condition : problem.where) {
    const Pattern pattern = too_close(condition, problem.deck());
    if (!pattern.empty()) constraints.push_back(bounded_matches(problem, pattern, 0));
  }
  return constraints;
}

}  // namespace isodeck::search
