#include "search/methods/card_tree/affine/plane_colours.hpp"

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/methods/card_tree/affine/plane_colours_targets.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include "kernels/vector_target-inl.hpp"

#ifndef ISODECK_PLAIN_PLANE_COLOURS
#define ISODECK_PLAIN_PLANE_COLOURS
namespace isodeck::search {
namespace {

void refine_by_each_plane(const AffineTables& tables, std::span<const int> hand, Colours& colours,
                          PlaneColours::Scratch& scratch) {
  std::vector<uint64_t>& of_planes = scratch.of_planes;
  const int directions = tables.directions;
  of_planes.assign(tables.planes, 0);
  for (size_t i = 0; i < hand.size(); ++i) {
    const uint16_t* planes = tables.planes_of[hand[i]];
    const uint64_t colour = colours[i];
#pragma GCC unroll 4
    for (int d = 0; d < directions; ++d) of_planes[planes[d]] += colour;
  }
  for (int first = 0; first < tables.planes; first += tables.prime) {
    const std::span parallel = std::span(of_planes).subspan(first, tables.prime);
    uint64_t direction = 0;
    for (const uint64_t colour : parallel) direction += stir(colour);
    for (uint64_t& colour : parallel) colour = stir(colour + direction);
  }
  for (size_t i = 0; i < hand.size(); ++i) {
    const uint16_t* planes = tables.planes_of[hand[i]];
    uint64_t sum = colours[i];
#pragma GCC unroll 4
    for (int d = 0; d < directions; ++d) sum += of_planes[planes[d]];
    colours[i] = stir(sum);
  }
}

}  // namespace
}  // namespace isodeck::search
#endif

