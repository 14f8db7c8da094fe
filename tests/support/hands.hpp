// Random hands and maps, for tests and benchmarks.
#pragma once

#include <algorithm>
#include <set>

#include "core/random.hpp"
#include "symmetry/general/generated_action.hpp"
#include "symmetry/groups.hpp"

namespace isodeck::testing {

inline Hand sorted(Hand hand) {
  std::sort(hand.begin(), hand.end());
  return hand;
}

// Distinct cards in random order.
inline Hand random_hand(Deck deck, size_t cards, Random& random) {
  std::set<Card> seen;
  Hand hand;
  for (Card card(deck.attributes); hand.size() < cards;) {
    for (Digit& digit : card) digit = random.below(deck.values);
    if (seen.insert(card).second) hand.push_back(card);
  }
  return hand;
}

inline Map random_map(Deck deck, std::string_view group, Random& random) {
  if (group == "wreath") {
    WreathMap map = WreathMap::identity(deck);
    random.shuffle(map.source);
    for (int j = 0; j < deck.attributes; ++j) {
      std::span<Digit> values = map.values[j];
      random.shuffle(values);
    }
    return {deck, map};
  }
  AffineMap map = AffineMap::identity(prime_deck(deck)->values, prime_deck(deck)->attributes);
  do {
    for (size_t i = 0; i < map.dimension(); ++i) {
      map.shift[i] = random.below(map.prime);
      for (Digit& entry : map.matrix[i]) entry = random.below(map.prime);
    }
  } while (!try_inverse(map));
  return {deck, map};
}

// The group of a few random wreath maps that fix the first value of the first attribute, so it is
// not transitive.
inline ActionPtr random_subgroup(Deck deck, int generators, Random& random) {
  std::vector<Map> maps;
  while (std::ssize(maps) < generators) {
    const Map map = random_map(deck, "wreath", random);
    if (map.wreath().source[0] == 0 && map.wreath().values[0][0] == 0) maps.push_back(map);
  }
  return generated_action(deck, "subgroup", maps);
}

// An isomorphic hand, with its cards in another order.
inline Hand scrambled(Deck deck, std::string_view group, const Hand& hand, Random& random) {
  Hand image = random_map(deck, group, random).apply(hand);
  random.shuffle(image);
  return image;
}

}  // namespace isodeck::testing
