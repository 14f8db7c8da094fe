// The inner loop of two layers: it judges every choice of a matrix's next column at once.
#pragma once

#include <array>
#include <span>

#include "kernels/isa.hpp"
#include "search/methods/sections/completion/fixed_mask.hpp"

namespace isodeck::search {

inline constexpr int kMostLayerCards = 243;
inline constexpr int kMostInThirdLayer = 64;
struct alignas(32) LayerMask : FixedMask<4> {};

// A card of a layer is known by its other digits. Three cards of different layers are a Set if they
// add up to zero.
struct CapLayerTables {
  int size = 0;
  std::array<std::array<uint8_t, 256>, kMostLayerCards> sums{};
  // For each y, the first has the x for which the fixed layer lacks -(y + x), and the second has
  // those for which it lacks -(y - x).
  std::array<LayerMask, kMostLayerCards> spared;
  std::array<LayerMask, kMostLayerCards> spared_by_negative;
};

// The columns v after which at least `wanted` of the `open` cards of the third layer stay open, if
// the second gains p + v for each p of `plus`, and m - v for each m of `minus`. `wanted` is at
// most kMostInThirdLayer.
using ColumnFilter = LayerMask (*)(const CapLayerTables& tables, const LayerMask& open,
                                   std::span<const uint8_t> plus, std::span<const uint8_t> minus,
                                   int wanted);

// The scalar one is the plain twin, which tries each column in turn.
ColumnFilter column_filter(Isa isa);

}  // namespace isodeck::search
