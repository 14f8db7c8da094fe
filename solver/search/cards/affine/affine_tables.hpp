// What every walker under the affine group reads.
#pragma once

#include "core/aligned_rows.hpp"
#include "deck/affine_space.hpp"
#include "deck/dense_deck.hpp"
#include "kernels/card_mask.hpp"

namespace isodeck::search {

class AffineTables {
 public:
  explicit AffineTables(Deck of_deck);

  // The cards as vectors over the prime field.
  int add(int a, int b) const { return has_sums_ ? sums_[a][b] : add_digits(a, b); }
  int negate(int card) const { return negatives_[card]; }

  DenseDeck deck;
  int prime;
  int directions;  // each has `prime` parallel hyperplanes, and a card lies in one of them
  int planes;
  AlignedRows<uint16_t> planes_of;  // each card
  // What a hyperplane adds to the score of a card in it, by the hand's cards in it.
  std::vector<Lane> values;

 private:
  int add_digits(int a, int b) const;

  DenseDeck space_;
  AlignedRows<Digit> digits_;
  std::vector<int> negatives_;
  bool has_sums_;
  AlignedRows<uint16_t> sums_;
};

}  // namespace isodeck::search
