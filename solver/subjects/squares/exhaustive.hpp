// Magic SET squares by exhaustion. Adding a card to every cell changes no order, so the searches
// try every pair of steps (u, v), and each pair stands for 3^D squares.
#pragma once

#include <functional>
#include <map>

#include "core/control.hpp"
#include "subjects/squares/square.hpp"

namespace isodeck::squares {

using OrderCounts = std::map<Orders, mpz_class>;

// Throws InputError past 3^12.
void require_exhaustible(Deck deck);

OrderCounts count_exhaustively(Deck deck, Control& control);
// The plain twin: builds the square of every three cards.
OrderCounts count_plainly(Deck deck);

// Throws CheckFailed unless the closed forms give the same counts, however they are grouped.
void check_against_formula(Deck deck, const OrderCounts& counts);

// Visits the squares, or those of one type, until `visit` returns false.
void for_each_square(Deck deck, const std::optional<Orders>& type, Control& control,
                     const std::function<bool(const Hand&)>& visit);

}  // namespace isodeck::squares
