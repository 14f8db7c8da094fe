#include "search/methods/card_tree/affine/parallelogram_tables.hpp"

namespace isodeck::search {

ParallelogramTables::ParallelogramTables(Deck of_deck, Isa of_isa)
    : AffineTables(of_deck, of_isa),
      blocks(blocks_for(deck.size())),
      line_weight(prime == 3 ? kLineWeight : 0),
      direction_of(deck.size(), deck.size()),
      cells(deck.size(), deck.size()) {
  std::vector<int> numbers(deck.size());
  for (int step = 1, next = 1; step < deck.size(); ++step)
    numbers[step] = negate(step) < step ? numbers[negate(step)] : next++;
  for (int a = 0; a < deck.size(); ++a) {
    for (int y = 0; y < deck.size(); ++y) {
      const int direction = direction_of[a][y] = numbers[add(y, negate(a))];
      const uint32_t along = direction * blocks * kBlockCards + y;
      cells[a][y] = {along, prime == 2 ? along : static_cast<uint32_t>(sum_row(add(a, y)) + y)};
    }
  }
}

// If x, z and y are a line, the three conditions give a = x, z or y, of which a hand holds only x.
// So a line would count as one parallelogram, and these entries make up the difference.
AlignedRows<Lane> ParallelogramTables::first_corners() const {
  AlignedRows<Lane> corners(1, sum_row(deck.size()));
  for (int y = 0; prime == 3 && y < deck.size(); ++y)
    corners[0][thirds_of(y) + y] = kLineWeight - kCornerWeight;
  return corners;
}

}  // namespace isodeck::search
