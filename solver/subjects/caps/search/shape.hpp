// What the attributes of a match can look like. Write a match's cards as the rows of a table: each
// attribute is a column, and the number of different values in it survives every wreath map.
#pragma once

#include <vector>

#include "deck/patterns/pattern.hpp"

namespace isodeck::caps {

// Entry v is the most columns of a match that hold exactly v different values.
std::vector<int> column_quotas(Deck deck, const Rule& rule);

// One match of a symbol or of like:HAND, to which all others are isomorphic. Empty for other rules.
Hand model_match(Deck deck, const Rule& rule);

// A hand that avoids the pattern because some attributes take too few values in it.
Hand free_box(Deck deck, const Pattern& pattern);

}  // namespace isodeck::caps
