// The symmetries of a hand, and maps between hands. A hand's cards may come in any order, and must
// be distinct. Everything here is thread-safe.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <optional>
#include <vector>

#include "algebra/permutation_group.hpp"
#include "core/effort.hpp"
#include "symmetry/map.hpp"

namespace isodeck {

struct Stabiliser {
  mpz_class order = 1;
  std::vector<Map> generators;
};

Stabiliser stabiliser(Deck deck, Group group, const Hand& hand, Effort effort = {});

// Aut(H): the permutations of the hand's cards that its stabiliser induces.
struct Automorphisms {
  mpz_class order = 1;
  std::vector<Permutation> generators;  // of positions in the hand
};

Automorphisms automorphisms(Deck deck, Group group, const Hand& hand, const Stabiliser& stabiliser);

// A map that sends isomorphic hands to one and the same hand. It is quicker than the least image on
// large hands, but depends on nauty's version: compare its results, and never store them.
Map canonical_labelling(Deck deck, Group group, const Hand& hand, Effort effort = {});

// A map that carries `from` onto `onto`, already checked; nothing if they are not isomorphic.
std::optional<Map> isomorphism(Deck deck, Group group, const Hand& from, const Hand& onto,
                               Effort effort = {});

}  // namespace isodeck
