// The constraints that follow from bounds on a pattern's matches.
//
// A ceiling holds at every size, since a card takes no match away. A floor falls with the size:
// one card can bring only so many matches, so a hand that is too far short cannot catch up before
// it has its last card. Removing a card loses no more than that many either, so every subset of a
// hand above these floors is above them too.
#pragma once

#include "search/constraints/constraint.hpp"

namespace isodeck::search {

struct MatchBounds {
  Pattern pattern;
  uint64_t floor = 0;
  uint64_t ceiling = UINT64_MAX;
};

// The most matches that one card can bring to a hand of so many.
mpz_class most_gain(const Pattern& pattern, int held);

// The greatest value that the condition allows; nothing if it sets no ceiling.
std::optional<mpz_class> most_allowed(const Condition& condition);
// One for each pattern in the conditions, in their order.
std::vector<MatchBounds> match_bounds(const Problem& problem);
// The pattern closer:R, if the condition demands a least distance of R or more; otherwise empty.
Pattern too_close(const Condition& condition, Deck deck);

// `floors` is by the number of cards; a hand with more than it covers has none.
ConstraintPtr bounded_matches(const Problem& problem, const Pattern& pattern, uint64_t ceiling,
                              std::vector<uint64_t> floors = {});
// The ConstraintMaker for conditions on patterns and on the least distance.
std::vector<ConstraintPtr> match_constraints(const Problem& problem);

}  // namespace isodeck::search
