// The least image of a hand: the lexicographically least sorted list of cards in its class.
#pragma once

#include "core/effort.hpp"
#include "symmetry/map.hpp"

namespace isodeck {

struct LeastImage {
  Hand hand;  // sorted
  Map map;    // carries the given hand onto it
};

// Thread-safe. The cards may come in any order, and must be distinct.
LeastImage least_image(Deck deck, Group group, const Hand& hand, Effort effort = {});

// The same, reusing the storage of `result`: for a caller with millions of hands.
void find_least_image(Deck deck, Group group, const Hand& hand, Effort effort, LeastImage& result);

}  // namespace isodeck
