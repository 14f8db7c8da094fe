// Finds the cards that would have the highest score in a hand of columns. Each card is the sum of a
// part from each of two lists, so the parts of one list can fill the lanes of a vector.
#pragma once

#include <span>

#include "kernels/isa.hpp"
#include "search/methods/card_tree/columns/column_hand.hpp"

namespace isodeck::search {

// A card's digits in some of the attributes. The parts of a card add up to it.
struct ColumnPart {
  uint64_t digits = 0;  // these two as ColumnHand takes them
  uint64_t distances = 0;
  uint32_t card = 0;
  uint32_t orbit = 1;  // how many parts it stands for

  ColumnPart operator+(const ColumnPart& other) const {
    return {digits + other.digits, distances + other.distances, card + other.card,
            orbit * other.orbit};
  }
};

// The places of a card's two parts, which are below 2^15, and whether a card of the hand is level
// with it.
struct HighestCard {
  uint32_t bits;

  static HighestCard of(uint32_t first, uint32_t second, bool is_tied) {
    return {first << 16 | second << 1 | (is_tied ? 1 : 0)};
  }
  size_t first() const { return bits >> 16; }
  size_t second() const { return (bits & 0xffff) >> 1; }
  bool is_tied() const { return (bits & 1) != 0; }
};

// Lists the sums that none of the hand's n cards would outscore, in any order, and returns how many
// they are. `highest` has room for every sum and kSpareHighestCards more.
inline constexpr int kSpareHighestCards = 16;
size_t find_highest_cards(Isa isa, const ColumnHand& hand, int n,
                          std::span<const ColumnPart> firsts, std::span<const ColumnPart> seconds,
                          HighestCard* highest);

}  // namespace isodeck::search
