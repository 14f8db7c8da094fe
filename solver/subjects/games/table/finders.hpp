// The ways to find the goals that new cards make. The shared MatchFinder serves any goal. Three
// finders are tuned to a table of a dozen cards whose places are known:
//
//   set, K = 3   each card on the table names the third, which is looked for
//   quad         each pair on the table names the fourth
//   small goals  the table is translated so that the new card is card 0, and subsets are looked up
//
// On the usual deals the shared finder takes 13, 22 and 3 times as long as these.
#pragma once

#include <memory>

#include "core/control.hpp"
#include "deck/dense_deck.hpp"
#include "deck/patterns/pattern.hpp"
#include "subjects/games/table/tableau.hpp"

namespace isodeck::games {

// Throws InputError if the deck has more than kMaxGameCards.
DenseDeck game_deck(Deck deck);

// Whether the goal is the Set of three cards, on a deck that has a table of thirds.
bool has_thirds(const DenseDeck& dense, const Pattern& goal);

bool has_tuned_finder(const DenseDeck& dense, const Pattern& goal);

// The quickest finder, or with `plain` the one that asks the pattern. A finder throws Stopped when
// the control, which must outlive it, stops.
std::unique_ptr<Finder> make_finder(const DenseDeck& dense, const Pattern& goal, bool plain,
                                    const Control& control);

// For cards of any deck, numbered by their places in `cards`.
std::unique_ptr<Finder> make_general_finder(Hand cards, const Pattern& goal, bool plain,
                                            const Control& control);

}  // namespace isodeck::games
