#include "symmetry/map.hpp"
#include "core/error.hpp"
#include "deck/dense_deck.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace isodeck {
namespace {

template <class Item>
bool same_items(std::vector<Item> first, std::vector<Item> second) {
  std::sort(first.begin(), first.end());
  std::sort(second.begin(), second.end());
  return first == second;
}

// Over GF(2) cards add as their numbers XOR, so each column of the matrix doubles the known images.
Permutation binary_permutation(const AffineMap& map) {
  const size_t dimension = map.dimension();
  Permutation images(size_t{1} << dimension);
  images[0] = static_cast<int>(digits_value(map.shift, 2));
  for (size_t done = 1, column = dimension; column-- > 0; done *= 2) {
    int step = 0;
    for (size_t i = 0; i < dimension; ++i) step = 2 * step + map.matrix[i][column];
    for (size_t card = 0; card < done; ++card) images[done + card] = images[card] ^ step;
  }
  return images;
}

// Over any prime, each digit that changes from one card to the next adds its column to the image.
Permutation affine_permutation(const AffineMap& map, int cards) {
  Permutation images(cards);
  Vector card(map.dimension());
  Vector image = map.shift;
  for (int& number : images) {
    number = static_cast<int>(digits_value(image, map.prime));
    next_digits(card, map.prime);
    for (size_t column = card.size(); column-- > 0;) {
      for (size_t i = 0; i < image.size(); ++i) {
        const unsigned sum = image[i] + map.matrix[i][column];
        image[i] = static_cast<Digit>(std::min(sum, sum - map.prime));
      }
      if (card[column] != 0) break;
    }
  }
  return images;
}

// Each attribute adds its own term to a card's image, so the images are built up from the last.
Permutation wreath_permutation(const WreathMap& map, const DenseDeck& dense) {
  const std::vector<int> targets = inverse(map.source);
  Permutation images(dense.size());
  for (int a = dense.deck().attributes - 1; a >= 0; --a) {
    const int place = dense.place(a);
    for (int value = dense.deck().values_of(a) - 1; value >= 0; --value) {
      const int term = map.values[targets[a]][value] * dense.place(targets[a]);
      for (int i = 0; i < place; ++i) images[value * place + i] = images[i] + term;
    }
  }
  return images;
}

}  // namespace

void require_permutable(Deck deck) {
  if (deck.size() <= kMostPermutedCards) return;
  throw InputError(
      "the deck {} is too large for a map that moves its cards one by one: at most {} cards are "
      "allowed",
      deck.name(), kMostPermutedCards);
}

WreathMap WreathMap::identity(Deck deck) {
  WreathMap map{std::vector<int>(deck.attributes), Matrix(deck.attributes, deck.values)};
  std::iota(map.source.begin(), map.source.end(), 0);
  for (int j = 0; j < deck.attributes; ++j) {
    std::iota(map.values[j].begin(), map.values[j].end(), Digit{0});
  }
  return map;
}

WreathMap compose(const WreathMap& outer, const WreathMap& inner) {
  WreathMap product = outer;
  for (size_t j = 0; j < outer.source.size(); ++j) {
    const int middle = outer.source[j];
    product.source[j] = inner.source[middle];
    for (size_t v = 0; v < outer.values.columns(); ++v) {
      product.values[j][v] = outer.values[j][inner.values[middle][v]];
    }
  }
  return product;
}

WreathMap inverse(const WreathMap& map) {
  WreathMap result = map;
  for (size_t j = 0; j < map.source.size(); ++j) {
    const int a = map.source[j];
    result.source[a] = static_cast<int>(j);
    for (size_t v = 0; v < map.values.columns(); ++v) {
      result.values[a][map.values[j][v]] = static_cast<Digit>(v);
    }
  }
  return result;
}

Map Map::identity() const {
  if (is_wreath()) return {deck_, WreathMap::identity(deck_)};
  if (is_affine()) return {deck_, AffineMap::identity(affine().prime, affine().dimension())};
  return {deck_, identity_permutation(std::get<Permutation>(form_).size())};
}

WreathMap& Map::reuse_as_wreath(Deck deck) {
  if (!is_wreath() || deck_ != deck || wreath().source.empty()) {
    *this = {deck, WreathMap::identity(deck)};
  }
  return std::get<WreathMap>(form_);
}

void Map::apply(std::span<const Digit> card, std::span<Digit> image) const {
  if (is_wreath()) {
    wreath().apply(card, image);
  } else if (!is_affine()) {
    deck_.spell(std::get<Permutation>(form_)[deck_.number_of(card)], image);
  } else if (affine().prime == deck_.values) {
    affine().apply(card, image);
  } else {
    const AffineSpace space(deck_, affine());
    thread_local Vector scratch;
    scratch.resize(2 * space.dimension);
    const std::span<Digit> point = std::span(scratch).first(space.dimension);
    const std::span<Digit> moved = std::span(scratch).last(space.dimension);
    space.to_point(card, point);
    affine().apply(point, moved);
    space.to_card(moved, image);
  }
}

Card Map::apply(const Card& card) const {
  Card image(card.size());
  apply(card, image);
  return image;
}

Hand Map::apply(const Hand& hand) const {
  Hand image;
  image.reserve(hand.size());
  for (const Card& card : hand) image.push_back(apply(card));
  return image;
}

Permutation Map::deck_permutation() const {
  if (const auto* images = std::get_if<Permutation>(&form_)) return *images;
  const DenseDeck dense(deck_);
  if (is_affine() && deck_.is_full()) {
    return affine().prime == 2 ? binary_permutation(affine())
                               : affine_permutation(affine(), dense.size());
  }
  if (is_wreath() && deck_.has_every_string()) return wreath_permutation(wreath(), dense);
  Permutation permutation(dense.size());
  Card card(deck_.attributes);
  Card image(deck_.attributes);
  for (int number = 0; number < dense.size(); ++number) {
    if (!deck_.is_full()) dense.spell(number, card);
    apply(card, image);
    permutation[number] = dense.index(image);
    next_digits(card, deck_.values);
  }
  return permutation;
}

Map compose(const Map& outer, const Map& inner) {
  if (outer.is_wreath()) return {outer.deck(), compose(outer.wreath(), inner.wreath())};
  if (outer.is_affine()) return {outer.deck(), compose(outer.affine(), inner.affine())};
  Permutation product = inner.deck_permutation();
  follow_with(product, outer.deck_permutation());
  return {outer.deck(), std::move(product)};
}

Map inverse(const Map& map) {
  if (map.is_wreath()) return {map.deck(), inverse(map.wreath())};
  if (map.is_affine()) return {map.deck(), inverse(map.affine())};
  return {map.deck(), inverse(map.deck_permutation())};
}

bool carries(const Map& map, const Hand& from, const Hand& onto) {
  const Deck deck = map.deck();
  if (from.size() != onto.size()) return false;
  if (std::bit_width<unsigned>(deck.values - 1) * deck.attributes > 64) {
    return same_items(map.apply(from), onto);
  }
  // Cards that fit in a word are quicker to compare as numbers.
  std::vector<size_t> images(from.size());
  std::vector<size_t> targets(from.size());
  Card image(deck.attributes);
  for (size_t i = 0; i < from.size(); ++i) {
    map.apply(from[i], image);
    images[i] = digits_value(image, deck.values);
    targets[i] = digits_value(onto[i], deck.values);
  }
  return same_items(std::move(images), std::move(targets));
}

}  // namespace isodeck
