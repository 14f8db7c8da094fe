// The affine transforms in Highway, compiled once for each instruction set. What each one computes
// is written beside its twin in scalar_transforms.hpp.
#include <hwy/highway.h>

#include "kernels/scalar_transforms.hpp"
#include "kernels/vector_target-inl.hpp"

#if defined(ISODECK_VECTOR_TRANSFORMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISODECK_VECTOR_TRANSFORMS_INL
#undef ISODECK_VECTOR_TRANSFORMS_INL
#else
#define ISODECK_VECTOR_TRANSFORMS_INL
#endif

#if ISODECK_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace isodeck::HWY_NAMESPACE {

class VectorTransforms {
  // A row fills 256 bits. Everything else keeps to that width too, since a few wider instructions
  // would slow the processor's clock for all the rest.
  using Row = hn::CappedTag<Lane, kGroupLanes>;
  using Part = hn::Vec<Row>;
  static constexpr int kPartLanes = hn::MaxLanes(Row());
  static constexpr size_t kTriple = 3 * kGroupLanes;

 public:
  static HWY_INLINE void count_sides(const uint16_t* planes, int prime, int change,
                                     SideCounts sides) {
    const Row d;
    const Part changes = hn::Set(d, static_cast<Lane>(change));
    for (int first = 0; first < sides.directions; first += kPartLanes) {
      const Part own = sides_at(planes, prime, first);
      ISODECK_UNROLL
      for (int side = 0; side < prime; ++side) {
        Lane* counts = sides.of_side(side) + first;
        const auto is_own = hn::Eq(own, hn::Set(d, static_cast<Lane>(side)));
        hn::StoreU(hn::Add(hn::LoadU(d, counts), hn::IfThenElseZero(is_own, changes)), d, counts);
      }
    }
  }

  // The first two digits are done an entry at a time, so that no lane need ever move.
  static HWY_INLINE void walsh_transform(const WalshEntry* seeds, const Lane* kinds, int size,
                                         WalshEntry* sums) {
    constexpr size_t kParts = WalshEntry::kParts;
    const hn::CappedTag<int32_t, kParts> entry;
    const hn::CappedTag<int32_t, 2 * kParts> d;
    auto* const all = reinterpret_cast<int32_t*>(sums);
    const size_t length = size * kParts;
    for (size_t x = 0; x < size; x += 4) {
      const auto seed = [&](int i)
                            ISODECK_INLINED { return hn::Load(entry, seeds[kinds[x + i]].parts); };
      two_walsh_digits(entry, seed, all + x * kParts, kParts);
    }
    size_t step = 4 * kParts;
    for (; 4 * step <= length; step *= 4) {
      for (int32_t* block = all; block != all + length; block += 4 * step) {
        for (int32_t* at = block; at != block + step; at += hn::Lanes(d)) {
          const auto part = [&](int i) ISODECK_INLINED { return hn::Load(d, at + i * step); };
          two_walsh_digits(d, part, at, step);
        }
      }
    }
    if (step == length) return;
    for (int32_t* at = all; at != all + step; at += hn::Lanes(d)) {
      const auto low = hn::Load(d, at);
      const auto high = hn::Load(d, at + step);
      hn::Store(hn::Add(low, high), d, at);
      hn::Store(hn::Sub(low, high), d, at + step);
    }
  }

  static HWY_INLINE void select_sides(const uint16_t* planes, int directions, Lane* lane) {
    const Row d;
    for (int first = 0; first < directions; first += kPartLanes) {
      HWY_ALIGN Lane selectors[kPartLanes];
      const Part steps = hn::Mul(sides_at(planes, 3, first), hn::Set(d, TernaryHand::kSlotStep));
      hn::Store(hn::Add(steps, hn::Set(d, TernaryHand::selector(0))), d, selectors);
      ISODECK_UNROLL
      for (size_t i = 0; i < kPartLanes; ++i) lane[(first + i) * kGroupLanes] = selectors[i];
    }
  }

