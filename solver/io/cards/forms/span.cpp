// The linear code that some rows generate, or on pg:D,Q the subspace.
#include <algorithm>

#include "io/cards/forms/forms.hpp"

namespace isodeck::cards {
namespace {

void add_multiple(const FiniteField& field, Card& sum, Digit factor, const Card& row) {
  for (size_t i = 0; i < sum.size() && factor != 0; ++i)
    sum[i] = field.add(sum[i], field.multiply(factor, row[i]));
}

size_t pivot_of(const Card& row) {
  return std::ranges::find_if(row, [](Digit digit) { return digit != 0; }) - row.begin();
}

// The basis is in echelon form. The limits are checked as it grows, so that it stays small.
Hand basis_of(const ReadHand& hand, const FiniteField& field) {
  const size_t most = std::min(kMostHandCards, kMostHandDigits / hand.deck.attributes);
  const bool is_projective = hand.deck.kind() == DeckKind::kProjective;
  Hand basis;
  size_t size = is_projective ? 0 : 1;
  for (size_t i = 0; i < hand.cards.size(); ++i) {
    Card row = hand.cards[i];
    for (const Card& known : basis)
      add_multiple(field, row, field.negate(row[pivot_of(known)]), known);
    if (!field.normalise(row)) continue;
    basis.push_back(std::move(row));
    size = (size * field.size()) + (is_projective ? 1 : 0);
    if (size <= most) continue;
    refuse_input(hand.source, hand.lines[i],
                 "the span has a dimension of {} or more, but at most {} cards of {} are allowed",
                 basis.size(), most, hand.deck.name());
  }
  std::ranges::sort(basis);
  return basis;
}

}  // namespace

void take_span(ReadHand& hand) {
  const FiniteField* field = field_of(hand.deck);
  if (field == nullptr) {
    throw InputError(
        "--span is not allowed on the deck {}: it needs K^D with a prime power K, ag:D,Q or pg:D,Q",
        hand.deck.name());
  }
  if (hand.may_be_binary) {
    refuse_input(
        hand.source, hand.lines[0],
        "the rows could span a binary code or a ternary one: give --deck 2^{0} or --deck 3^{0}",
        hand.deck.attributes);
  }
  const Hand basis = basis_of(hand, *field);
  const bool is_projective = hand.deck.kind() == DeckKind::kProjective;
  // Each row starts before those that came earlier, so its sums with them start with its own 1.
  Hand vectors{Card(hand.deck.attributes)};
  Hand points;
  for (const Card& row : basis) {
    const size_t known = vectors.size();
    const int factors = is_projective && &row == &basis.back() ? 2 : field->size();
    for (int factor = 1; factor < factors; ++factor) {
      for (size_t i = 0; i < known; ++i) {
        Card sum = vectors[i];
        add_multiple(*field, sum, factor, row);
        if (is_projective && factor == 1) points.push_back(sum);
        vectors.push_back(std::move(sum));
      }
    }
  }
  hand.cards = std::move(is_projective ? points : vectors);
  std::ranges::sort(hand.cards);
  hand.lines.assign(hand.cards.size(), 0);
}

}  // namespace isodeck::cards
