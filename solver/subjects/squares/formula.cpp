#include "subjects/squares/formula.hpp"

#include <algorithm>
#include <map>

namespace isodeck::squares {
namespace {

// The maps that move only the attributes in which nothing varies.
mpz_class idle_maps(Deck deck, int order) {
  return power(2, deck.attributes - order) * factorial(deck.attributes - order);
}

}  // namespace

mpz_class count_squares(Deck deck) {
  const mpz_class cards = deck.size();
  return cards * (cards - 1) * (cards - 3);
}

mpz_class count_squares(Deck deck, int order) {
  if (order < 2) return 0;
  // Cards repeat when every varying attribute is constant along the same triplet.
  return deck.size() * binomial(deck.attributes, order) * (power(8, order) - 4 * power(2, order));
}

mpz_class count_squares(Deck deck, const Orders& orders) {
  const int order = square_order(orders);
  mpz_class squares = deck.size() * power(2, order);
  int unplaced = deck.attributes;
  for (const int triplet_order : orders) {
    squares *= binomial(unplaced, order - triplet_order);
    unplaced -= order - triplet_order;
  }
  return squares;
}

void for_each_kind(Deck deck, Grouping grouping,
                   const std::function<void(const Orders&, const mpz_class&)>& visit) {
  const auto visit_distribution = [&](Orders orders) {
    const mpz_class squares = count_squares(deck, orders);
    std::map<Orders, int> permutations;
    do {
      ++permutations[representative(orders, grouping)];
    } while (std::next_permutation(orders.begin(), orders.end()));
    for (const auto& [kind, times] : permutations) visit(kind, squares * times);
  };
  for (int k = 2; k <= deck.attributes; ++k) {
    for (int a = 1; a <= k; ++a) {
      for (int b = a; b <= k; ++b) {
        for (int c = std::max(b, 2 * k - a - b); a + b + 2 * c <= 3 * k; ++c) {
          visit_distribution({a, b, c, 3 * k - a - b - c});
        }
      }
    }
  }
}

mpz_class square_stabiliser(Deck deck, const Orders& orders) {
  const int order = square_order(orders);
  mpz_class maps = idle_maps(deck, order);
  for (const int triplet_order : orders) maps *= factorial(order - triplet_order);
  return maps;
}

mpz_class count_sets(Deck deck, int order) {
  return deck.size() * binomial(deck.attributes, order) * power(2, order) / 6;
}

mpz_class set_stabiliser(Deck deck, int order) {
  return 6 * idle_maps(deck, order) * factorial(order);
}

}  // namespace isodeck::squares
