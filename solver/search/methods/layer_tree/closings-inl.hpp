// What patterns say about the children of each hand on a path. Both classes keep something for
// every card that may yet join, so a step costs only the matches that hold its card and that one:
// a single look-up for a motif of three cards.
#include <hwy/highway.h>

#include "deck/patterns/closing_cards.hpp"
#include "kernels/vector_target-inl.hpp"
#include "search/constraints/constraint.hpp"
#include "search/methods/layer_tree/layer_tables.hpp"
#include "search/methods/tree/tree_plan.hpp"

#if defined(ISODECK_CLOSINGS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_CLOSINGS_INL
#undef ISODECK_CLOSINGS_INL
#else
#define ISODECK_CLOSINGS_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

// For each card and each other, the mask of the cards that a motif of three cards closes.
inline AlignedRows<Word> closed_by_pairs(std::vector<ClosingCards>& closing, const TreePlan& plan) {
  AlignedRows<Word> masks(plan.deck.size(), plan.deck.size() * plan.words);
  for (ClosingCards& motifs : closing) {
    for (int card = 0; motifs.size() == 3 && card < plan.deck.size(); ++card) {
      for (int other = 0; other < card; ++other) {
        motifs.for_each_mask({&other, 1}, card, [&](const Word* closed) {
          std::copy_n(closed, plan.words, masks[card] + other * plan.words);
          std::copy_n(closed, plan.words, masks[other] + card * plan.words);
        });
      }
    }
  }
  return masks;
}

// kWords is the number of words in a mask of the deck, or 0 if that is not known when compiling.
template <int kWords>
class AddableCards {
 public:
  AddableCards(const TreePlan& plan, int depth, const Control& control)
      : words_(plan.words),
        closing_(ClosingCards::of(plan.deck, plan.problem.avoid, control)),
        gates_(plan.problem),
        last_gated_(plan.problem.maximal ? plan.depth : plan.depth - 1),
        masks_(plan.is_constrained() ? depth + 1 : 0, plan.deck.size() * words_),
        is_tabled_(!closing_.empty() && gates_.empty() && plan.deck.size() <= kMostTabledCards &&
                   std::ranges::max(plan.problem.avoid.sizes()) <= 3),
        closed_by_pairs_(is_tabled_ ? closed_by_pairs(closing_, plan) : AlignedRows<Word>(0, 0)) {
    for (int card = 0; card < plan.deck.size() && plan.is_constrained(); ++card) {
      Word* addable = masks_[0] + card * words_;
      for (int other = 0; other < plan.deck.size(); ++other) add_card(addable, other);
      remove_card(addable, card);
      for (ClosingCards& closing : closing_) {
        closing.for_each_mask({}, card, [&](const Word* closed) HWY_ATTR {
          for (int w = 0; w < words(); ++w) addable[w] &= ~closed[w];
        });
      }
      gates_.close({&card, 1}, addable);
    }
  }

  // The cards that may be added to the hand of n cards, once it has this one too.
  HWY_INLINE const Word* with(int n, size_t card) const { return masks_[n] + card * words(); }
  HWY_INLINE int count_with(int n, int card) const { return count_cards(with(n, card), words()); }
  int words() const { return kWords != 0 ? kWords : words_; }

  // With no motif of more than three cards, a step needs no loop of its own.
  bool is_tabled() const { return is_tabled_; }
  // If so: `card` joins the hand of n cards. The result takes each card that may be next, and gives
  // what `with` will.
  HWY_INLINE auto step(int n, size_t card) {
    const size_t width = words();
    // A copy, which stores through `after` cannot touch.
    std::array<Word, kWords != 0 ? kWords : words_for(kMostTabledCards)> own{};
    std::copy_n(with(n, card), width, own.begin());
    return [known = width, own, before = masks_[n], after = masks_[n + 1],
            closed = closed_by_pairs_[card]](size_t next) ISODECK_INLINED {
      const size_t length = kWords != 0 ? kWords : known;
      auto addable = own;
      for (size_t w = 0; w < length; ++w)
        addable[w] &= before[next * length + w] & ~closed[next * length + w];
      for (size_t w = 0; w < length; ++w) after[next * length + w] = addable[w];
      return addable;
    };
  }

  // `card` joins the hand. Each of the 64 `cards` from `first` on may be next.
  HWY_INLINE void descend(std::span<const int> hand, int card, int first, Word cards) {
    const int n = static_cast<int>(hand.size());
    const Word* __restrict before = masks_[n];
    Word* __restrict after = masks_[n + 1];
    const size_t width = words();
    for (Word rest = cards; rest != 0; rest &= rest - 1) {
      const size_t next = first + std::countr_zero(rest);
      for (size_t w = 0; w < width; ++w)
        after[next * width + w] = before[card * width + w] & before[next * width + w];
    }
    for (ClosingCards& closing : closing_) {
      closing.for_each_mask_with(hand, card, first, cards, [&](size_t next, const Word* closed) {
        for (size_t w = 0; w < width; ++w) after[next * width + w] &= ~closed[w];
      });
    }
    if (!gates_.empty() && n + 2 <= last_gated_) pass_gates(hand, card, first, cards);
  }

 private:
  HWY_NOINLINE void pass_gates(std::span<const int> hand, int card, int first, Word cards) {
    gated_.assign(hand.begin(), hand.end());
    gated_.insert(gated_.end(), {card, 0});
    for (; cards != 0; cards &= cards - 1) {
      gated_.back() = first + std::countr_zero(cards);
      gates_.close(gated_, masks_[hand.size() + 1] + gated_.back() * words());
    }
  }

