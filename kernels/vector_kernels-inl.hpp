// The enumeration's kernels in Highway, compiled once for each instruction set. What each one
// computes is written beside its twin in scalar_kernels.hpp.
#include <hwy/highway.h>

#include "kernels/scalar_kernels.hpp"
#include "kernels/vector_transforms-inl.hpp"

#if defined(ISODECK_VECTOR_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_VECTOR_KERNELS_INL
#undef ISODECK_VECTOR_KERNELS_INL
#else
#define ISODECK_VECTOR_KERNELS_INL
#endif

#if ISODECK_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace isodeck::HWY_NAMESPACE {

class VectorKernels : public VectorTransforms {
  template <int kMostLanes>
  using Tag = hn::CappedTag<Lane, kMostLanes>;
  using Deckwide = Tag<kBlockCards>;
  using Vector = hn::Vec<Deckwide>;
  static constexpr int kLanes = hn::MaxLanes(Deckwide());
  static constexpr int kPerBlock = kBlockCards / kLanes;
  using Groupwide = Tag<kGroupLanes>;
  static constexpr int kPartLanes = hn::MaxLanes(Groupwide());
  static constexpr int kPerGroup = kGroupLanes / kPartLanes;

 public:
  static HWY_INLINE void add_rows(const Lane* a, const Lane* b, int blocks, Lane* sum) {
    const Deckwide d;
    for (int i = 0; i < blocks * kBlockCards; i += kBlockCards) {
      ISODECK_UNROLL
      for (int j = 0; j < kBlockCards; j += kLanes) {
        hn::Store(hn::Add(hn::Load(d, a + i + j), hn::Load(d, b + i + j)), d, sum + i + j);
      }
    }
  }

  static HWY_INLINE void rank_children(const ScoredHand& hand, Word* wins, Word* ties) {
    int block = 0;
    for (; block + 4 <= hand.blocks; block += 4) rank_blocks<4>(hand, block, wins, ties);
    if (hand.blocks - block == 3) rank_blocks<3>(hand, block, wins, ties);
    if (hand.blocks - block == 2) rank_blocks<2>(hand, block, wins, ties);
    if (hand.blocks - block == 1) rank_blocks<1>(hand, block, wins, ties);
  }

  static HWY_INLINE void add_corners(const CornerStep& step, CornerScores parent,
                                     CornerScores child, Word* above, Word* level) {
    // Each lane needs two registers, and AVX2 has only 16.
    constexpr int kMostBlocks = kPerBlock == 1 ? 4 : kPerBlock == 2 ? 3 : 2;
    for (int w = 0; w < words_for(step.blocks * kBlockCards); ++w) above[w] = level[w] = 0;
    for (int block = 0; block < step.blocks;) {
      const int left = std::min(step.blocks - block, kMostBlocks);
      if (left == 1) add_corner_blocks<1>(step, block, parent, child, above, level);
      if (left == 2) add_corner_blocks<2>(step, block, parent, child, above, level);
      if (left == 3) add_corner_blocks<3>(step, block, parent, child, above, level);
      if (left == 4) add_corner_blocks<4>(step, block, parent, child, above, level);
      block += left;
    }
  }

  static HWY_INLINE void settle_ties(const Siblings& siblings, const Lane* columns) {
    if (siblings.size <= kGroupLanes) return settle_within<kGroupLanes>(siblings, columns);
    if (siblings.size <= kColumnLanes) return settle_within<kColumnLanes>(siblings, columns);
    ScalarKernels::settle_ties(siblings, columns);
  }

