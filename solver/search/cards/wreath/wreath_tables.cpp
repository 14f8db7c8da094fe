#include "search/cards/wreath/wreath_tables.hpp"

#include <algorithm>
#include <array>

#include "kernels/scalar_kernels.hpp"

namespace isodeck::search {
namespace {

// Part of the canonical rule. A weight grows with the square of how far its distance is from the
// usual one, which puts a card with an unusual neighbourhood on top and so makes ties rare. The
// irregular part keeps different neighbourhoods from adding up alike.
std::vector<Lane> weights_by_distance(Deck deck) {
  constexpr std::array kIrregular{110, 15, 70, 132, 33, 1, 94, 57, 123, 8, 41, 79};
  constexpr int kRegularRange = kWeightLimit - 134;
  const auto oddness = [&](int64_t distance) {
    const int64_t offset =
        deck.values * (4 * distance + 1) - 4 * deck.attributes * (deck.values - 1);
    return offset * offset;
  };
  const int64_t most = std::max(oddness(1), oddness(deck.attributes));
  std::vector<Lane> weights{0};
  for (int d = 1; d <= deck.attributes; ++d) {
    weights.push_back(static_cast<Lane>(kRegularRange * oddness(d) / most + kIrregular.at(d - 1)));
  }
  return weights;
}

}  // namespace

WreathTables::WreathTables(Deck of_deck)
    : deck(of_deck),
      blocks(blocks_for(deck.size())),
      weights(deck.size(), blocks * kBlockCards),
      digits(deck.size(), of_deck.attributes) {
  const std::vector<Lane> by_distance = weights_by_distance(of_deck);
  for (int card = 0; card < deck.size(); ++card) {
    // The distances to all cards, built up an attribute at a time from the last.
    Lane* row = weights[card];
    for (int a = of_deck.attributes - 1; a >= 0; --a) {
      digits[card][a] = deck.digit(card, a);
      const int place = deck.place(a);
      for (int value = of_deck.values - 1; value >= 0; --value) {
        const int differs = value != digits[card][a];
        for (int i = 0; i < place; ++i)
          row[value * place + i] = static_cast<Lane>(row[i] + differs);
      }
    }
    for (int other = 0; other < deck.size(); ++other) row[other] = by_distance[row[other]];
  }
}

}  // namespace isodeck::search
