// The two groups of symmetries of a deck.
#pragma once

#include <optional>
#include <string_view>

#include "deck/affine_space.hpp"

namespace isodeck {

enum class Group {
  kWreath,  // S_K wr S_D
  kAffine,  // AGL(eD, p) for K = p^e
};

std::string_view group_name(Group group);
Group parse_group(std::string_view text);

// Throws InputError if the deck has no such group.
void require_group(Deck deck, Group group);

mpz_class group_order(Deck deck, Group group);

}  // namespace isodeck
