// The group of a claim, as a chain of stabilisers (Sims, 1970; Knuth, Combinatorica 11, 1991).
#pragma once

#include <numeric>

#include "deck.hpp"

namespace checker {

inline Numbers identity(int size) {
  Numbers map(size);
  std::iota(map.begin(), map.end(), 0);
  return map;
}

inline bool is_permutation(const Numbers& map) {
  std::vector<bool> is_met(map.size());
  for (const int card : map) is_met[within(card, 0, std::ssize(map) - 1)] = true;
  return std::ranges::count(is_met, false) == 0;
}

// The image of each card in turn. If `cards` is a map too, this is their product.
inline Numbers after(const Numbers& map, Numbers cards) {
  for (int& card : cards) card = map[card];
  return cards;
}

inline Numbers sorted(Numbers cards) {
  std::ranges::sort(cards);
  return cards;
}

// For each card, the least in its orbit.
inline Numbers orbit_leaders(const std::vector<Numbers>& maps, int size) {
  Numbers leaders(size, -1);
  for (int first = 0; first < size; ++first) {
    for (Numbers waiting{first}; !waiting.empty();) {
      const int card = waiting.back();
      waiting.pop_back();
      if (leaders[card] >= 0) continue;
      leaders[card] = first;
      for (const Numbers& map : maps) waiting.push_back(map[card]);
    }
  }
  return leaders;
}

// The deck p^d whose cards have the same numbers as those of K^D.
inline Deck prime_deck(const Deck& deck) {
  const int prime = least_factor(deck.size());
  int dimension = 0;
  int size = 1;
  for (; size < deck.size(); size *= prime) ++dimension;
  expect(deck.is_full() && size == deck.size(), "the deck has no affine group");
  return {std::to_string(prime) + "^" + std::to_string(dimension), size};
}

inline std::vector<Numbers> named_generators(const Deck& deck, const std::string& name) {
  if (name == "affine") return named_generators(prime_deck(deck), "linear");
  std::vector<Numbers> maps;
  const auto add = [&](const auto& change) {
    Numbers& map = maps.emplace_back();
    for (Numbers digits : deck.cards) {
      change(digits);
      expect(deck.numbers.contains(digits), "the deck has no such group");
      map.push_back(deck.numbers.at(digits));
    }
  };
  if (name == "wreath" || name == "attributes") {
    expect(deck.kind != Deck::kProjective, "the deck has no such group");
    for (int i = 0; i < deck.length(); ++i) {
      const int radix = deck.radices[i];
      const auto alike = std::ranges::find(deck.radices, radix) - deck.radices.begin();
      add([&](Numbers& x) { std::swap(x[i], x[alike]); });
      if (name == "attributes" || radix == 1) continue;
      add([&](Numbers& x) { x[i] = (x[i] + 1) % radix; });
      add([&](Numbers& x) { x[i] = x[i] < 2 ? 1 - x[i] : x[i]; });
    }
    return maps;
  }
  expect(name == "linear" || name == "collineations", "the group is unknown");
  const Field field = deck.field();
  if (deck.kind != Deck::kProjective) add([&](Numbers& x) { x[0] = field.add(x[0], 1); });
  for (int a = 2; a < field.size; ++a) add([&](Numbers& x) { x[0] = field.times[a][x[0]]; });
  for (int i = 1; i < deck.length(); ++i) {
    add([&](Numbers& x) { x[i] = field.add(x[i], x[0]); });
    add([&](Numbers& x) { std::swap(x[i], x[0]); });
  }
  if (name == "linear") return maps;
  add([&](Numbers& x) {
    const Numbers factors = x;
    for (int power = 1; power < field.prime; ++power) {
      for (int i = 0; i < deck.length(); ++i) x[i] = field.times[x[i]][factors[i]];
    }
  });
  return maps;
}

class Group {
 public:
  // The elements that fix the base's earlier cards. By card, it has one that sends `card` there.
  struct Level {
    int card;
    std::vector<Numbers> generators, onto, back;
  };

  Group(const std::vector<Numbers>& generators, const Numbers& base, int size)
      : identity_(identity(size)) {
    expect(base.size() <= 256, "this checker takes a base of at most 256 cards");
    for (const int card : base) {
      Level& level = levels.emplace_back(Level{within(card, 0, size - 1), {}, {}, {}});
      level.onto.resize(size);
      level.onto[card] = identity_;
      level.back = level.onto;
    }
    for (const Numbers& generator : generators) absorb(0, generator);
  }

  // Replaces the cards by their images under the element that sends the base to `images`.
  void apply(Numbers& images, Numbers& cards) const {
    expect(images.size() == levels.size(), "a map needs an image for each card of the base");
    for (const int card : images) within(card, 0, std::ssize(identity_) - 1);
    for (size_t i = 0; i < levels.size(); ++i) {
      const Numbers& back = levels[i].back[images[i]];
      require(!back.empty(), "the group has no such map");
      for (size_t j = i + 1; j < levels.size(); ++j) images[j] = back[images[j]];
    }
    for (size_t i = levels.size(); i-- > 0;) {
      const Numbers& onto = levels[i].onto[images[i]];
      for (int& card : cards) card = onto[card];
    }
  }

  std::vector<Level> levels;

 private:
  bool contains(size_t depth, Numbers map) const {
    for (; depth < levels.size(); ++depth) {
      const Numbers& back = levels[depth].back[map[levels[depth].card]];
      if (back.empty()) return false;
      map = after(back, std::move(map));
    }
    return map == identity_;
  }

  // By Schreier's lemma, the products that meet a known image generate the next level.
  void absorb(size_t depth, const Numbers& generator) {
    if (contains(depth, generator)) return;
    require(depth < levels.size(), "some map besides the identity fixes the whole base");
    Level& level = levels[depth];
    std::vector<std::pair<int, size_t>> waiting;  // an image, and a generator to apply to it
    for (const int card : identity_) {
      if (!level.onto[card].empty()) waiting.emplace_back(card, level.generators.size());
    }
    level.generators.push_back(generator);
    for (size_t i = 0; i < waiting.size(); ++i) {
      const Numbers map = after(level.generators[waiting[i].second], level.onto[waiting[i].first]);
      const int image = map[level.card];
      if (!level.onto[image].empty()) {
        absorb(depth + 1, after(level.back[image], map));
        continue;
      }
      expect((stored_ += map.size()) <= 1 << 26, "the group's chain passes 2^26 numbers");
      level.onto[image] = level.back[image] = map;
      for (const int card : identity_) level.back[image][map[card]] = card;
      for (size_t j = 0; j < level.generators.size(); ++j) waiting.emplace_back(image, j);
    }
  }

  Numbers identity_;
  size_t stored_ = 0;
};

}  // namespace checker
