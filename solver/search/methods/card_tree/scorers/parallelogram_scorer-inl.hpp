// Scores a card by the parallelograms and the lines that it makes with other cards of the hand.
// Those are sums over a few cards, so a step only adds rows, where the scores by hyperplanes need
// a whole transform. It suits a hand that is dense enough to have many parallelograms.
//
// Each card x of the hand has a row: for each card y outside, the score of x once y is added.
// When z joins, that rises by what x, z and y make with one more card, which the table of corners
// gives, and by what x and z make without y.
#include <hwy/highway.h>

#include "kernels/vector_target-inl.hpp"
#include "search/methods/card_tree/affine/parallelogram_tables.hpp"

#if defined(ISODECK_PARALLELOGRAM_SCORER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_PARALLELOGRAM_SCORER_INL
#undef ISODECK_PARALLELOGRAM_SCORER_INL
#else
#define ISODECK_PARALLELOGRAM_SCORER_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

// The cards that a table has taken in. The table is brought up to date only when it is needed.
class CountedCards {
 public:
  explicit CountedCards(int depth) : cards_(depth + 1) {}

  bool has_just(int n) const { return right_ == n && size_ == n; }
  // The hand's cards from position n on are about to change.
  void doubt_from(int n) { right_ = std::min(right_, n); }

  // Calls `count(card, earlier, change)` to take a card out of the table, or to put one in.
  template <class Count>
  HWY_INLINE void catch_up(int n, const int* hand, Count count) {
    int* const cards = cards_.data();
    int size = size_;
    for (; size > right_; --size) count(cards[size - 1], std::span(cards, size - 1), -1);
    for (; size < n; ++size) count(cards[size] = hand[size], std::span(cards, size), 1);
    size_ = right_ = n;
  }

 private:
  std::vector<int> cards_;
  int size_ = 0;
  int right_ = 0;  // how many of them are still the hand's
};

// kBlocks is the number of blocks in a row, or 0 if that is not known when compiling.
template <class KernelSet, int kBlocks = 0>
class ParallelogramScorer {
 public:
  using Kernels = KernelSet;
  using Tables = ParallelogramTables;

  static constexpr int kSiblings = 1;
  static constexpr int kWords = words_for(kBlocks * kBlockCards);

  ParallelogramScorer(const Tables& tables, int depth)
      : tables_(tables),
        corners_(tables.first_corners()),
        rows_(depth + 1, (depth + 1) * blocks() * kBlockCards),
        held_scores_(depth + 1, depth + 1),
        verdicts_(depth + 1, 2 * words()),
        in_corners_(depth),
        in_directions_(depth),
        gaps_(depth),
        factors_(depth),
        rivals_(depth + 1) {
    std::fill_n(verdicts_[0], words(), ~Word{0});
  }

  HWY_INLINE void push(int n, const int* hand) {
    // Siblings share the table of corners, since it lacks their last card.
    if (!in_corners_.has_just(n)) fill_corners(n, hand);
    const int card = hand[n];
    Kernels::add_corners({.cards = hand,
                          .size = n,
                          .blocks = blocks(),
                          .corners = corners_[0],
                          .cells = tables_.cells[card],
                          .thirds = corners_[0] + tables_.thirds_of(card),
                          .line_weight = tables_.line_weight},
                         {rows_[n], held_scores_[n]}, {rows_[n + 1], held_scores_[n + 1]},
                         verdicts_[n + 1], verdicts_[n + 1] + words());
  }
  HWY_INLINE void pop(int n, const int* /*hand*/) {
    in_corners_.doubt_from(n);
    in_directions_.doubt_from(n);
  }

  HWY_INLINE void judge(int n, const int* /*hand*/, ChildMasks masks) {
    for (int w = 0; w < words(); ++w) {
      masks.ties()[w] = masks.wins()[w] & verdicts_[n][words() + w];
      masks.wins()[w] &= verdicts_[n][w];
    }
  }

  // The second score of a card takes in, for each other card, that card's gap below the top and
  // the number of the hand's pairs that are parallel to the two. Returns false if a rival has a
  // higher one.
  bool describe_tie(int n, const int* hand, Tie& tie) {
    const size_t width = blocks() * kBlockCards;
    const Lane* const scores = rows_[n] + hand[n];
    int* const rivals = rivals_.data();
    int count = 0;
    for (int i = 0; i < n; ++i) {
      const uint16_t gap = gaps_[i] = scores[0] - scores[(i + 1) * width];
      factors_[i] = (gap * uint64_t{kShuffler} >> 8 & UINT16_MAX) * gap;
      rivals[count] = i;
      count += gap == 0 ? 1 : 0;
    }
    count_directions(n + 1, hand);
    in_directions_.doubt_from(n);
    const uint64_t own = second_score(n, hand, hand[n]);
    tie.rivals.clear();
    for (const int rival : std::span(rivals, count)) {
      const uint64_t other = second_score(n, hand, hand[rival]);
      if (other > own) return false;
      if (other == own) tie.rivals.push_back(rival);
    }
    if (!tie.rivals.empty()) tie.set_colours(n, [&](int i) { return gaps_[i]; });
    return true;
  }

 private:
  static constexpr uint32_t kShuffler = 0x9e3779b1;

  int blocks() const { return kBlocks != 0 ? kBlocks : tables_.blocks; }
  int words() const { return words_for(blocks() * kBlockCards); }

  HWY_NOINLINE void fill_corners(int n, const int* hand) {
    Lane* const corners = corners_[0];
    in_corners_.catch_up(n, hand, [&](int card, auto /*earlier*/, int change) ISODECK_INLINED {
      const int weight = change * Tables::kCornerWeight;
      HWY_UNROLL(4)
      for (const CornerCells cells : std::span(tables_.cells[card], tables_.deck.size())) {
        corners[cells.along] = static_cast<Lane>(corners[cells.along] + weight);
        corners[cells.across] = static_cast<Lane>(corners[cells.across] + weight);
      }
    });
  }

  // Few hands tie, so the pairs are counted only then, from the cards that have changed.
  HWY_INLINE void count_directions(int size, const int* hand) {
    in_directions_.catch_up(size, hand, [&](int card, auto earlier, int change) ISODECK_INLINED {
      const uint8_t* const directions = tables_.direction_of[card];
      HWY_UNROLL(4)
      for (const int other : earlier) parallels_[directions[other]] += change;
    });
  }

  // A card at the top has the factor 0, so the new card may be left out.
  HWY_INLINE uint64_t second_score(int n, const int* hand, int card) const {
    const uint8_t* const directions = tables_.direction_of[card];
    uint64_t score = 0;
    HWY_UNROLL(4)
    for (int i = 0; i < n; ++i) score += factors_[i] * parallels_[directions[hand[i]]];
    return score;
  }

  const Tables& tables_;
  AlignedRows<Lane> corners_;
  // For each depth: a CornerScores, and the masks of the cards that would win and that would tie.
  AlignedRows<Lane> rows_;
  AlignedRows<Lane> held_scores_;
  AlignedRows<Word> verdicts_;
  CountedCards in_corners_;
  CountedCards in_directions_;
  std::array<uint32_t, kMostParallelogramCards> parallels_{};  // the pairs in each direction
  std::vector<uint16_t> gaps_;
  std::vector<uint64_t> factors_;  // a hash of each gap
  std::vector<int> rivals_;
};

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_PARALLELOGRAM_SCORER_INL
