// The enumeration's kernels in plain loops. They define what the vector kernels must compute.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

#include "kernels/scalar_transforms.hpp"

namespace isodeck {

// A hand under the wreath group. A card's score is the sum of its weights to the hand's cards.
struct ScoredHand {
  const int* cards;
  int size;
  const Lane* scores;   // of every card of the deck
  const Lane* weights;  // a row for each card of the deck; symmetric, zero on the diagonal
  int blocks;           // in a row

  const Lane* weights_of(int card) const {
    return weights + static_cast<size_t>(card) * blocks * kBlockCards;
  }
};

// Hands that differ only in their last card. They are judged together, so that the work on one
// overlaps with the next and few branches are mispredicted.
struct Siblings {
  static constexpr int kMost = 16;

  int* cards;  // the last is overwritten
  int size;
  const int* last_cards;
  int count;
  const Lane* scores;  // a row for each sibling
  const Lane* weights;
  int blocks;
  Word* masks;  // the ChildMasks of each sibling

  ScoredHand hand(int i) const {
    cards[size - 1] = last_cards[i];
    return {cards, size, scores + static_cast<size_t>(i) * blocks * kBlockCards, weights, blocks};
  }
  ChildMasks masks_of(int i) const {
    return ChildMasks{masks, words_for(blocks * kBlockCards)}.after(i);
  }
};

// The lanes of a card's column: its weights to the first cards of the hand.
inline constexpr int kColumnLanes = 2 * kGroupLanes;
// Weights stay below this, so that a second score of kColumnLanes terms fits in 32 bits.
inline constexpr int kWeightLimit = 2048;
inline constexpr int kMostWeightedCards = 4096;
inline constexpr Lane kGapMultiplier = 0x6e35;

// A hand under the affine group: for each hyperplane, which of the hand's cards lie in it.
struct PlaneCounts {
  const Lane* members;  // for one group of cards: kGroupLanes lanes a plane, -1 or 0
  const Lane* counts;   // of all the hand's cards
  const Lane* values;   // what a plane adds to the score of a card in it, by its count
  int planes;
};

// For a card a and a card y, the lane of y in two rows of a table of corners: that for the
// direction from a to y, and that for their sum.
struct CornerCells {
  uint32_t along;
  uint32_t across;
};

// A hand that is scored by parallelograms, and one more card.
struct CornerStep {
  const int* cards;  // the new one is the last
  int size;          // without it
  int blocks;        // in a row
  const Lane* corners;
  const CornerCells* cells;  // of the new card
  const Lane* thirds;        // negative for the cards in line with the new card and an old one
  Lane line_weight;
};

struct CornerScores {
  // The first row has the score that each card of the deck would have, if it were added. Each card
  // of the hand then has a row, with its own score in that case.
  Lane* rows;
  Lane* held;  // the scores of the hand's cards now
};

inline constexpr int kUnitedWords = 4;

struct ScalarKernels : ScalarTransforms {
  static void add_rows(const Lane* a, const Lane* b, int blocks, Lane* sum) {
    for (int i = 0; i < blocks * kBlockCards; ++i) sum[i] = static_cast<Lane>(a[i] + b[i]);
  }

  // Makes a child's scores. `above` gets the cards that would have the one highest score in the
  // child with them added, and `level` those that would share it.
  //
  // The rows for the old cards count each parallelogram of the new card twice and each line once.
  // Their sum has at most four corners and a line for each card of the hand, so it cannot wrap.
  static void add_corners(const CornerStep& step, CornerScores parent, CornerScores child,
                          Word* above, Word* level) {
    const int width = step.blocks * kBlockCards;
    const int added = step.cards[step.size];
    for (int i = 0; i < step.size; ++i) child.held[i] = parent.rows[(i + 1) * width + added];
    child.held[step.size] = parent.rows[added];
    std::fill_n(above, words_for(width), 0);
    std::fill_n(level, words_for(width), 0);
    for (int y = 0; y < width; ++y) {
      int twice = step.thirds[y] < 0 ? step.line_weight : 0;
      Lane best = std::numeric_limits<Lane>::min();
      for (int i = 0; i < step.size; ++i) {
        const int card = step.cards[i];
        const CornerCells cells = step.cells[card];
        const int rise =
            step.corners[cells.along - card + y] + step.corners[cells.across - card + y];
        const int at = (i + 1) * width + y;
        child.rows[at] = static_cast<Lane>(parent.rows[at] + rise + child.held[i] - parent.held[i]);
        best = std::max(best, child.rows[at]);
        twice += rise;
      }
      const int shared = static_cast<Lane>(twice) >> 1;
      const Lane of_added = child.rows[(step.size + 1) * width + y] =
          static_cast<Lane>(child.held[step.size] + shared);
      const Lane own = child.rows[y] = static_cast<Lane>(parent.rows[y] + shared);
      if (own > std::max(best, of_added)) add_card(above, y);
      if (own == std::max(best, of_added)) add_card(level, y);
    }
  }

  // Of the candidates in `wins`, keeps those that would have the one highest score in the hand
  // with them added. Those that would share the highest score go to `ties`.
  static void rank_children(const ScoredHand& hand, Word* wins, Word* ties) {
    const int words = words_for(hand.blocks * kBlockCards);
    std::fill(ties, ties + words, 0);
    for (const int card : CardsOf(wins, words)) {
      Lane best = std::numeric_limits<Lane>::min();
      for (int i = 0; i < hand.size; ++i) best = std::max(best, score_with(hand, i, card));
      if (hand.scores[card] <= best) remove_card(wins, card);
      if (hand.scores[card] == best) add_card(ties, card);
    }
  }

