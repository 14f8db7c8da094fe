// The layer tree's kernels, a lane at a time. Their vector twins are in layer_kernels-inl.hpp.
//
// A hand's row has a lane for each layer: by how much that layer's score leads the own
// layer's. A score is a sum over pairs of cards, so rows are added and never worked out afresh.
#pragma once

#include <algorithm>
#include <span>

#include "kernels/scalar_kernels.hpp"

namespace isodeck {

using Lead = int32_t;
// A colour of a card or a layer. Its arithmetic wraps.
using Shade = uint32_t;
inline constexpr Shade kShadeMultiplier = 0x9e3779b1;

// A row is padded to a multiple of this.
inline constexpr int kLayerLanes = 16;
inline constexpr int kMostLayerLanes = 128;

struct LayerWeights {
  int cards;
  int lanes;
  int own_lane;
  Lead hopeless;             // a layer that leads by more can never be caught
  const Lead* members;       // a row for each card: -1 for its layers, otherwise 0
  const uint8_t* distances;  // of each pair of cards
  const Lead* inside;        // by distance: what a pair adds to a layer that has both cards
  const Lead* across;        // and to one that has one of them
  const Lead* pair_rows;     // what each pair adds to a row; null unless the deck is small

  Lead pair_score(size_t a, size_t b, int lane) const {
    const Lead in_a = members[a * lanes + lane];
    const Lead in_b = members[b * lanes + lane];
    const int distance = distances[a * cards + b];
    return (in_a & in_b & inside[distance]) | ((in_a ^ in_b) & across[distance]);
  }
  Lead pair_lead(int a, int b, int lane) const {
    return pair_score(a, b, lane) - pair_score(a, b, own_lane);
  }
};

// A hand, and one card that joins it.
struct LayerStep {
  const Lead* hand;      // its row
  const Lead* children;  // for each card that may join it, the row with that card
  int card;
};

// So many first cards of pairs may be in hand at once, each in a slot of its own.
inline constexpr int kPairSlots = 4;

// What a row says of its hand, as 0 or 1.
struct Standing {
  Word is_hopeful;
  Word is_clear;  // every other layer is behind
};

struct ScalarLayerKernels : ScalarKernels {
  // Zero if rows may have any number of lanes.
  static constexpr int kFixedLanes = 0;

  static bool all_behind(const LayerWeights& weights, const Lead* row) {
    return std::ranges::max(std::span(row, weights.lanes)) < 0;
  }
  static bool is_tie(const LayerWeights& weights, const Lead* row) {
    return std::ranges::max(std::span(row, weights.lanes)) == 0;
  }

  // Writes the rows for the step and one more of the 64 cards from `first` on, and calls
  // `visit(card, standing, later)` for each. `later` has the rest of `cards`. Returns those with
  // some layer level and none ahead.
  template <class Visit>
  static Word add_card_rows(const LayerWeights& weights, const LayerStep& step, int first,
                            Word cards, Lead* rows, Visit visit) {
    Word ties = 0;
    for (const int bit : CardsOf(&cards, 1)) {
      const std::span row(rows + (first + bit) * weights.lanes, weights.lanes);
      for (int lane = 0; lane < weights.lanes; ++lane)
        row[lane] = lead_with(weights, step, first + bit, lane);
      const Lead best = std::ranges::max(row);
      visit(first + bit, Standing{best <= weights.hopeless, best < 0}, cards & ~Word{1} << bit);
      ties |= static_cast<Word>(best == 0) << bit;
    }
    return ties;
  }

  // The same rows, which it does not keep. Returns the cards with every layer behind, and adds
  // to `ties` those with some layer level and none ahead.
  static Word judge_leaves(const LayerWeights& weights, const LayerStep& step, int first,
                           Word cards, Word& ties) {
    Word wins = 0;
    for (const int bit : CardsOf(&cards, 1)) {
      Lead best = -1;
      for (int lane = 0; lane < weights.lanes; ++lane)
        best = std::max(best, lead_with(weights, step, first + bit, lane));
      wins |= static_cast<Word>(best < 0) << bit;
      ties |= static_cast<Word>(best == 0) << bit;
    }
    return wins;
  }

