// Magic SET squares counted in closed form, for any deck 3^D.
//
// In each attribute the steps (u, v) are one of nine pairs: zero, or one of two that leave the
// attribute constant along just one triplet. A square of order k with orders a_1..a_4 has k - a_i
// attributes constant along triplet i alone, so there are 3^D 2^k D! / ((D-k)! prod (k-a_i)!).
#pragma once

#include <functional>

#include "subjects/squares/square.hpp"

namespace isodeck::squares {

// The ways to lay out nine cards that form a square: the order of AGL(2, 3).
inline constexpr int kArrangements = 432;

mpz_class count_squares(Deck deck);
mpz_class count_squares(Deck deck, int order);
mpz_class count_squares(Deck deck, const Orders& orders);

// Visits each kind's representative and number of squares: by order, then distribution.
void for_each_kind(Deck deck, Grouping grouping,
                   const std::function<void(const Orders&, const mpz_class&)>& visit);

// The wreath maps that fix a square cell by cell.
mpz_class square_stabiliser(Deck deck, const Orders& orders);

mpz_class count_sets(Deck deck, int order);
mpz_class set_stabiliser(Deck deck, int order);

}  // namespace isodeck::squares
