// The one list of the groups that --group names.
#pragma once

#include "symmetry/action.hpp"

namespace isodeck {

struct NamedGroup {
  std::string name;
  // Throws InputError if the deck has no such group.
  std::function<ActionPtr(Deck)> action;
};

// A program may add to it before it first lists the commands.
std::vector<NamedGroup>& named_groups();

// Throws InputError for an unknown name, or a deck that has no such group.
ActionPtr make_action(Deck deck, std::string_view name);
// S_K wr S_D, which every deck has.
ActionPtr wreath_action(Deck deck);
// AGL(eD, p), for K = p^e.
ActionPtr affine_action(Deck deck);

// The affine group if it preserves the pattern, since it leaves far fewer classes; else wreath.
ActionPtr quickest_action(Deck deck, const Pattern& pattern);
// The group that a map's form belongs to; for a bare permutation, the one that it generates.
ActionPtr action_of(const Map& map);

}  // namespace isodeck
