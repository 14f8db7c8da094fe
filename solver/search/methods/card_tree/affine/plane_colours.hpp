// Colour refinement of a hand's cards by the hyperplanes of an affine space. It is part of the
// canonical rule.
#pragma once

#include "search/methods/card_tree/affine/affine_tables.hpp"
#include "search/methods/card_tree/matcher.hpp"

namespace isodeck::search {

class PlaneColours {
 public:
  // What the vector code keeps from call to call.
  struct Scratch {
    std::vector<std::vector<uint64_t>> marks;  // of each card that has been met
    std::vector<const uint64_t*> marks_in_hand;
    std::vector<uint64_t> of_planes;
  };

  explicit PlaneColours(const AffineTables& tables) : tables_(tables) {}

  // Each hyperplane takes in the colours of its cards, and gives the result back to them. It takes
  // in its parallels too: without them, hands that only a projective map relates would look alike.
  void refine(std::span<const int> hand, Colours& colours);

 private:
  const AffineTables& tables_;
  Scratch scratch_;
};

}  // namespace isodeck::search