  // Each pass reads neighbours and writes far apart (Pease's order), so it is one flat loop. The
  // first pass looks up its terms, and the last adds to the sums.
  static HWY_INLINE void ternary_transform(const TernaryHand& whole, int cards, Lane* scratch,
                                           Lane* all_sums) {
    const Row d;
    for (int first = 0; first < kGroupLanes; first += kPartLanes) {
      TernaryHand hand = whole;
      hand.selectors += first;
      Lane* const sums = all_sums + first;
      const Triple lowest = side_terms(hand, 0);
      ISODECK_UNROLL
      for (int side = 0; side < 3; ++side) hn::Store(lowest.of[side], d, sums + side * kGroupLanes);
      for (size_t m = 3; m < cards; m *= 3) {
        Lane* from = scratch;
        Lane* to = scratch + m * kTriple;
        const auto look_up = [&](size_t i) ISODECK_INLINED { return side_terms(hand, m / 2 + i); };
        const auto load = [&](size_t i) ISODECK_INLINED { return load_triple(from + i * kTriple); };
        const auto store = [&](size_t x, const Triple& triple) ISODECK_INLINED {
          ISODECK_UNROLL
          for (int side = 0; side < 3; ++side)
            hn::Store(triple.of[side], d, to + x * kTriple + side * kGroupLanes);
        };
        const auto extend = [&](size_t x, const Triple& triple) ISODECK_INLINED {
          const Part lower = hn::Load(d, sums + x * kGroupLanes);
          ISODECK_UNROLL
          for (int side = 0; side < 3; ++side)
            hn::Store(hn::Add(lower, triple.of[side]), d, sums + (side * m + x) * kGroupLanes);
        };
        if (m == 3) {
          ternary_pass(1, look_up, extend);
          continue;
        }
        ternary_pass(m / 3, look_up, store);
        for (size_t done = 9; std::swap(from, to), done < m; done *= 3)
          ternary_pass(m / 3, load, store);
        ternary_pass(m / 3, load, extend);
      }
    }
  }

  static HWY_INLINE void sum_rows_through(const TernaryHand& hand, const uint16_t* planes,
                                          const uint16_t* added_planes, Lane* sums) {
    const Row d;
    const hn::RebindToUnsigned<Row> offsets;
    constexpr int kParts = kGroupLanes / kPartLanes;
    Part totals[2 * kParts];  // the directions take turns, so that an addition need not wait
    ISODECK_UNROLL
    for (Part& total : totals) total = hn::Zero(d);
    for (int first = 0; first < hand.counts.directions; first += kPartLanes) {
      const Part own = sides_at(planes, 3, first);
      Part rows = hn::IfThenElseZero(hn::Eq(own, sides_at(added_planes, 3, first)),
                                     hn::Set(d, kGroupLanes));
      ISODECK_UNROLL
      for (Lane side = 0; side < 3; ++side) {
        rows = hn::Add(rows, hn::IfThenElseZero(hn::Eq(own, hn::Set(d, side)),
                                                hn::LoadU(d, hand.counts.of_side(side) + first)));
      }
      HWY_ALIGN uint16_t starts[kPartLanes];
      hn::Store(hn::BitCast(offsets, rows), offsets, starts);
      const Lane* selectors = hand.selectors + first * kGroupLanes;
      const auto add_row = [&](int i, int turn) ISODECK_INLINED {
        const Part row = hn::Load(d, hand.rows + starts[i]);
        ISODECK_UNROLL
        for (int part = 0; part < kParts; ++part) {
          const Part own_slots = hn::Load(d, selectors + i * kGroupLanes + part * kPartLanes);
          Part& total = totals[turn * kParts + part];
          total = hn::Add(total, hn::TableLookupBytes(row, own_slots));
        }
      };
      if (first + kPartLanes <= hand.counts.directions) {
        ISODECK_UNROLL
        for (int i = 0; i < kPartLanes; ++i) add_row(i, i % 2);
      } else {
        for (int i = 0; first + i < hand.counts.directions; ++i) add_row(i, 0);
      }
    }
    ISODECK_UNROLL
    for (int part = 0; part < kParts; ++part)
      hn::StoreU(hn::Add(totals[part], totals[kParts + part]), d, sums + part * kPartLanes);
  }

