// Counts, for each card, the masks of closing cards that hold it.
#pragma once

#include "deck/patterns/closing_cards.hpp"
#include "kernels/isa.hpp"

namespace isodeck::search {

// Sums the masks of `added` with each of fewer than 256 cards of `pool`, for a motif of three
// cards. `sums` gets a byte for each bit of the masks.
void sum_triples(Isa isa, ClosingCards& closing, std::span<const int> pool, int added, size_t words,
                 uint8_t* sums);

}  // namespace isodeck::search
