// A hand of few cards, seen as its columns. Each attribute splits the cards by their values, and
// two lists of cards are isomorphic, card for card, exactly when their attributes of each K make
// the same multiset of partitions. So the symmetries of a hand are found among the orders of its
// own cards, and the size of the deck does not matter.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "deck/deck.hpp"

namespace isodeck::search {

class ColumnHand {
 public:
  static constexpr int kMostCards = 8;
  static constexpr int kMostAttributes = 16;

  // The positions of the cards, in some order.
  using Ordering = std::array<uint8_t, kMostCards>;
  // A number for each attribute.
  using Columns = std::array<int32_t, kMostAttributes>;

  explicit ColumnHand(Deck deck);

  // Sets the card at position n, and forgets the later ones. It is given by four bits for each
  // attribute, and a byte for its distance to each earlier card.
  void set_card(int n, uint64_t digits, uint64_t distances);
  int digit(int position, int attribute) const { return digits_[position][attribute]; }

  // A card's score is the sum of the weights of its distances to the others.
  int32_t weight(uint8_t distance) const { return weights_[distance]; }
  // One of the three bytes of each weight, from the distance 1 on.
  const uint8_t* weight_bytes(int byte) const { return weight_bytes_[byte].data(); }
  int32_t score(int size, int position) const { return scores_[size][position]; }

  // The columns of the first `size` cards in this order. Two columns are equal if their attributes
  // have the same K and split the cards alike.
  Columns columns(int size, const Ordering& ordering) const;

  // The orders in which the first `size` cards are isomorphic to themselves, card for card.
  void find_symmetries(int size, std::vector<Ordering>& symmetries) const;
  // If the last of these cards is canonical, the size of its orbit; otherwise 0. No card may have a
  // higher score.
  int canonical_orbit(int size) const;

 private:
  using Colours = std::array<uint64_t, kMostCards>;

  Colours colours(int size) const;
  // Equal for two orders exactly when their multisets of columns are.
  Columns form(int size, const Ordering& ordering) const;

  int attributes_;
  Columns kinds_{};  // for each attribute, the first that has as many values
  std::array<int32_t, kMostAttributes + 1> weights_{};
  alignas(16) std::array<std::array<uint8_t, kMostAttributes>, 3> weight_bytes_{};
  std::array<std::array<uint8_t, kMostAttributes>, kMostCards> digits_{};
  std::array<std::array<int32_t, kMostCards>, kMostCards> pair_weights_{};
  std::array<std::array<int32_t, kMostCards>, kMostCards + 1> scores_{};  // by number of cards
};

}  // namespace isodeck::search