  // Every row leaves a mask of its positive lanes in memory, and the masks are then tested
  // together. Only the few candidates that remain are looked at one by one.
  static HWY_INLINE void rank_by_leads(const Lane* leads, int cards, int lanes, Word* wins,
                                       Word* ties) {
    const Row d;
    const Word used = (Word{1} << lanes) - 1;
    for (int w = 0; w < words_for(cards); ++w, leads += 64 * kGroupLanes) {
      if (wins[w] == 0) continue;
      HWY_ALIGN Lane ahead[64 + 4];  // StoreMaskBits asks for room for eight bytes
      ISODECK_UNROLL
      for (int card = 0; card < 64; card += kPartLanes) hn::Store(hn::Zero(d), d, ahead + card);
      // Four vectors far apart at a time: g++ would join the masks of neighbours, at more cost.
      const size_t quarter = (std::min(64, cards - 64 * w) + 3) / 4 * kGroupLanes;
      for (size_t start = 0; start < quarter; start += kPartLanes) {
        ISODECK_UNROLL
        for (size_t i = 0; i < 4; ++i) {
          const size_t at = i * quarter + start;
          hn::StoreMaskBits(d, hn::Gt(hn::Load(d, leads + at), hn::Zero(d)),
                            reinterpret_cast<uint8_t*>(ahead) + at / 8);
        }
      }
      Word unbeaten = 0;
      ISODECK_UNROLL
      for (int card = 0; card < 64; card += kPartLanes) {
        const Part masks = hn::And(hn::Load(d, ahead + card), hn::Set(d, static_cast<Lane>(used)));
        unbeaten |= bits_of(d, hn::Eq(masks, hn::Zero(d))) << card;
      }
      wins[w] &= unbeaten;
      for (Word rest = wins[w]; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        Word level = 0;
        ISODECK_UNROLL
        for (int first = 0; first < kGroupLanes; first += kPartLanes) {
          const Part row = hn::Load(d, leads + bit * kGroupLanes + first);
          level |= bits_of(d, hn::Eq(row, hn::Zero(d))) << first;
        }
        ties[w] |= static_cast<Word>((level & used) != 0) << bit;
      }
    }
  }

 private:
  struct Triple {
    Part of[3];  // each side
  };

  // A card's sides in the directions from `first` on.
  static HWY_INLINE Part sides_at(const uint16_t* planes, int prime, int first) {
    const Row d;
    static constexpr Lane kCounting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const Part directions = hn::Add(hn::LoadU(d, kCounting), hn::Set(d, static_cast<Lane>(first)));
    return hn::Sub(hn::BitCast(d, hn::LoadU(hn::RebindToUnsigned<Row>(), planes + first)),
                   hn::Mul(directions, hn::Set(d, static_cast<Lane>(prime))));
  }

  template <class D, class Read>
  static HWY_INLINE void two_walsh_digits(D d, Read read, int32_t* out, size_t step) {
    const hn::Vec<D> in[] = {read(0), read(1), read(2), read(3)};
    const auto low_sum = hn::Add(in[0], in[1]);
    const auto low_difference = hn::Sub(in[0], in[1]);
    const auto high_sum = hn::Add(in[2], in[3]);
    const auto high_difference = hn::Sub(in[2], in[3]);
    hn::Store(hn::Add(low_sum, high_sum), d, out);
    hn::Store(hn::Add(low_difference, high_difference), d, out + step);
    hn::Store(hn::Sub(low_sum, high_sum), d, out + 2 * step);
    hn::Store(hn::Sub(low_difference, high_difference), d, out + 3 * step);
  }

  static HWY_INLINE Triple load_triple(const Lane* rows) {
    const Row d;
    return {hn::Load(d, rows), hn::Load(d, rows + kGroupLanes),
            hn::Load(d, rows + 2 * kGroupLanes)};
  }

  static HWY_INLINE Triple side_terms(const TernaryHand& hand, size_t direction) {
    const Row d;
    const Part slots =
        hn::Add(hn::Add(hn::Load(d, hand.row(0, direction)), hn::Load(d, hand.row(1, direction))),
                hn::Load(d, hand.row(2, direction)));
    const Part selectors = hn::Load(d, hand.selectors + direction * kGroupLanes);
    return {terms_of<0>(slots, selectors), terms_of<1>(slots, selectors),
            terms_of<2>(slots, selectors)};
  }

  template <int kSide>
  static HWY_INLINE Part terms_of(Part slots, Part selectors) {
    constexpr Lane kShift = TernaryHand::kFirstSlot[kSide] * TernaryHand::kSlotStep;
    return hn::TableLookupBytes(slots, hn::Add(selectors, hn::Set(Row(), kShift)));
  }

  // Turns the lowest digit of the forms into the highest digit of the cards.
  template <class Read, class Write>
  static HWY_INLINE void ternary_pass(size_t third, Read read, Write write) {
    for (size_t i = 0; i < third; ++i) {
      const Triple zero = read(3 * i);
      const Triple one = read(3 * i + 1);
      const Triple two = read(3 * i + 2);
      ISODECK_UNROLL
      for (int x = 0; x < 3; ++x) {
        Triple sum = zero;  // on NEON, g++ cannot inline the default constructor
        ISODECK_UNROLL
        for (int side = 0; side < 3; ++side) {
          sum.of[side] =
              hn::Add(hn::Add(zero.of[side], one.of[(side + x) % 3]), two.of[(side + 2 * x) % 3]);
        }
        write(x * third + i, sum);
      }
    }
  }
};

}  // namespace isodeck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif  // ISODECK_VECTOR_TARGET
#endif  // ISODECK_VECTOR_TRANSFORMS_INL