HWY_BEFORE_NAMESPACE();
namespace isodeck::search::HWY_NAMESPACE {

#if ISODECK_VECTOR_TARGET
namespace hn = hwy::HWY_NAMESPACE;
constexpr uint64_t kStirFactor = 0x9e3779b97f4a7c15;
static_assert(stir(1) == (kStirFactor ^ kStirFactor >> 32));
using Wide = hn::CappedTag<uint64_t, 8>;
constexpr size_t kDirections = hn::MaxLanes(Wide());

// As `stir`.
HWY_INLINE hn::Vec<Wide> stirred(hn::Vec<Wide> colours) {
  colours = hn::Mul(hn::Xor(colours, hn::ShiftRight<29>(colours)), hn::Set(Wide(), kStirFactor));
  return hn::Xor(colours, hn::ShiftRight<32>(colours));
}

// A *step* is one vector of directions, with one side other than the first. A card's *marks* have a
// lane for each direction of a vector, and a bit for each step, which is set if the card is on that
// side. Every 64 steps fill one vector of marks.
HWY_NOINLINE std::vector<uint64_t> side_marks(const AffineTables& tables, size_t steps, int card) {
  std::vector<uint64_t> marks((steps + 63) / 64 * kDirections);
  for (size_t d = 0; d < tables.directions; ++d) {
    const size_t side = tables.planes_of[card][d] - tables.prime * d;
    const size_t step = d / kDirections * (tables.prime - 1) + side - 1;
    if (side > 0) marks[step / 64 * kDirections + d % kDirections] |= uint64_t{1} << step % 64;
  }
  return marks;
}

constexpr std::array<uint64_t, 64> kStepBits = [] {
  std::array<uint64_t, 64> bits{};
  for (size_t step = 0; step < bits.size(); ++step) bits[step] = uint64_t{1} << step;
  return bits;
}();

// The lanes are directions. Each card takes the colour of the first side, and then the excess over
// that of the side that it is on.
template <int kPrime>
void refine_by_sides(const AffineTables& tables, std::span<const int> hand, Colours& colours,
                     PlaneColours::Scratch& scratch) {
  constexpr size_t kOthers = kPrime - 1;
  const Wide d;
  const size_t vectors = (tables.directions + kDirections - 1) / kDirections;
  const size_t steps = vectors * kOthers;
  scratch.marks.resize(tables.deck.size());
  scratch.marks_in_hand.resize(hand.size());
  const uint64_t** const marks = scratch.marks_in_hand.data();
  for (size_t i = 0; i < hand.size(); ++i) {
    std::vector<uint64_t>& own = scratch.marks[hand[i]];
    if (own.empty()) own = side_marks(tables, steps, hand[i]);
    marks[i] = own.data();
  }
  scratch.of_planes.resize(steps * kDirections);
  uint64_t* const excesses = scratch.of_planes.data();
  const auto add_marked = [&](auto& sum, auto own, size_t bit, auto term) ISODECK_INLINED {
    sum = hn::IfThenElse(hn::TestBit(own, hn::Set(d, kStepBits[bit])), hn::Add(sum, term), sum);
  };
  const uint64_t total = std::reduce(colours.begin(), colours.end());
  auto first_sides = hn::Zero(d);
  for (size_t v = 0; v < vectors; ++v) {
    hn::Vec<Wide> others[kOthers];
    ISODECK_UNROLL
    for (auto& colour : others) colour = hn::Zero(d);
    for (size_t i = 0; i < hand.size(); ++i) {
      const auto own = hn::LoadU(d, marks[i] + v * kOthers / 64 * kDirections);
      ISODECK_UNROLL
      for (size_t side = 0; side < kOthers; ++side)
        add_marked(others[side], own, v * kOthers % 64 + side, hn::Set(d, colours[i]));
    }
    auto first = hn::Set(d, total);
    ISODECK_UNROLL
    for (const auto& colour : others) first = hn::Sub(first, colour);
    auto direction = stirred(first);
    ISODECK_UNROLL
    for (const auto& colour : others) direction = hn::Add(direction, stirred(colour));
    first = stirred(hn::Add(first, direction));
    const auto is_used = hn::FirstN(d, std::min(kDirections, tables.directions - v * kDirections));
    first_sides = hn::Add(first_sides, hn::IfThenElseZero(is_used, first));
    ISODECK_UNROLL
    for (size_t side = 0; side < kOthers; ++side) {
      hn::StoreU(hn::Sub(stirred(hn::Add(others[side], direction)), first), d,
                 excesses + (v * kOthers + side) * kDirections);
    }
  }
  for (size_t i = 0; i < hand.size(); ++i) {
    auto sum = first_sides;
    for (size_t start = 0; start < steps; start += 64) {
      const auto own = hn::LoadU(d, marks[i] + start / 64 * kDirections);
      const size_t bits = std::min<size_t>(64, steps - start);
      HWY_UNROLL(8)
      for (size_t bit = 0; bit < bits; ++bit)
        add_marked(sum, own, bit, hn::LoadU(d, excesses + (start + bit) * kDirections));
    }
    // SumOfLanes will not do: g++ adds its lanes as signed numbers, and these overflow.
    HWY_ALIGN uint64_t lanes[kDirections];
    hn::Store(sum, d, lanes);
    colours[i] = stir(std::reduce(lanes, lanes + kDirections, colours[i]));
  }
}
#endif

void refine_colours(const AffineTables& tables, std::span<const int> hand, Colours& colours,
                    PlaneColours::Scratch& scratch) {
#if ISODECK_VECTOR_TARGET
  if (tables.prime == 2) return refine_by_sides<2>(tables, hand, colours, scratch);
  if (tables.prime == 3) return refine_by_sides<3>(tables, hand, colours, scratch);
#endif
  refine_by_each_plane(tables, hand, colours, scratch);
}

}  // namespace isodeck::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isodeck::search {

void PlaneColours::refine(std::span<const int> hand, Colours& colours) {
  // In the order of Isa.
  static constexpr std::array<decltype(&refine_by_each_plane), 4> kAll{
      HWY_CHOOSE_AVX3(refine_colours), HWY_CHOOSE_AVX2(refine_colours),
      HWY_CHOOSE_NEON(refine_colours), refine_by_each_plane};
  kAll.at(static_cast<int>(tables_.isa))(tables_, hand, colours, scratch_);
}

}  // namespace isodeck::search
#endif
