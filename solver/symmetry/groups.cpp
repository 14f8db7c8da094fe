#include "deck/group.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace isodeck {

std::string_view group_name(Group group) { return group == Group::kWreath ? "wreath" : "affine"; }

Group parse_group(std::string_view text) {
  for (const Group group : {Group::kWreath, Group::kAffine}) {
    if (text == group_name(group)) return group;
  }
  throw InputError("the group {} is not allowed: use wreath or affine", in_quotes(text));
}

void require_group(Deck deck, Group group) {
  if (group == Group::kAffine && !prime_deck(deck)) {
    throw InputError(
        "the deck {} has no affine group: K must be a prime power (2, 3, 4, 5, 7, ...)",
        deck.name());
  }
}

mpz_class group_order(Deck deck, Group group) {
  require_group(deck, group);
  if (group == Group::kWreath) {
    return power(factorial(deck.values), deck.attributes) * factorial(deck.attributes);
  }
  const int prime = prime_deck(deck)->values;
  const mpz_class cards = deck.size();
  mpz_class order = cards;
  for (mpz_class span = 1; span < cards; span *= prime) order *= cards - span;
  return order;
}

}  // namespace isodeck
