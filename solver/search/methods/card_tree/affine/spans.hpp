// The maps that move no card of a hand's span, which the affine group has very many of.
#pragma once

#include <vector>

#include "kernels/card_mask.hpp"
#include "symmetry/action.hpp"

namespace isodeck::search {

// Under the affine group the cards outside a hand's span are one orbit, and the tree adds only the
// least card of an orbit. So a hand of the tree spans the first p^k cards, and a `span` is that
// number. The cards p^k, p^(k+1), ... are the hand's *axes*: with its span they span the deck.
//
// Each symmetry of the hand is, in just one way, a symmetry that fixes the axes followed by an
// *idle* map, which fixes each card of the span. So only the first kind need be listed. Under any
// other group every hand is taken to span the deck, and only the identity is idle.
class Spans {
 public:
  explicit Spans(const Action& action);

  int of_empty_hand() const { return prime_ == 0 ? cards_ : 0; }
  // The span of a hand once it has this card too.
  int with(int span, int card) const { return card < span ? span : widened(span, card); }
  bool is_whole(int span) const { return span == cards_; }
  const mpz_class& idle_maps(int span) const;
  // Given a symmetry's images of the span, writes the others so that it fixes the axes.
  void fix_axes(int span, Lane* images);

 private:
  int widened(int span, int card) const;

  int cards_;
  int prime_ = 0;                // zero under any other group
  std::vector<mpz_class> idle_;  // from the whole deck down to the empty hand
  std::vector<int> shifted_;
};

}  // namespace isodeck::search