  int words_;
  std::vector<ClosingCards> closing_;
  Gates gates_;
  int last_gated_;  // nothing depends on which cards a larger hand leaves open
  std::vector<int> gated_;
  AlignedRows<Word> masks_;  // for each depth, of each card
  bool is_tabled_;
  AlignedRows<Word> closed_by_pairs_;
};

// Counts one pattern's matches, with a lane for each card.
template <class Kernels>
class MatchLanes {
 public:
  static constexpr int kMostCards = 256;

  // Whether no lane can overflow, and the rows stay small.
  static bool suits(const TreePlan& plan, const CounterPlan& counter, int depth) {
    mpz_class through_card;
    for (const int size : counter.pattern.sizes()) through_card += binomial(depth, size - 1);
    return !counter.of_complement && plan.deck.size() <= kMostCards &&
           through_card <= std::numeric_limits<Lane>::max();
  }

  MatchLanes(const TreePlan& plan, const Pattern& pattern, int depth, const Control& control)
      : row_(size_t{64} * plan.words),
        closing_(ClosingCards::of(plan.deck, pattern, control)),
        totals_(depth + 1),
        gains_(depth + 1, row_),
        pairs_(depth + 1, plan.deck.size() * row_),
        is_of_triples_(closing_.size() == 1 && closing_[0].size() == 3),
        closed_by_pairs_(is_of_triples_ ? closed_by_pairs(closing_, plan)
                                        : AlignedRows<Word>(0, 0)) {
    for (int card = 0; card < plan.deck.size(); ++card) {
      Lane* row = pairs_[0] + card * row_;
      for (ClosingCards& closing : closing_) {
        closing.for_each_mask({}, card, [&](const Word* closed) HWY_ATTR {
          for (int w = 0; w < plan.words; ++w)
            Kernels::add_bits(row + 64 * w, closed[w], row + 64 * w);
        });
      }
    }
  }

  // Of the hand of n cards, once it has this card too, or this pair.
  HWY_INLINE uint64_t with(int n, int card) const { return totals_[n] + gains_[n][card]; }
  HWY_INLINE uint64_t with(int n, CardPair pair) const {
    return with(n, pair.first) + gains_[n][pair.second] +
           pairs_[n][pair.first * row_ + pair.second];
  }

  // What each card would add to the hand of n cards.
  HWY_INLINE const Lane* gains(int n) const { return gains_[n]; }
  HWY_INLINE uint64_t total(int n) const { return totals_[n]; }
  // Writes the matches of the hand of n cards with this card and each other one, if they fit in a
  // lane.
  HWY_INLINE void find_with_pairs(int n, size_t card, int words, Lane* matches) const {
    for (int i = 0; i < 64 * words; i += 64) {
      Kernels::add_lanes(gains_[n] + i, pairs_[n] + card * row_ + i,
                         static_cast<Lane>(with(n, card)), matches + i);
    }
  }

  // `card` joins the hand of n cards. Only so many words of cards may follow it.
  HWY_INLINE void add(int n, size_t card, int words) {
    totals_[n + 1] = with(n, card);
    Kernels::add_rows(gains_[n], pairs_[n] + card * row_, 2 * words, gains_[n + 1]);
  }

  // The rest of that step, if any of the 64 `cards` from `first` on may have children in turn.
  HWY_INLINE void descend(std::span<const int> hand, int card, int first, Word cards, int words) {
    const Lane* before = pairs_[hand.size()];
    Lane* after = pairs_[hand.size() + 1];
    const size_t row = row_;
    if (is_of_triples_) {
      // There is one mask for each card, so no row need be copied first.
      const Word* const closed = closed_by_pairs_[card];
      for (; cards != 0; cards &= cards - 1) {
        const size_t start = (first + std::countr_zero(cards)) * row;
        for (size_t at = start; at < start + size_t{64} * words; at += 64)
          Kernels::add_bits(before + at, closed[at / 64], after + at);
      }
      return;
    }
    for (Word rest = cards; rest != 0; rest &= rest - 1) {
      const size_t next = first + std::countr_zero(rest);
      for (int w = 0; w < words; ++w)
        Kernels::add_bits(before + next * row + 64 * w, 0, after + next * row + 64 * w);
    }
    for (ClosingCards& closing : closing_) {
      closing.for_each_mask_with(hand, card, first, cards,
                                 [&](size_t next, const Word* closed) HWY_ATTR {
                                   for (int w = 0; w < words; ++w)
                                     Kernels::add_bits(after + next * row + 64 * w, closed[w],
                                                       after + next * row + 64 * w);
                                 });
    }
  }

  // Calls `tally(matches, children)` once for each number of matches among these children.
  template <class Tally>
  HWY_INLINE void group_children(int n, int first, Word cards, Tally tally) const {
    const Lane* gains = gains_[n] + first;
    while (cards != 0) {
      const Lane gain = gains[std::countr_zero(cards)];
      const Word alike = cards & Kernels::lanes_equal(gains, gain);
      tally(totals_[n] + gain, std::popcount(alike));
      cards ^= alike;
    }
  }

 private:
  size_t row_;
  std::vector<ClosingCards> closing_;
  // For each depth: the hand's matches; those that each card would add; and for each card, those
  // that would hold it and each other card.
  std::vector<uint64_t> totals_;
  AlignedRows<Lane> gains_;
  AlignedRows<Lane> pairs_;
  bool is_of_triples_;
  AlignedRows<Word> closed_by_pairs_;
};

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_CLOSINGS_INL
