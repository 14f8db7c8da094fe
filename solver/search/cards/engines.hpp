// The walkers of the card tree, for the table of rules.
#pragma once

#include "search/cards/walker.hpp"

namespace isodeck::search {

WalkerMaker tuned_wreath_walkers(const Action& action, Isa isa);
WalkerMaker tuned_affine_walkers(const Action& action, Isa isa);
WalkerMaker plain_wreath_walkers(const Action& action, Isa isa);
WalkerMaker plain_affine_walkers(const Action& action, Isa isa);
WalkerMaker plain_general_walkers(const Action& action, Isa isa);

// The first two, on a vector instruction set that is available.
WalkerMaker vector_wreath_walkers(Deck deck, Isa isa);
WalkerMaker vector_affine_walkers(Deck deck, Isa isa);

}  // namespace isodeck::search
