// What every walker under the affine group reads.
#pragma once

#include "deck/affine_space.hpp"
#include "kernels/isa.hpp"
#include "search/methods/card_tree/scorers/tables.hpp"

namespace isodeck::search {

class AffineTables : public HyperplaneTables {
 public:
  AffineTables(Deck of_deck, Isa of_isa)
      : AffineTables(of_deck, prime_deck(of_deck)->values, DenseDeck(of_deck).size()) {
    isa = of_isa;
  }
  std::unique_ptr<TieBreaker> make_tie_breaker(const Action& action,
                                               const Control& control) const override;

  // The cards as vectors over the prime field.
  int add(int a, int b) const { return has_sums_ ? sums_[a][b] : add_digits(a, b); }
  int negate(int card) const { return negatives_[card]; }

  int prime;
  Isa isa = Isa::kScalar;  // for the tie breaker

 private:
  AffineTables(Deck of_deck, int of_prime, int cards);
  int add_digits(int a, int b) const;

  DenseDeck space_;
  AlignedRows<Digit> digits_;
  std::vector<int> negatives_;
  bool has_sums_;
  AlignedRows<uint16_t> sums_;
};

}  // namespace isodeck::search
