// Quad squares (arXiv 2308.07455): 16 different cards of 2^bits in a 4 by 4 grid, in which certain
// sets of four cells hold quads.
//
// The affine group keeps quads, so the search visits one square of each class. The first cell is
// zero, and each later one either lies in the span of those before it or is the next unit vector.
// A class whose cards span r dimensions has N (N-1) (N-2) (N-4) ... (N-2^(r-1)) squares in a deck
// of N cards, so one search serves every deck.
#pragma once

#include <cstdint>
#include <vector>

#include "deck/deck.hpp"

namespace isodeck::squares {

enum class QuadKind {
  kSemimagic,  // rows and columns
  kMagic,      // and the two main diagonals
  kStrong,     // any four cells whose rows XOR to 0 and whose columns do too
};

// The deck has 2^bits cards. Throws InputError unless K is a power of two.
int deck_bits(Deck deck);

// Item r is the number of affine classes whose cards span r dimensions.
using QuadClasses = std::vector<uint64_t>;
QuadClasses find_quad_classes(QuadKind kind);

mpz_class count_quad_squares(const QuadClasses& classes, int bits);
// The plain twin, for 16 cards: tries every card in every cell but the first.
mpz_class count_quad_squares_plainly(QuadKind kind);

}  // namespace isodeck::squares
