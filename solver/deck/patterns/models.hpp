// One match from each wreath class of small matches.
#pragma once

#include "deck/patterns/pattern.hpp"

namespace isodeck {

// For a wreath-invariant pattern, and a size of 2 or 3. A class may come more than once.
std::vector<Hand> small_models(Deck deck, const Pattern& pattern, int size);

}  // namespace isodeck
