// Far fewer cards are open than there are columns. So the vector code goes through the open cards,
// finds for each the mask of the columns that spare it, and adds up those masks in counters that
// have one mask for each binary digit.
#include "search/methods/sections/layers/column_filter.hpp"

#include "core/control.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/methods/sections/layers/column_filter_targets.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "kernels/vector_target-inl.hpp"

#ifndef ISODECK_PLAIN_COLUMN_FILTER
#define ISODECK_PLAIN_COLUMN_FILTER
namespace isodeck::search {
namespace {

LayerMask filter_each_column(const CapLayerTables& tables, const LayerMask& open,
                             std::span<const uint8_t> plus, std::span<const uint8_t> minus,
                             int wanted) {
  LayerMask columns;
  for (int column = 0; column < tables.size; ++column) {
    FixedMask<4> left = open;
    for (const int card : plus) left = left & tables.spared[tables.sums[card][column]];
    for (const int card : minus)
      left = left & tables.spared[tables.sums[card][tables.sums[column][column]]];
    if (left.count() >= wanted) columns.add(column);
  }
  return columns;
}

}  // namespace
}  // namespace isodeck::search
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

#if ISODECK_VECTOR_TARGET
namespace hn = hwy::HWY_NAMESPACE;

// The counters start so that they overflow once they have counted `wanted`.
template <int kDigits>
LayerMask filter_with(const CapLayerTables& tables, const LayerMask& open,
                      std::span<const uint8_t> plus, std::span<const uint8_t> minus, int wanted) {
  const hn::CappedTag<uint64_t, 4> d;
  const auto ones = hn::Not(hn::Zero(d));
  LayerMask columns;
  for (size_t at = 0; at < words_for(tables.size); at += hn::Lanes(d)) {
    hn::Vec<decltype(d)> digits[kDigits];
    auto reached = hn::Zero(d);
    ISODECK_UNROLL
    for (int i = 0; i < kDigits; ++i)
      digits[i] = (((1 << kDigits) - wanted) >> i & 1) != 0 ? ones : hn::Zero(d);
    for (const int card : CardsOf(open.words.data(), 4)) {
      const uint8_t* const sums = tables.sums[card].data();
      auto carry = ones;
      for (const int other : plus)
        carry = hn::And(carry, hn::Load(d, &tables.spared[sums[other]].words[at]));
      for (const int other : minus)
        carry = hn::And(carry, hn::Load(d, &tables.spared_by_negative[sums[other]].words[at]));
      ISODECK_UNROLL
      for (int i = 0; i < kDigits; ++i) {
        const auto before = digits[i];
        digits[i] = hn::Xor(before, carry);
        carry = hn::And(before, carry);
      }
      reached = hn::Or(reached, carry);
    }
    hn::Store(reached, d, &columns.words[at]);
  }
  return columns;
}

LayerMask filter_columns(const CapLayerTables& tables, const LayerMask& open,
                         std::span<const uint8_t> plus, std::span<const uint8_t> minus,
                         int wanted) {
  // With no new card, the masks would not keep out the lanes past the layer. And a counter
  // that is full from the start would never overflow.
  if ((plus.empty() && minus.empty()) || wanted == 0)
    return filter_each_column(tables, open, plus, minus, wanted);
  if (wanted <= 8) return filter_with<3>(tables, open, plus, minus, wanted);
  return (wanted <= 32 ? filter_with<5> : filter_with<6>)(tables, open, plus, minus, wanted);
}
#else
LayerMask filter_columns(const CapLayerTables& tables, const LayerMask& open,
                         std::span<const uint8_t> plus, std::span<const uint8_t> minus,
                         int wanted) {
  return filter_each_column(tables, open, plus, minus, wanted);
}
#endif

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isodeck::search {

ColumnFilter column_filter(Isa isa) {
  require_available(isa);
  // In the order of Isa.
  const std::array<ColumnFilter, 4> all{HWY_CHOOSE_AVX3(filter_columns),
                                        HWY_CHOOSE_AVX2(filter_columns),
                                        HWY_CHOOSE_NEON(filter_columns), filter_each_column};
  return all.at(static_cast<int>(isa));
}

}  // namespace isodeck::search
#endif