  // For all pairs of these ascending cards, calls `visitor_of(first, slot)(second, is_clear)` of
  // the hand with both. Appends those that tie, and returns the end of that list.
  template <class VisitorOf>
  static CardPair* judge_pairs(const LayerWeights& weights, const Lead* hand, const Lead* children,
                               std::span<const uint32_t> cards, CardPair* ties,
                               VisitorOf visitor_of) {
    for (size_t i = 0; i < cards.size(); ++i) {
      const int first = static_cast<int>(cards[i]);
      const auto visit = visitor_of(first, i % kPairSlots);
      for (const int second : cards.subspan(i + 1)) {
        Word tie = 0;
        visit(second, judge_leaves(weights, {hand, children, first}, second, 1, tie) != 0);
        if (tie != 0) *ties++ = {first, second};
      }
    }
    return ties;
  }

  // These five take kLayerLanes lanes.
  static Word lanes_with(const Shade* lanes, Shade value) {
    Word equal = 0;
    for (int lane = 0; lane < kLayerLanes; ++lane)
      equal |= static_cast<Word>(lanes[lane] == value) << lane;
    return equal;
  }
  // Each lane adds up the values whose masks have its bit.
  static void sum_members(const Shade* masks, const Shade* values, int count, Shade* sums) {
    for (int lane = 0; lane < kLayerLanes; ++lane)
      sums[lane] = sum_of_lane(masks, values, count, lane);
  }
  // The same, added to what it had `before`, and stirred.
  static void blend(const Shade* before, const Shade* masks, const Shade* values, int count,
                    Shade* after) {
    for (int lane = 0; lane < kLayerLanes; ++lane) {
      const Shade sum = before[lane] + sum_of_lane(masks, values, count, lane) + 1;
      const Shade spread = (sum ^ sum >> 15) * kShadeMultiplier;
      after[lane] = spread ^ spread >> 13;
    }
  }
  static void count_below(const Shade* lanes, const Shade* values, int count, Shade* below) {
    for (int lane = 0; lane < kLayerLanes; ++lane)
      below[lane] = std::count_if(values, values + count, [&](Shade value) {
        return as_signed(value) < as_signed(lanes[lane]);
      });
  }
  // A bit for each place that is among the kLayerLanes from `first` on.
  static void place_bits(const Shade* places, Shade first, Shade* bits) {
    for (int lane = 0; lane < kLayerLanes; ++lane)
      bits[lane] = places[lane] - first < kLayerLanes ? Shade{1} << (places[lane] - first) : 0;
  }

  // The rest take 64 lanes, or a mask of as many.
  static Word lanes_below(const Lane* lanes, Lane bound) {
    Word below = 0;
    for (int i = 0; i < 64; ++i) below |= static_cast<Word>(lanes[i] < bound) << i;
    return below;
  }
  static Word lanes_equal(const Lane* lanes, Lane value) {
    Word equal = 0;
    for (int i = 0; i < 64; ++i) equal |= static_cast<Word>(lanes[i] == value) << i;
    return equal;
  }
  static void add_lanes(const Lane* a, const Lane* b, Lane more, Lane* sums) {
    for (int i = 0; i < 64; ++i) sums[i] = static_cast<Lane>(a[i] + b[i] + more);
  }
  static void add_bits(const Lane* lanes, Word bits, Lane* sums) {
    for (int i = 0; i < 64; ++i) sums[i] = static_cast<Lane>(lanes[i] + (bits >> i & 1));
  }

 private:
  static Lead as_signed(Shade shade) { return static_cast<Lead>(shade); }
  static Shade sum_of_lane(const Shade* masks, const Shade* values, int count, int lane) {
    Shade sum = 0;
    for (int i = 0; i < count; ++i) sum += (masks[i] >> lane & 1) * values[i];
    return sum;
  }
  static Lead lead_with(const LayerWeights& weights, const LayerStep& step, int other, int lane) {
    return step.children[step.card * weights.lanes + lane] - step.hand[lane] +
           weights.pair_lead(step.card, other, lane) + step.children[other * weights.lanes + lane];
  }
};

}  // namespace isodeck
