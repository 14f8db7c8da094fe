// The classes of magic SET squares, found as orbits with no use of their types.
//
// The wreath group can move any centre to the zero card, so its orbits on squares are those of that
// card's stabiliser on pairs of steps. These are flooded from three generators. The array's
// rotations and reflections commute with the group, so they join whole orbits.
#pragma once

#include "core/control.hpp"
#include "subjects/squares/square.hpp"

namespace isodeck::squares {

inline constexpr int kMaxClassAttributes = 8;

struct Classes {
  int wreath_orbits = 0;
  int triplet_kinds = 0;  // the different unsorted orders that occur
  int classes = 0;        // with rotations and reflections
  int types = 0;
  bool orbits_are_triplet_kinds = false;
  bool classes_are_types = false;
};

// Throws CheckFailed if an orbit's size contradicts the formula for its stabiliser.
Classes find_classes(Deck deck, Control& control);

}  // namespace isodeck::squares
