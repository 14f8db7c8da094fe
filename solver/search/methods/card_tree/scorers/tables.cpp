#include "search/methods/card_tree/scorers/tables.hpp"

#include <limits>

#include "kernels/scalar_kernels.hpp"
#include "search/methods/card_tree/general/image_tie_breaker.hpp"

namespace isodeck::search {

std::unique_ptr<TieBreaker> ScorerTables::make_tie_breaker(const Action& action,
                                                           const Control& control) const {
  return image_tie_breaker(action, control);
}

std::unique_ptr<TieBreaker> PairTables::make_tie_breaker(const Action& action,
                                                         const Control& control) const {
  return image_tie_breaker(action, control, this);
}

HyperplaneTables::HyperplaneTables(Deck of_deck, int planes_of_card, int all_planes)
    : ScorerTables(of_deck),
      directions(planes_of_card),
      planes(all_planes),
      planes_of(deck.size() + kBlockCards / directions + 1, directions) {
  // Part of the canonical rule. The bound lets the difference of two scores fit in a lane.
  Random random(1);
  const int bound = std::numeric_limits<Lane>::max() / directions;
  for (int count = 0; count <= deck.size() + 1; ++count)
    values.push_back(static_cast<Lane>(random.below(bound + 1)));
}

SecantTables::SecantTables(Deck of_deck, int order)
    : ScorerTables(of_deck),
      points(order * order + order + 1),
      first_card(points - deck.size()),
      stride(stride_of(words_for(points))),
      points_of(points, stride),
      lines_(deck.size(), deck.size()) {
  const Geometry geometry(of_deck);
  const Hand all = DenseDeck(geometry.closure).all_cards();
  for (int line = 0; line < points; ++line) {
    std::vector<int> cards;
    for (int point = 0; point < points; ++point) {
      if (geometry.field.dot(all[line], all[point]) != 0) continue;
      add_card(points_of[line], point);
      if (point >= first_card) cards.push_back(point - first_card);
    }
    for (const int a : cards) {
      for (const int b : cards) lines_[a][b] = line;
    }
  }
}

}  // namespace isodeck::search
