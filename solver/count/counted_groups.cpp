#include "count/counted_groups.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "count/affine_index.hpp"
#include "count/partitions.hpp"
#include "count/wreath_index.hpp"
#include "deck/affine_space.hpp"

namespace isodeck::count {
namespace {

// From the number of conjugacy classes. Many of them share a type when K is small.
double wreath_types(Deck deck, int64_t /*longest*/) {
  const double value_maps = partition_numbers(deck.values).back();
  std::vector<double> classes(deck.attributes + 1);
  classes[0] = 1;
  for (int d = 1; d <= deck.attributes; ++d) {
    for (int length = 1; length <= d; ++length) {
      for (int used = length; used <= d; used += length) {
        classes[d] += value_maps * length * classes[d - used] / d;
      }
    }
  }
  return std::pow(classes.back(), deck.values <= 4 ? 0.7 : 0.97);
}

// From the multisets of blocks, each known by its size and the order of its polynomial.
double affine_types(Deck deck, int64_t longest) {
  constexpr int64_t kOrdersWorthListing = 1 << 14;
  std::vector<double> shapes(deck.attributes + 1, 1);
  auto families =
      irreducibles_by_order(deck.values, deck.attributes, std::min(longest, kOrdersWorthListing));
  families.push_back({1, 1});
  for (const Irreducibles& family : families) {
    for (int step = family.degree; step <= deck.attributes; step += family.degree) {
      for (int d = step; d <= deck.attributes; ++d) shapes[d] += shapes[d - step];
    }
  }
  return std::pow(shapes.back(), 0.95);
}

// n cards show at most n values of an attribute.
Deck reduced_wreath_deck(Deck deck, int64_t n) {
  return {static_cast<int>(std::clamp<int64_t>(n, 1, deck.values)), deck.attributes};
}

// n cards span at most n - 1 dimensions.
Deck reduced_affine_deck(Deck deck, int64_t n) {
  const AffineSpace space(deck);
  return {space.prime, static_cast<int>(std::clamp<int64_t>(n - 1, 0, space.dimension))};
}

constexpr std::array kCountedGroups{
    CountedGroup{"wreath", true, reduced_wreath_deck, wreath_indices, wreath_types, 0},
    CountedGroup{"affine", false, reduced_affine_deck, affine_indices, affine_types, 5e-9}};

}  // namespace

const CountedGroup* find_counted_group(std::string_view name) {
  const auto* const found = std::ranges::find(kCountedGroups, name, &CountedGroup::name);
  return found == kCountedGroups.end() ? nullptr : found;
}

}  // namespace isodeck::count
