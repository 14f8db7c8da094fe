// Finds the largest hands that avoid a pattern without listing the smaller ones.
#pragma once

#include "core/control.hpp"
#include "symmetry/action.hpp"

namespace isodeck::caps {

inline constexpr int kMostBoundedCards = 128;
inline constexpr int kMostBoundedValues = 5;

// The deck must be within those limits, and a match must have two or three cards.
bool can_branch_and_bound(Deck deck, const Pattern& pattern);

// The action must preserve the pattern. Calls `visit` with hands of at least `least` cards that
// never get smaller. They include at least one of every class of the largest size. Throws Stopped.
void branch_and_bound(const Action& action, const Pattern& pattern, int least,
                      const std::function<void(const Hand&)>& visit, Control& control);

}  // namespace isodeck::caps
