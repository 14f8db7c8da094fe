// Write a hand's cards as the rows of a table. Wreath maps rename the values within each column and
// reorder the columns. That leaves two kinds of column for two cards and five for three, and every
// class is some multiset of those.
#include "deck/patterns/models.hpp"

#include <algorithm>
#include <array>

namespace isodeck {

std::vector<Hand> small_models(Deck deck, const Pattern& pattern, int size) {
  static constexpr std::array<std::array<Digit, 3>, 5> kColumns{
      {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 2}}};
  const int last_kind = size == 2 ? 1 : (deck.values == 2 ? 3 : 4);
  std::vector<Hand> models;
  Hand hand(size, Card(deck.attributes));
  for (std::vector<int> kinds(deck.attributes);;) {
    for (int row = 0; row < size; ++row) {
      for (int a = 0; a < deck.attributes; ++a) hand[row][a] = kColumns[kinds[a]][row];
    }
    if (!repeated_card(hand) && pattern.matches(hand)) models.push_back(hand);
    const auto finished = std::ranges::find(kinds, last_kind);
    if (finished == kinds.begin()) return models;
    std::fill(finished - 1, kinds.end(), finished[-1] + 1);
  }
}

}  // namespace isodeck
