// Scores the children of a hand in a plane, where pairs and triples of an arc say nothing (after
// Coolsaet and Sticker, J. Combin. Des. 17, 2009). A point outside the hand has a load: the number
// of the hand's secants through it. A card's reach is the points on its own secants. Its score is
// the number of odd loads in its reach, and the loads' higher bits settle most ties.
//
// Each bit of the loads is a mask of points. A new card's new secants meet only in that card, so
// their union adds one to each load in it, and a score is a population count.
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "kernels/scalar_kernels.hpp"
#include "kernels/vector_target-inl.hpp"
#include "search/methods/card_tree/scorers/tables.hpp"

#if defined(ISODECK_SECANT_SCORER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_SECANT_SCORER_INL
#undef ISODECK_SECANT_SCORER_INL
#else
#define ISODECK_SECANT_SCORER_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

template <class KernelSet>
class SecantScorer {
 public:
  using Kernels = KernelSet;
  using Tables = SecantTables;
  static constexpr int kSiblings = 1;
  static constexpr int kWords = 0;

  SecantScorer(const Tables& tables, int depth)
      : tables_(tables),
        words_(words_for(tables.points)),
        stride_(tables.stride),
        levels_(depth + 2),
        lines_(depth + 1),
        new_lines_(depth + 1),
        candidates_(tables.deck.size()),
        ones_(tables.deck.size() + 1, stride_) {
    Word* const outside = level(0) + kOutside * stride_;
    for (int point = 0; point < tables.points; ++point) add_card(outside, point);
  }

  void push(int n, const int* hand) {
    if (std::exchange(described_, {}) == std::pair(n, hand[n])) return;
    with_words([&](size_t words) ISODECK_INLINED { make_child(words, n, hand); });
  }
  void pop(int /*n*/, const int* /*hand*/) { described_ = {}; }

  void judge(int n, const int* hand, ChildMasks masks) {
    with_words([&](size_t words) ISODECK_INLINED { judge_children(words, n, hand, masks); });
  }

  // Returns false if a rival has a higher whole score.
  bool describe_tie(int n, const int* hand, Tie& tie) {
    described_ = {};
    push(n, hand);
    described_ = {n, hand[n]};
    bool is_unbeaten = false;
    with_words([&](size_t words) ISODECK_INLINED { is_unbeaten = find_rivals(words, n, tie); });
    return is_unbeaten;
  }

 private:
  // The masks of a hand. The first three are the bits of the loads, and are clear at its own
  // points. The reach of each of its cards follows the others.
  enum Row : size_t { kOnes, kTwos, kFours, kOutside, kOnSecants, kScratch, kReaches };
  static constexpr int kCountBits = 12;

  struct Candidate {
    int card;
    int twice_score;  // plus one, once a card of the hand is level with it
  };

  // Masks are short, so the loops over their words are unrolled for each usual length.
  template <size_t kLength = 2, class Work>
  HWY_INLINE void with_words(Work work) const {
    if constexpr (kLength > 2 * kUnitedWords || std::is_same_v<Kernels, ScalarKernels>) {
      work(words_);
    } else if (words_ <= kLength) {
      work(kLength);
    } else {
      with_words<kLength + 2>(work);
    }
  }

  Word* level(int n) {
    levels_[n].resize((kReaches + n) * stride_);
    return levels_[n].data();
  }

  template <class Points>
  static HWY_INLINE int count_points(size_t words, Points points) {
    int count = 0;
    ISODECK_UNROLL
    for (size_t w = 0; w < words; ++w) count += std::popcount(points(w));
    return count;
  }

  // For the child with `card`, writes the new card's reach and the lowest bit of the loads, and
  // returns the union of the secants that are new. That may take the room `secants`.
  HWY_INLINE const Word* add_secants(size_t words, int n, const int* hand, int card, Word* secants,
                                     Word* reach, Word* __restrict ones) {
    const size_t stride = Tables::stride_of(words);
    const Word* const parent = levels_[n].data();
    const int point = tables_.first_card + card;
    uint16_t* const lines = lines_.data();
    HWY_UNROLL(4)
    for (int i = 0; i < n; ++i) lines[i] = tables_.lines_through(hand[i])[card];
    Kernels::unite_rows(tables_.points_of[0], stride, lines, n, reach);
    const Word* fresh = reach;
    if (has_card(parent + kOnSecants * stride, point)) {
      int count = 0;
      for (int i = 0; i < n; ++i) {
        new_lines_[count] = lines[i];
        count += has_card(parent + (kReaches + i) * stride, point) ? 0 : 1;
      }
      Kernels::unite_rows(tables_.points_of[0], stride, new_lines_.data(), count, secants);
      fresh = secants;
    }
    ISODECK_UNROLL
    for (size_t w = 0; w < words; ++w)
      ones[w] = (parent[w] ^ fresh[w]) & parent[kOutside * stride + w];
    remove_card(ones, point);
    return fresh;
  }

