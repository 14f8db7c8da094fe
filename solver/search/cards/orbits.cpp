#include "search/cards/orbits.hpp"

#include <algorithm>

#include "symmetry/least_image.hpp"

namespace isodeck::search {

std::vector<int> orbit_of(const DenseDeck& deck, const Stabiliser& symmetries, int card) {
  std::vector<int> orbit{card};
  for (size_t next = 0; next < orbit.size(); ++next) {
    const Card digits = deck.card(orbit[next]);
    for (const Map& map : symmetries.generators) {
      const int image = deck.index(map.apply(digits));
      if (std::find(orbit.begin(), orbit.end(), image) == orbit.end()) orbit.push_back(image);
    }
  }
  return orbit;
}

int first_in_least_image(const DenseDeck& deck, Group group, std::span<const int> hand,
                         std::span<const int> candidates, const Control& control) {
  const Map map = least_image(deck.deck(), group, deck.hand(hand), {&control}).map;
  return *std::min_element(candidates.begin(), candidates.end(), [&](int a, int b) {
    return map.apply(deck.card(a)) < map.apply(deck.card(b));
  });
}

}  // namespace isodeck::search
