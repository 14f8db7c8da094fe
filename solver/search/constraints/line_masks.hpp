// Closes the cards that are in line with two cards of a hand. All the pairs on a line share one
// mask, so the masks stay in the processor's cache, where a mask for each pair would not.
#pragma once

#include "deck/patterns/closing_cards.hpp"

namespace isodeck::search {

// For one thread. A line is made when one of its pairs is first met.
class LineMasks {
 public:
  // Whether the pattern is three points of a line, and the deck is small enough for a table of
  // its pairs.
  static bool suits(const DenseDeck& deck, const Pattern& avoid);

  explicit LineMasks(int cards);

  // Takes out of `open` the lines from `card` to each card of the pool, with those cards
  // themselves. Throws Stopped.
  void close(ClosingCards& closing, std::span<const int> pool, int card, Word* __restrict open);

 private:
  uint32_t add_line(ClosingCards& closing, int card, int other);

  size_t words_;  // in a mask of the deck
  size_t stride_;
  AlignedRows<uint32_t> starts_;  // of the mask for each pair, or 0 if that is not made yet
  std::vector<Word> masks_;
};

}  // namespace isodeck::search
