// Scores all the children of a hand at once by weights of pairs, such as their distances.
#include <hwy/highway.h>

#include "kernels/scalar_kernels.hpp"
#include "search/methods/card_tree/scorers/tables.hpp"

#if defined(ISODECK_PAIR_SCORER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_PAIR_SCORER_INL
#undef ISODECK_PAIR_SCORER_INL
#else
#define ISODECK_PAIR_SCORER_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

// kBlocks is the number of blocks in a row, or 0 if that is not known when compiling.
template <class KernelSet, int kBlocks = 0>
class PairScorer {
 public:
  using Kernels = KernelSet;
  using Tables = PairTables;

  static constexpr int kSiblings = Siblings::kMost;
  static constexpr int kWords = words_for(kBlocks * kBlockCards);

  PairScorer(const Tables& tables, int depth)
      : weights_(tables.weights[0]),
        cards_(tables.deck.size()),
        blocks_(tables.blocks),
        scores_(depth + 1, blocks_ * kBlockCards),
        sibling_scores_(Siblings::kMost, blocks_ * kBlockCards),
        columns_(cards_, kColumnLanes),
        gaps_(depth),
        factors_(depth),
        level_(depth + 1) {}

  HWY_INLINE void push(int n, const int* hand) {
    Kernels::add_rows(scores_[n], scored(n, hand).weights_of(hand[n]), blocks(), scores_[n + 1]);
    in_columns_ = std::min(in_columns_, n);
  }
  void pop(int /*n*/, const int* /*hand*/) {}

  HWY_NOINLINE void judge(int n, int* hand, ChildMasks masks) {
    if (n == 0) return;
    const int last = hand[n - 1];
    judge_siblings(n - 1, hand, &last, 1, masks.start);
  }

  HWY_INLINE void judge_siblings(int n, int* hand, const int* cards, int count, Word* masks) {
    const Siblings siblings{hand,     n + 1,    cards, count, sibling_scores_[0],
                            weights_, blocks(), masks};
    const ScoredHand parent = scored(n, hand);
    Lane* scores = sibling_scores_[0];
    for (int i = 0; i < count; ++i) {
      Kernels::add_rows(parent.scores, parent.weights_of(cards[i]), blocks(),
                        scores + i * blocks() * kBlockCards);
    }
    Word any_ties = 0;
    for (int i = 0; i < count; ++i) {
      const ChildMasks child = siblings.masks_of(i);
      Kernels::rank_children(siblings.hand(i), child.wins(), child.ties());
      for (int w = 0; w < child.words; ++w) any_ties |= child.ties()[w];
    }
    if (any_ties == 0) return;
    if (in_columns_ < n) store_columns(parent);
    Kernels::settle_ties(siblings, columns_[0]);
  }

  // The kernels have already dropped a card that loses on the second score.
  bool describe_tie(int n, const int* hand, Tie& tie) {
    const ScoredHand parent = scored(n, hand);
    const int card = hand[n];
    const Lane* const own_weights = parent.weights_of(card);
    int* const gaps = gaps_.data();
    int* const level = level_.data();
    int count = 0;
    for (int i = 0; i < n; ++i) {
      gaps[i] = parent.scores[card] - ScalarKernels::score_with(parent, i, card);
      level[count] = i;
      count += gaps[i] == 0 ? 1 : 0;
    }
    tie.rivals.assign(level, level + count);
    if (count > 1) {
      int* const factors = factors_.data();
      for (int i = 0; i < n; ++i) factors[i] = ScalarKernels::gap_factor(gaps[i]);
      std::erase_if(tie.rivals, [&](int rival) HWY_ATTR {
        const Lane* const weights = parent.weights_of(hand[rival]);
        int64_t lead = 0;
        for (int i = 0; i < n; ++i) lead += factors[i] * (own_weights[hand[i]] - weights[hand[i]]);
        return lead != 0;
      });
    }
    tie.set_colours(n, [&](int i) { return gaps[i]; });
    return true;
  }

 private:
  int blocks() const { return kBlocks != 0 ? kBlocks : blocks_; }
  ScoredHand scored(int n, const int* hand) const {
    return {hand, n, scores_[n], weights_, blocks()};
  }

  HWY_NOINLINE void store_columns(const ScoredHand& hand) {
    for (; in_columns_ < std::min(hand.size, kColumnLanes); ++in_columns_) {
      const Lane* weights = hand.weights_of(hand.cards[in_columns_]);
      Lane* lanes = columns_[0] + in_columns_;
      const size_t cards = cards_;
      HWY_UNROLL(8)
      for (size_t card = 0; card < cards; ++card) lanes[card * kColumnLanes] = weights[card];
    }
  }

  const Lane* weights_;
  int cards_;
  int blocks_;
  AlignedRows<Lane> scores_;  // for each depth, of every card
  AlignedRows<Lane> sibling_scores_;
  AlignedRows<Lane> columns_;  // for each card, its weights to the hand's cards
  int in_columns_ = 0;         // how many of the hand's cards the columns are right for
  std::vector<int> gaps_;
  std::vector<int> factors_;
  std::vector<int> level_;
};

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_PAIR_SCORER_INL