  HWY_INLINE void make_child(size_t words, int n, const int* hand) {
    const size_t stride = Tables::stride_of(words);
    Word* __restrict const child = level(n + 1);
    const Word* const parent = levels_[n].data();
    Word* const reach = child + (kReaches + n) * stride;
    const Word* const fresh =
        add_secants(words, n, hand, hand[n], child + kScratch * stride, reach, child);
    Word* const outside = child + kOutside * stride;
    std::copy_n(parent + kOutside * stride, stride, outside);
    remove_card(outside, tables_.first_card + hand[n]);
    ISODECK_UNROLL
    for (size_t w = 0; w < words; ++w) {
      const Word carry = parent[w] & fresh[w];
      const Word twos = parent[kTwos * stride + w];
      child[kTwos * stride + w] = (twos ^ carry) & outside[w];
      child[kFours * stride + w] = (parent[kFours * stride + w] ^ (twos & carry)) & outside[w];
      child[kOnSecants * stride + w] = parent[kOnSecants * stride + w] | reach[w];
    }
    for (int i = 0; i < n; ++i) {
      const Word* const line = tables_.points_of[lines_[i]];
      const size_t row = (kReaches + i) * stride;
      ISODECK_UNROLL
      for (size_t w = 0; w < words; ++w) child[row + w] = parent[row + w] | line[w];
    }
  }

  // Each card of the hand thins out the list of candidates, without a branch. The newest cards were
  // on top lately, and are the likeliest to be there still.
  HWY_INLINE void judge_children(size_t words, int n, const int* hand, ChildMasks masks) {
    const size_t stride = Tables::stride_of(words);
    Candidate* const candidates = candidates_.data();
    Word* const scratch = level(n) + kScratch * stride;
    Word* const own_reach = ones_[tables_.deck.size()];
    Word* const all_ones = ones_[0];
    int count = 0;
    for (const int card : CardsOf(masks.wins(), masks.words)) {
      Word* const ones = all_ones + card * stride;
      add_secants(words, n, hand, card, scratch, own_reach, ones);
      const int own = count_points(words, [&](size_t w) { return ones[w] & own_reach[w]; });
      candidates[count++] = {card, 2 * own};
    }
    for (int i = n - 1; i >= 0 && count > 0; --i) {
      const Word* const reach = levels_[n].data() + (kReaches + i) * stride;
      const uint16_t* const lines = tables_.lines_through(hand[i]);
      const Word* const points = tables_.points_of[0];
      Candidate* kept = candidates;
      for (const auto [card, twice_score] : std::span(candidates, count)) {
        const Word* const line = points + lines[card] * stride;
        const Word* const ones = all_ones + card * stride;
        const int other =
            2 * count_points(words, [&](size_t w) { return ones[w] & (reach[w] | line[w]); });
        kept->card = card;
        kept->twice_score = twice_score | (other == twice_score ? 1 : 0);
        kept += other <= twice_score ? 1 : 0;
      }
      count = static_cast<int>(kept - candidates);
    }
    std::fill_n(masks.wins(), masks.words, 0);
    for (const Candidate& next : std::span(candidates, count))
      add_card(next.twice_score % 2 == 1 ? masks.ties() : masks.wins(), next.card);
  }

  // Only a card that is level in odd loads needs its whole score, unless the tie remains.
  HWY_INLINE bool find_rivals(size_t words, int n, Tie& tie) {
    const Word* const child = levels_[n + 1].data();
    const auto reach = [&](int i) { return child + (kReaches + i) * Tables::stride_of(words); };
    const auto odd_loads = [&](int i) ISODECK_INLINED {
      return count_points(words, [&](size_t w) { return child[w] & reach(i)[w]; });
    };
    const int own_odd_loads = odd_loads(n);
    const int most_carried = tables_.points >> kCountBits << 1;
    const uint64_t own = whole_score(words, child, reach(n));
    tie.rivals.clear();
    for (int i = 0; i < n; ++i) {
      if (odd_loads(i) + most_carried < own_odd_loads) continue;
      const uint64_t other = whole_score(words, child, reach(i));
      if (other > own) return false;
      if (other == own) tie.rivals.push_back(i);
    }
    if (!tie.rivals.empty())
      tie.set_colours(n,
                      [&](int i) HWY_ATTR { return own - whole_score(words_, child, reach(i)); });
    return true;
  }

  // Packs five counts of the points in a reach, with that of the odd loads highest. In a plane of
  // order 64 a count may carry into the one above it, which leaves the score invariant.
  HWY_INLINE uint64_t whole_score(size_t words, const Word* masks, const Word* reach) const {
    uint64_t score = 0;
    for (size_t w = 0; w < words; ++w) {
      const Word ones = masks[w] & reach[w];
      const Word twos = masks[kTwos * stride_ + w] & reach[w];
      uint64_t counts = 0;
      ISODECK_UNROLL
      for (const Word points :
           {ones, twos, ones & twos, masks[kFours * stride_ + w] & reach[w], reach[w]})
        counts = counts << kCountBits | std::popcount(points);
      score += counts;
    }
    return score;
  }

  const Tables& tables_;
  size_t words_;
  size_t stride_;
  std::vector<std::vector<Word>> levels_;  // for each number of cards
  // The lines from the latest new card to each of the hand's, and those that were no secants
  // before.
  std::vector<uint16_t> lines_;
  std::vector<uint16_t> new_lines_;
  std::vector<Candidate> candidates_;
  AlignedRows<Word> ones_;                        // of the child with each card, and a spare row
  std::optional<std::pair<int, int>> described_;  // the depth and card of a child that is made
};

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_SECANT_SCORER_INL
