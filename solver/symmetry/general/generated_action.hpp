// Any group on a deck that is small enough to list, known only by its generators.
#pragma once

#include "symmetry/action.hpp"

namespace isodeck {

ActionPtr generated_action(Deck deck, std::string name, const std::vector<Map>& generators);

}  // namespace isodeck