  static HWY_INLINE void find_orbits(const Lane* const* maps, int count, int blocks, Word* leaders,
                                     Word* fixed, Lane* fixers) {
    const Deckwide d;
    for (int block = 0; block < blocks; ++block) {
      Vector moved_down[kPerBlock];
      Vector is_fixed[kPerBlock];
      ISODECK_UNROLL
      for (int j = 0; j < kPerBlock; ++j) {
        const int first = block * kBlockCards + j * kLanes;
        const Vector cards = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<Lane>(first)));
        Vector least = cards;
        Vector fixing = hn::Zero(d);
        for (int m = 0; m < count; ++m) {
          const Vector images = hn::LoadU(d, maps[m] + first);
          least = hn::Min(least, images);
          fixing = hn::Sub(fixing, hn::VecFromMask(d, hn::Eq(images, cards)));
        }
        hn::StoreU(fixing, d, fixers + first);
        moved_down[j] = hn::VecFromMask(d, hn::Lt(least, cards));
        is_fixed[j] = hn::VecFromMask(d, hn::Gt(fixing, hn::Zero(d)));
      }
      const int shift = block % 2 * kBlockCards;
      leaders[block / 2] &= ~(block_bits(moved_down) << shift);
      fixed[block / 2] = (shift == 0 ? 0 : fixed[block / 2]) | block_bits(is_fixed) << shift;
    }
  }

  static HWY_INLINE void plane_terms(const PlaneCounts& hand, Lane* scores, Lane* terms) {
    const Groupwide d;
    for (int first = 0; first < kGroupLanes; first += kPartLanes) {
      auto sum = hn::Zero(d);
      for (int plane = 0; plane < hand.planes; ++plane) {
        const int at = plane * kGroupLanes + first;
        const auto members = hn::Load(d, hand.members + at);
        const auto now = hn::And(members, hn::Set(d, hand.values[hand.counts[plane]]));
        const auto next = hn::AndNot(members, hn::Set(d, hand.values[hand.counts[plane] + 1]));
        sum = hn::Add(sum, now);
        hn::Store(hn::Neg(hn::Add(now, next)), d, terms + at);
      }
      hn::StoreU(sum, d, scores + first);
    }
  }

  static HWY_INLINE void sum_terms(const Lane* scores, const Lane* terms, const uint16_t* planes,
                                   int count, Lane* leads) {
    for (int first = 0; first < kGroupLanes; first += kPartLanes) {
      hn::StoreU(sum_part(scores + first, terms + first, planes, count), Groupwide(),
                 leads + first);
    }
  }

  static HWY_INLINE void shared_planes(const PlaneCounts& hand, const uint16_t* planes,
                                       const uint16_t* added_planes, int count, Lane* sums) {
    const Groupwide d;
    for (int first = 0; first < kGroupLanes; first += kPartLanes) {
      auto sum = hn::Zero(d);
      for (int i = 0; i < count; ++i) {
        const size_t plane = planes[i];
        const auto value = hn::Set(d, hand.values[hand.counts[plane] + (plane == added_planes[i])]);
        sum = hn::Add(sum, hn::And(value, hn::Load(d, hand.members + plane * kGroupLanes + first)));
      }
      hn::StoreU(sum, d, sums + first);
    }
  }

  static HWY_INLINE void unite_rows(const Word* rows, size_t words, const uint16_t* chosen,
                                    int count, Word* all) {
    size_t w = 0;
    for (; w + 2 * kUnitedWords <= words; w += 2 * kUnitedWords)
      unite_words<2 * kUnitedWords>(rows + w, words, chosen, count, all + w);
    if (w < words) unite_words<kUnitedWords>(rows + w, words, chosen, count, all + w);
  }

  static HWY_INLINE void rank_by_planes(const Lane* scores, const Lane* terms, int lanes,
                                        const uint16_t* planes, int count, int words, Word* wins,
                                        Word* ties) {
    const Groupwide d;
    const Word used = (Word{1} << lanes) - 1;
    for (int w = 0; w < words; ++w) {
      Word beaten = 0;
      Word level = 0;
      for (Word rest = wins[w]; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        const uint16_t* own = planes + static_cast<size_t>(64 * w + bit) * count;
        Word ahead = 0;
        Word equal = 0;
        ISODECK_UNROLL
        for (int first = 0; first < kGroupLanes; first += kPartLanes) {
          const auto leads = sum_part(scores + first, terms + first, own, count);
          ahead |= bits_of(d, hn::Gt(leads, hn::Zero(d))) << first;
          equal |= bits_of(d, hn::Eq(leads, hn::Zero(d))) << first;
        }
        beaten |= static_cast<Word>((ahead & used) != 0) << bit;
        level |= static_cast<Word>((equal & used) != 0) << bit;
      }
      wins[w] &= ~beaten;
      ties[w] |= level & ~beaten;
    }
  }

 protected:
  // One bit for each lane of a block; a lane is 0 or -1.
  static HWY_INLINE Word block_bits(const Vector* lanes) {
    if constexpr (kPerBlock == 1) {
      return bits_of(Deckwide(), hn::MaskFromVec(lanes[0]));
    } else {
      const hn::Repartition<uint8_t, Deckwide> bytes;
      Word bits = 0;
      ISODECK_UNROLL
      for (int j = 0; j < kPerBlock; j += 2) {
        const auto packed =
            hn::ConcatOdd(bytes, hn::BitCast(bytes, lanes[j + 1]), hn::BitCast(bytes, lanes[j]));
        bits |= bits_of(bytes, hn::MaskFromVec(packed)) << j * kLanes;
      }
      return bits;
    }
  }

 private:
  // Marks the cards of a block whose own scores are above the best of the others, or level with it.
  static HWY_INLINE void rank_block(const Lane* own, const Vector* best, int block, Word* above,
                                    Word* level) {
    const Deckwide d;
    Vector is_above[kPerBlock];
    Vector is_level[kPerBlock];
    ISODECK_UNROLL
    for (int j = 0; j < kPerBlock; ++j) {
      const Vector scores = hn::Load(d, own + block * kBlockCards + j * kLanes);
      is_above[j] = hn::VecFromMask(d, hn::Gt(scores, best[j]));
      is_level[j] = hn::VecFromMask(d, hn::Eq(scores, best[j]));
    }
    above[block / 2] |= block_bits(is_above) << block % 2 * kBlockCards;
    level[block / 2] |= block_bits(is_level) << block % 2 * kBlockCards;
  }

  template <size_t kWords>
  static HWY_INLINE void unite_words(const Word* rows, size_t stride, const uint16_t* chosen,
                                     int count, Word* all) {
    using Words = hn::CappedTag<Word, kUnitedWords>;
    constexpr size_t kStep = hn::MaxLanes(Words());
    hn::Vec<Words> united[kWords / kStep];
    ISODECK_UNROLL
    for (auto& part : united) part = hn::Zero(Words());
    for (int i = 0; i < count; ++i) {
      ISODECK_UNROLL
      for (size_t w = 0; w < kWords; w += kStep)
        united[w / kStep] =
            hn::Or(united[w / kStep], hn::LoadU(Words(), rows + chosen[i] * stride + w));
    }
    ISODECK_UNROLL
    for (size_t w = 0; w < kWords; w += kStep) hn::StoreU(united[w / kStep], Words(), all + w);
  }

  template <int kBlocks>
  static HWY_INLINE void rank_blocks(const ScoredHand& hand, int first_block, Word* wins,
                                     Word* ties) {
    const Deckwide d;
    const int first = first_block * kBlockCards;
    Vector best[kBlocks * kPerBlock];
    ISODECK_UNROLL
    for (Vector& lanes : best) lanes = hn::Set(d, std::numeric_limits<Lane>::min());
    for (int i = 0; i < hand.size; ++i) {
      const Vector score = hn::Set(d, hand.scores[hand.cards[i]]);
      const Lane* weights = hand.weights_of(hand.cards[i]) + first;
      ISODECK_UNROLL
      for (int j = 0; j < kBlocks * kPerBlock; ++j) {
        best[j] = hn::Max(best[j], hn::Add(score, hn::Load(d, weights + j * kLanes)));
      }
    }
    Word above[(kBlocks + 1) / 2] = {};
    Word level[(kBlocks + 1) / 2] = {};
    ISODECK_UNROLL
    for (int block = 0; block < kBlocks; ++block)
      rank_block(hand.scores + first, best + block * kPerBlock, block, above, level);
    ISODECK_UNROLL
    for (int w = 0; w < (kBlocks + 1) / 2; ++w) {
      ties[first_block / 2 + w] = wins[first_block / 2 + w] & level[w];
      wins[first_block / 2 + w] &= above[w];
    }
  }

  template <int kBlocks>
  static HWY_INLINE void add_corner_blocks(const CornerStep step, int first_block,
                                           CornerScores parent, CornerScores child, Word* above,
                                           Word* level) {
    constexpr int kVectors = kBlocks * kPerBlock;
    const Deckwide d;
    const size_t width = step.blocks * kBlockCards;
    const size_t first = first_block * kBlockCards;
    const size_t added = step.cards[step.size];
    Vector best[kVectors];
    Vector twice[kVectors];
    ISODECK_UNROLL
    for (int j = 0; j < kVectors; ++j) {
      best[j] = hn::Set(d, std::numeric_limits<Lane>::min());
      const auto is_third = hn::Lt(hn::Load(d, step.thirds + first + j * kLanes), hn::Zero(d));
      twice[j] = hn::IfThenElseZero(is_third, hn::Set(d, step.line_weight));
    }
    const Lane* before = parent.rows + width;
    Lane* after = child.rows + width + first;
    for (int i = 0; i < step.size; ++i, before += width, after += width) {
      const size_t card = step.cards[i];
      const Lane* const start = step.corners + first - card;
      const Lane* const along = start + step.cells[card].along;
      const Lane* const across = start + step.cells[card].across;
      const Lane held = child.held[i] = before[added];
      const Vector gain = hn::Set(d, static_cast<Lane>(held - parent.held[i]));
      ISODECK_UNROLL
      for (int j = 0; j < kVectors; ++j) {
        const Vector rise =
            hn::Add(hn::Load(d, along + j * kLanes), hn::Load(d, across + j * kLanes));
        const Vector score = hn::Add(hn::Add(gain, hn::Load(d, before + first + j * kLanes)), rise);
        hn::Store(score, d, after + j * kLanes);
        best[j] = hn::Max(best[j], score);
        twice[j] = hn::Add(twice[j], rise);
      }
    }
    const Vector held = hn::Set(d, child.held[step.size] = parent.rows[added]);
    ISODECK_UNROLL
    for (int j = 0; j < kVectors; ++j) {
      const Vector shared = hn::ShiftRight<1>(twice[j]);
      const size_t at = first + j * kLanes;
      hn::Store(hn::Add(hn::Load(d, parent.rows + at), shared), d, child.rows + at);
      hn::Store(hn::Add(held, shared), d, after + j * kLanes);
      best[j] = hn::Max(best[j], hn::Add(held, shared));
    }
    ISODECK_UNROLL
    for (int block = 0; block < kBlocks; ++block)
      rank_block(child.rows, best + block * kPerBlock, first_block + block, above, level);
  }

  // The second scores, with a lane for each card of the hand.
  template <int kWidth>
  class TieLanes {
    using D = Tag<kWidth>;
    using V = hn::Vec<D>;
    static constexpr int kStep = hn::MaxLanes(D());
    static constexpr int kParts = kWidth / kStep;

   public:
    HWY_INLINE TieLanes(const Siblings& siblings, const Lane* columns) : columns_(columns) {
      const D d;
      ISODECK_UNROLL
      for (int part = 0; part < kParts; ++part) {
        const V last = hn::Set(d, static_cast<Lane>(siblings.size - 1 - part * kStep));
        earlier_[part] = hn::VecFromMask(d, hn::Lt(hn::Iota(d, 0), last));
        last_[part] = hn::VecFromMask(d, hn::Eq(hn::Iota(d, 0), last));
        V sum = hn::Zero(d);
        for (int i = 0; i + 1 < siblings.size; ++i)
          sum = hn::Add(sum, stored(siblings.cards[i], part));
        shared_scores_[part] = sum;
      }
    }

    // The second score of `card`, less the best of its rivals'.
    HWY_INLINE int32_t lead_of(const ScoredHand& hand, int card) const {
      const int last = hand.cards[hand.size - 1];
      const Lane* last_weights = hand.weights_of(last);
      const D d;
      V own[kParts];
      V hashes[kParts];
      Word rivals = 0;
      ISODECK_UNROLL
      for (int part = 0; part < kParts; ++part) {
        own[part] = with_last(stored(card, part), last_weights[card], part);
        const V scores =
            with_last(hn::Add(shared_scores_[part], stored(last, part)), hand.scores[last], part);
        const V gap = hn::Sub(hn::Set(d, hand.scores[card]), hn::Add(scores, own[part]));
        const V spread = hn::Mul(gap, hn::Set(d, kGapMultiplier));
        hashes[part] = hn::MulHigh(spread, spread);
        rivals |= bits_of(d, hn::Eq(gap, hn::Zero(d))) << part * kStep;
      }
      rivals &= (Word{1} << hand.size) - 1;
      int32_t lead = std::numeric_limits<int32_t>::max();
      do {
        const int rival = hand.cards[std::countr_zero(rivals)];
        const hn::RepartitionToWide<D> wide;
        auto sum = hn::Zero(wide);
        auto rest = hn::Zero(wide);
        ISODECK_UNROLL
        for (int part = 0; part < kParts; ++part) {
          const V more =
              hn::Sub(own[part], with_last(stored(rival, part), last_weights[rival], part));
          sum = hn::ReorderWidenMulAccumulate(wide, hashes[part], more, sum, rest);
        }
        lead = std::min(lead, hn::GetLane(hn::SumOfLanes(wide, hn::Add(sum, rest))));
        rivals &= rivals - 1;
      } while (rivals != 0);
      return lead;
    }

   private:
    HWY_INLINE V stored(int card, int part) const {
      return hn::Load(D(), columns_ + static_cast<size_t>(card) * kColumnLanes + part * kStep);
    }
    // Most hands are never extended, so their last card is not worth storing in the columns.
    HWY_INLINE V with_last(V lanes, Lane last, int part) const {
      return hn::Or(hn::And(lanes, earlier_[part]), hn::And(hn::Set(D(), last), last_[part]));
    }

    const Lane* columns_;
    V earlier_[kParts];
    V last_[kParts];
    V shared_scores_[kParts];
  };

  // Each pass takes one tie from every word that still has any, which needs few branches.
  template <int kWidth>
  static HWY_INLINE void settle_within(const Siblings& siblings, const Lane* columns) {
    struct Pending {
      Word bits;
      int sibling;
      int word;
    };
    Pending pending[Siblings::kMost * words_for(kMostWeightedCards) + 1];
    int count = 0;
    for (int sibling = 0; sibling < siblings.count; ++sibling) {
      const ChildMasks masks = siblings.masks_of(sibling);
      for (int w = 0; w < masks.words; ++w) {
        const Word bits = masks.ties()[w];
        pending[count] = {bits, sibling, w};
        count += bits != 0;
      }
    }
    const TieLanes<kWidth> lanes(siblings, columns);
    while (count > 0) {
      int kept = 0;
      for (int i = 0; i < count; ++i) {
        const auto [bits, sibling, w] = pending[i];
        const int bit = std::countr_zero(bits);
        pending[kept] = {bits & (bits - 1), sibling, w};
        kept += (bits & (bits - 1)) != 0;
        const int32_t lead = lanes.lead_of(siblings.hand(sibling), 64 * w + bit);
        const ChildMasks masks = siblings.masks_of(sibling);
        masks.wins()[w] |= static_cast<Word>(lead > 0) << bit;
        masks.ties()[w] ^= static_cast<Word>(lead != 0) << bit;
      }
      count = kept;
    }
  }

  static HWY_INLINE hn::Vec<Groupwide> sum_part(const Lane* scores, const Lane* terms,
                                                const uint16_t* planes, int count) {
    const Groupwide d;
    auto even = hn::LoadU(d, scores);
    auto odd = hn::Zero(d);
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      even = hn::Add(even, hn::Load(d, terms + size_t{planes[i]} * kGroupLanes));
      odd = hn::Add(odd, hn::Load(d, terms + size_t{planes[i + 1]} * kGroupLanes));
      even = hn::Add(even, hn::Load(d, terms + size_t{planes[i + 2]} * kGroupLanes));
      odd = hn::Add(odd, hn::Load(d, terms + size_t{planes[i + 3]} * kGroupLanes));
    }
    for (; i < count; ++i) odd = hn::Add(odd, hn::Load(d, terms + size_t{planes[i]} * kGroupLanes));
    return hn::Add(even, odd);
  }
};

}  // namespace isodeck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // ISODECK_VECTOR_TARGET
#endif  // ISODECK_VECTOR_KERNELS_INL
