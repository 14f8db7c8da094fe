// Orbits of cards, as nauty and the least image give them. Both engines settle their hardest cases
// with these.
#pragma once

#include <span>
#include <vector>

#include "deck/dense_deck.hpp"
#include "symmetry/stabiliser.hpp"

namespace isodeck::search {

// For each card of the deck, the least card of its orbit under maps given as rows of images.
template <class Maps>
std::vector<int> orbit_leaders(const Maps& generators, int cards) {
  std::vector<int> leaders(cards, -1);
  std::vector<int> reached;
  for (int leader = 0; leader < cards; ++leader) {
    if (leaders[leader] >= 0) continue;
    leaders[leader] = leader;
    for (reached.assign(1, leader); !reached.empty();) {
      const int card = reached.back();
      reached.pop_back();
      for (const auto& images : generators) {
        if (leaders[images[card]] >= 0) continue;
        leaders[images[card]] = leader;
        reached.push_back(images[card]);
      }
    }
  }
  return leaders;
}

// The orbit of one card, which comes first.
std::vector<int> orbit_of(const DenseDeck& deck, const Stabiliser& symmetries, int card);

// The candidate that comes first in the hand's least image. Which card that is may depend on the
// map that was found, but its orbit does not; nor does it depend on nauty's version.
int first_in_least_image(const DenseDeck& deck, Group group, std::span<const int> hand,
                         std::span<const int> candidates, const Control& control);

}  // namespace isodeck::search
