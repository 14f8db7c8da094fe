#include "search/constraints/mask_sums.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/constraints/mask_sums_targets.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "kernels/vector_target-inl.hpp"

#if ISODECK_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void sum_triples_in_lanes(ClosingCards& closing, std::span<const int> pool, int added, size_t words,
                          uint8_t* sums) {
  const hn::CappedTag<uint8_t, 64> d;
  constexpr size_t kLanes = hn::MaxLanes(decltype(d)());
  std::fill_n(sums, 64 * words, 0);
  closing.for_each_mask(pool, added, [=](const Word* mask) HWY_ATTR {
    for (size_t card = 0; card < 64 * words; card += kLanes) {
      const Word bits = mask[card / 64] >> card % 64;
      const auto is_held = hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&bits));
      hn::StoreU(hn::Sub(hn::LoadU(d, sums + card), hn::VecFromMask(d, is_held)), d, sums + card);
    }
  });
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace isodeck::search {
namespace {

void sum_triples_plainly(ClosingCards& closing, std::span<const int> pool, int added, size_t words,
                         uint8_t* sums) {
  std::fill_n(sums, 64 * words, 0);
  closing.for_each_mask(pool, added, [&](const Word* mask) {
    for (const int card : CardsOf(mask, static_cast<int>(words))) ++sums[card];
  });
}

}  // namespace

void sum_triples(Isa isa, ClosingCards& closing, std::span<const int> pool, int added, size_t words,
                 uint8_t* sums) {
  // In the order of Isa.
  static constexpr std::array<decltype(&sum_triples_plainly), 4> kAll{
      HWY_CHOOSE_AVX3(sum_triples_in_lanes), HWY_CHOOSE_AVX2(sum_triples_in_lanes),
      HWY_CHOOSE_NEON(sum_triples_in_lanes), sum_triples_plainly};
  kAll.at(static_cast<int>(isa))(closing, pool, added, words, sums);
}

}  // namespace isodeck::search
#endif
