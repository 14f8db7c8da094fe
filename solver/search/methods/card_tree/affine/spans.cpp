#include "search/methods/card_tree/affine/spans.hpp"

#include "deck/affine_space.hpp"
#include "deck/dense_deck.hpp"

namespace isodeck::search {
namespace {

void flip_block(const Lane* __restrict from, int bits, Lane* __restrict to) {
  for (int i = 0; i < kGroupLanes; ++i) to[i] = static_cast<Lane>(from[i] ^ bits);
}

// As fix_axes. The decks over GF(2) are the largest, and there a sum is one XOR.
void fix_binary_axes(int span, int cards, Lane* images) {
  for (; span < cards; span *= 2) {
    const int step = span ^ images[0];
    for (int card = 0; span < kGroupLanes && card < span; ++card)
      images[span + card] = static_cast<Lane>(images[card] ^ step);
    for (int card = 0; card + kGroupLanes <= span; card += kGroupLanes)
      flip_block(images + card, step, images + span + card);
  }
}

}  // namespace

// An idle map may send each axis to any card outside the span of the hand and the earlier axes.
Spans::Spans(const Action& action) : cards_(DenseDeck(action.deck()).size()), idle_{1} {
  if (action.kind() != GroupKind::kAffine) return;
  prime_ = prime_deck(action.deck())->values;
  shifted_.resize(cards_);
  for (int span = cards_; span > 0;) {
    span /= prime_;
    idle_.emplace_back(idle_.back() * (cards_ - span));
  }
}

int Spans::widened(int span, int card) const {
  if (card != span) throw CheckFailed("a card of the tree is not the least of its orbit");
  return span == 0 ? 1 : span * prime_;
}

const mpz_class& Spans::idle_maps(int span) const {
  size_t missing = 0;
  for (int wider = cards_; wider > span; wider /= prime_) ++missing;
  return idle_[missing];
}

// An affine map g that fixes the card e takes x + e to g(x) + e - g(0).
void Spans::fix_axes(int span, Lane* images) {
  if (is_whole(span)) return;
  if (prime_ == 2) return fix_binary_axes(span, cards_, images);
  // Each card less g(0), a digit at a time.
  shifted_[0] = 0;
  for (int size = 1; size < cards_ / prime_; size *= prime_) {
    const int taken = images[0] / size % prime_;
    for (int digit = prime_ - 1; digit >= 0; --digit) {
      const int shift = (digit + prime_ - taken) % prime_ * size;
      for (int card = 0; card < size; ++card)
        shifted_[digit * size + card] = shifted_[card] + shift;
    }
  }
  for (; span < cards_; span *= prime_) {
    for (int start = 0; start < (prime_ - 1) * span; start += span) {
      for (int card = start; card < start + span; ++card)
        images[card + span] = static_cast<Lane>(shifted_[images[card] - start] + start + span);
    }
  }
}

}  // namespace isodeck::search
