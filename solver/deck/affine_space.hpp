// Decks as vector spaces over a prime field.
#pragma once

#include "algebra/linear.hpp"
#include "deck/deck.hpp"

namespace isodeck {

// The deck p^(eD) that reads each digit of K^D as e base-p digits, most significant first, so that
// both decks list their cards in the same order. Nothing unless K = p^e.
std::optional<Deck> prime_deck(Deck deck);

// A deck whose K is a prime power, as the affine space F_p^dimension. Each digit of a card becomes
// `degree` digits in base p, the most significant first, so cards and points sort alike.
struct AffineSpace {
  // Throws unless K is a prime power.
  explicit AffineSpace(Deck deck);
  AffineSpace(Deck deck, const AffineMap& map)
      : prime(map.prime), degree(map.dimension() / deck.attributes), dimension(map.dimension()) {}

  void to_point(std::span<const Digit> card, std::span<Digit> point) const;
  void to_card(std::span<const Digit> point, std::span<Digit> card) const;
  Matrix points(const Hand& hand) const;

  int prime = 2;
  size_t degree = 0;
  size_t dimension = 0;
};

}  // namespace isodeck
