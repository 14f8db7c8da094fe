#include "search/methods/card_tree/columns/highest_cards.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/methods/card_tree/columns/highest_cards_targets.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "kernels/vector_target-inl.hpp"

#if ISODECK_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A weight is put together from three tables of bytes. The lowest byte of a lane holds a distance
// less one. The lane's other bytes have their top bits set, and so look up zero.
size_t find_highest_in_lanes(const ColumnHand& hand, int n, std::span<const ColumnPart> firsts,
                             std::span<const ColumnPart> seconds, HighestCard* highest) {
  constexpr auto kDistanceZero = static_cast<int32_t>(0x808080ff);
  const hn::CappedTag<int32_t, kSpareHighestCards> d;
  const hn::Repartition<uint8_t, decltype(d)> bytes;
  constexpr size_t kLanes = hn::MaxLanes(decltype(d)());
  const auto table = [&](int byte) ISODECK_INLINED {
    return hn::BitCast(d, hn::LoadDup128(bytes, hand.weight_bytes(byte)));
  };
  const auto low = table(0);
  const auto middle = table(1);
  const auto high = table(2);
  size_t count = 0;
  for (size_t start = 0; start < seconds.size(); start += kLanes) {
    const size_t used = std::min(kLanes, seconds.size() - start);
    HWY_ALIGN int32_t halves[2][kLanes] = {};
    for (size_t lane = 0; lane < used; ++lane) {
      halves[0][lane] = static_cast<int32_t>(seconds[start + lane].distances);
      halves[1][lane] = static_cast<int32_t>(seconds[start + lane].distances >> 32);
    }
    HWY_ALIGN int32_t distances[ColumnHand::kMostCards][kLanes];
    for (int i = 0; i < n; ++i) {
      const auto own = hn::ShiftRightSame(hn::Load(d, halves[i / 4]), 8 * (i % 4));
      hn::Store(hn::Add(hn::And(own, hn::Set(d, 255)), hn::Set(d, kDistanceZero)), d, distances[i]);
    }
    const auto is_used = hn::FirstN(d, used);
    auto places =
        hn::ShiftLeft<1>(hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<int32_t>(start))));
    for (const ColumnPart& first : firsts) {
      auto own = hn::Zero(d);
      auto best = hn::Set(d, -1);
      for (int i = 0; i < n; ++i) {
        const auto more = hn::Set(d, static_cast<uint8_t>(first.distances >> 8 * i));
        const auto at = hn::Add(hn::Load(d, distances[i]), more);
        const auto weight = hn::Or(hn::Or(hn::TableLookupBytesOr0(low, at),
                                          hn::ShiftLeft<8>(hn::TableLookupBytesOr0(middle, at))),
                                   hn::ShiftLeft<16>(hn::TableLookupBytesOr0(high, at)));
        own = hn::Add(own, weight);
        best = hn::Max(best, hn::Add(weight, hn::Set(d, hand.score(n, i))));
      }
      const auto is_kept = hn::AndNot(hn::Gt(best, own), is_used);
      const auto found = hn::Sub(places, hn::VecFromMask(d, hn::Eq(own, best)));
      hn::StoreU(hn::Compress(found, is_kept), d, reinterpret_cast<int32_t*>(highest + count));
      count += std::popcount(isodeck::HWY_NAMESPACE::bits_of(d, is_kept));
      places = hn::Add(places, hn::Set(d, 1 << 16));
    }
  }
  return count;
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace isodeck::search {
namespace {

size_t find_highest_plainly(const ColumnHand& hand, int n, std::span<const ColumnPart> firsts,
                            std::span<const ColumnPart> seconds, HighestCard* highest) {
  size_t count = 0;
  for (uint32_t first = 0; first < firsts.size(); ++first) {
    for (uint32_t second = 0; second < seconds.size(); ++second) {
      const uint64_t distances = firsts[first].distances + seconds[second].distances;
      int32_t own = 0;
      int32_t best = -1;
      for (int i = 0; i < n; ++i) {
        const int32_t weight = hand.weight(distances >> 8 * i);
        own += weight;
        best = std::max(best, hand.score(n, i) + weight);
      }
      if (own >= best) highest[count++] = HighestCard::of(first, second, own == best);
    }
  }
  return count;
}

}  // namespace

size_t find_highest_cards(Isa isa, const ColumnHand& hand, int n,
                          std::span<const ColumnPart> firsts, std::span<const ColumnPart> seconds,
                          HighestCard* highest) {
  // In the order of Isa.
  static constexpr std::array<decltype(&find_highest_plainly), 4> kAll{
      HWY_CHOOSE_AVX3(find_highest_in_lanes), HWY_CHOOSE_AVX2(find_highest_in_lanes),
      HWY_CHOOSE_NEON(find_highest_in_lanes), find_highest_plainly};
  return kAll.at(static_cast<int>(isa))(hand, n, firsts, seconds, highest);
}

}  // namespace isodeck::search
#endif
