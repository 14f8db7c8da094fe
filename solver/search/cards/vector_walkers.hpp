#pragma once

#include "search/cards/walker.hpp"

namespace isodeck::search {

// The tuned engine, on a vector instruction set that is available.
WalkerMaker vector_walker_maker(Deck deck, Group group, Isa isa);

}  // namespace isodeck::search
