// Why two hands are not isomorphic.
#pragma once

#include <string>

#include "core/effort.hpp"
#include "deck/deck.hpp"
#include "deck/group.hpp"

namespace isodeck {

// The simplest invariant on which the hands differ, in words; empty if they agree on all of them.
std::string simple_difference(Deck deck, Group group, const Hand& first, const Hand& second,
                              Effort effort = {});

}  // namespace isodeck
