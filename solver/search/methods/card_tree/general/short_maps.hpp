// Most symmetries of a hand move few cards, as a swap of two twin vertices does in a graph. Trying
// such maps is far quicker than a search of the group.
#pragma once

#include "search/methods/card_tree/tie_breaker.hpp"

namespace isodeck::search {

// The maps are the conjugates of the generator that moves the fewest cards. If it has too many
// conjugates, there are no maps. For one thread.
class ShortMaps {
 public:
  explicit ShortMaps(const Action& action);

  // Finds the rivals that products of these maps take the hand's last card to, using only maps
  // that keep the hand. `orbit` describes that part of the card's orbit.
  void reach(std::span<const int> hand, std::span<const int> rivals, bool wants_symmetries,
             NewOrbit& orbit);

 private:
  enum State : uint8_t { kAbsent, kHeld, kSought = 3 };  // the lowest bit says that a card is held
  struct Move {
    int image;
    const Lane* map;
  };

  size_t row_;
  std::vector<Lane> images_;              // a row for each map
  std::vector<std::vector<Move>> moves_;  // of each card
  std::vector<State> states_;
  std::vector<int> reached_;
};

}  // namespace isodeck::search