  // What a card's weight counts for in a second score, if the card is so far below the top.
  static int gap_factor(int gap) {
    const auto spread = static_cast<Lane>(gap * kGapMultiplier);
    return spread * spread >> 16;
  }

  // The score of the hand's i-th card once `added` has joined.
  static Lane score_with(const ScoredHand& hand, int i, int added) {
    return static_cast<Lane>(hand.scores[hand.cards[i]] + hand.weights_of(hand.cards[i])[added]);
  }

  // The second score of `card`, one of those tied at the top once `added` has joined: its weights
  // to the other cards, each times a hash of how far that card's score is from the top.
  static int64_t second_score(const ScoredHand& hand, int added, int card) {
    int64_t sum = 0;
    for (int i = 0; i < hand.size; ++i) {
      const int gap = hand.scores[added] - score_with(hand, i, added);
      sum += int64_t{gap_factor(gap)} * hand.weights_of(hand.cards[i])[card];
    }
    return sum;
  }

  // Moves a tied card to `wins` if it has the one highest second score, and drops it if another
  // has a higher one. The vector twin reads `columns`, for the cards that the siblings share.
  static void settle_ties(const Siblings& siblings, const Lane* /*columns*/) {
    for (int sibling = 0; sibling < siblings.count; ++sibling) {
      const ScoredHand hand = siblings.hand(sibling);
      const ChildMasks masks = siblings.masks_of(sibling);
      for (const int card : CardsOf(masks.ties(), masks.words)) {
        const int64_t own = second_score(hand, card, card);
        int64_t best = -1;
        for (int i = 0; i < hand.size; ++i) {
          if (score_with(hand, i, card) != hand.scores[card]) continue;
          best = std::max(best, second_score(hand, card, hand.cards[i]));
        }
        if (own != best) remove_card(masks.ties(), card);
        if (own > best) add_card(masks.wins(), card);
      }
    }
  }

  // `maps` are the elements of a group but for the identity, as rows of images. Keeps in `leaders`
  // the least card of each orbit; counts the maps that fix each card, and marks in `fixed` the
  // cards that some map fixes.
  static void find_orbits(const Lane* const* maps, int count, int blocks, Word* leaders,
                          Word* fixed, Lane* fixers) {
    std::fill(fixed, fixed + words_for(blocks * kBlockCards), 0);
    for (int card = 0; card < blocks * kBlockCards; ++card) {
      fixers[card] = 0;
      for (int m = 0; m < count; ++m) {
        if (maps[m][card] < card) remove_card(leaders, card);
        if (maps[m][card] == card) ++fixers[card];
      }
      if (fixers[card] > 0) add_card(fixed, card);
    }
  }

  // For one group of the hand's cards: `scores` gets their scores, and `terms`, plane by plane,
  // what a new card in that plane adds to their lead over it.
  static void plane_terms(const PlaneCounts& hand, Lane* scores, Lane* terms) {
    std::fill(scores, scores + kGroupLanes, 0);
    for (int i = 0; i < hand.planes * kGroupLanes; ++i) {
      const Lane* value = hand.values + hand.counts[i / kGroupLanes];
      Lane& score = scores[i % kGroupLanes];
      score = static_cast<Lane>(score + (hand.members[i] & value[0]));
      terms[i] = static_cast<Lane>((hand.members[i] & (value[1] - value[0])) - value[1]);
    }
  }

  // The leads of a group's cards over a new card that lies in the given planes.
  static void sum_terms(const Lane* scores, const Lane* terms, const uint16_t* planes, int count,
                        Lane* leads) {
    for (int lane = 0; lane < kGroupLanes; ++lane) {
      int lead = scores[lane];
      for (int i = 0; i < count; ++i) lead += terms[planes[i] * kGroupLanes + lane];
      leads[lane] = static_cast<Lane>(lead);
    }
  }

  // For each of a group's cards, the values of the planes that it shares with one card, once
  // another is added. Each of those two is given by its `count` planes.
  static void shared_planes(const PlaneCounts& hand, const uint16_t* planes,
                            const uint16_t* added_planes, int count, Lane* sums) {
    std::fill(sums, sums + kGroupLanes, 0);
    for (int i = 0; i < count; ++i) {
      const Lane value = hand.values[hand.counts[planes[i]] + (planes[i] == added_planes[i])];
      for (int lane = 0; lane < kGroupLanes; ++lane) {
        sums[lane] =
            static_cast<Lane>(sums[lane] + (hand.members[planes[i] * kGroupLanes + lane] & value));
      }
    }
  }

  // The union of some rows of a table of masks. A row's words are a multiple of kUnitedWords.
  static void unite_rows(const Word* rows, size_t words, const uint16_t* chosen, int count,
                         Word* all) {
    std::fill(all, all + words, 0);
    for (int i = 0; i < count; ++i) {
      for (size_t w = 0; w < words; ++w) all[w] |= rows[chosen[i] * words + w];
    }
  }

  // Of the candidates in `wins`, drops those that one of a group's first `lanes` cards leads, and
  // adds to `ties` those that one is level with. Card c lies in planes[c * count] and following.
  static void rank_by_planes(const Lane* scores, const Lane* terms, int lanes,
                             const uint16_t* planes, int count, int words, Word* wins, Word* ties) {
    for (const int card : CardsOf(wins, words)) {
      Lane leads[kGroupLanes];
      sum_terms(scores, terms, planes + static_cast<size_t>(card) * count, count, leads);
      const Lane best = *std::max_element(leads, leads + lanes);
      if (best > 0) remove_card(wins, card);
      if (best == 0) add_card(ties, card);
    }
  }
};

}  // namespace isodeck
