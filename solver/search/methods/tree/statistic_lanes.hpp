// Follows a statistic down a path of the tree, with a lane for each card of the deck, so that a
// child's value takes a look-up or one pass over the lanes. Statistic::of is the plain twin.
#pragma once

#include <memory>

#include "deck/dense_deck.hpp"
#include "deck/statistics.hpp"

namespace isodeck::search {

class StatisticLanes {
 public:
  virtual ~StatisticLanes() = default;
  // The statistic of the first n cards that it has descended by and this one.
  virtual uint64_t with(size_t n, int card) = 0;
  // `card` joins the hand of n cards.
  virtual void descend(size_t n, int card) = 0;
};

// Null if the statistic has no lanes, or if they would be too large.
std::unique_ptr<StatisticLanes> statistic_lanes(const Statistic& statistic, const DenseDeck& deck,
                                                int most_cards);

}  // namespace isodeck::search
