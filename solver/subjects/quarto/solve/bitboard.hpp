// A small game in two vector registers. The future of a position depends only on its empty cells,
// its unplaced pieces, and the traits that each line can still win by; so that is all a State
// holds, and boards that differ in any other way are one state. The vectors are the compilers'
// portable 16-byte ones, which every x86-64 and AArch64 processor has.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "subjects/quarto/rules/position.hpp"
#include "subjects/quarto/rules/symmetries.hpp"

namespace isodeck::quarto {

inline constexpr int kMostLines = 10;
inline constexpr int kMostTraits = 8;

// True of the square boards up to 4x4, unless there is only one attribute.
bool fits_bitboards(const Game& game);

// A byte for each line, or for each cell.
using Bytes = uint8_t __attribute__((vector_size(16)));
using Words = uint64_t __attribute__((vector_size(16)));

inline Bytes splat(uint8_t byte) { return Bytes{} + byte; }
inline Bytes where_equal(Bytes bytes, uint8_t value) {
  return std::bit_cast<Bytes>(bytes == value);
}

inline uint64_t fold_words(Bytes bytes) {
  const auto words = std::bit_cast<Words>(bytes);
  return words[0] | words[1];
}

inline uint8_t union_of(Bytes bytes) {
  uint64_t all = fold_words(bytes);
  all |= all >> 32;
  all |= all >> 16;
  return all | all >> 8;
}

inline int count_bits(Bytes bytes) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  auto words = std::bit_cast<Words>(bytes);
  words -= words >> 1 & 0x55 * kOnes;
  words = (words & 0x33 * kOnes) + (words >> 2 & 0x33 * kOnes);
  const uint64_t sum = words[0] + words[1];
  return ((sum & 0xf * kOnes) + (sum >> 4 & 0xf * kOnes)) * kOnes >> 56;
}

struct State {
  Bytes traits;  // of each line: shared by its pieces, and by enough unplaced ones to fill it
  Bytes gaps;    // of each line: its empty cells
  Mask empty;
  Mask unplaced;

  bool is_dead() const { return fold_words(traits) == 0; }
};

// The tables of one game.
struct Bitboards {
  explicit Bitboards(const Game& game);

  State state_of(const Position& position) const;

  Mask safe_pieces(const State& state) const {
    return state.unplaced & lacking[union_of(state.traits & where_equal(state.gaps, 1))];
  }
  // A table, as the baseline x86-64 has no instruction for it.
  int count(Mask mask) const { return bit_counts[mask & 0xff] + bit_counts[mask >> 8]; }
  // Drops each piece that differs from an earlier one only in traits that no line can win by.
  Mask distinct_pieces(const State& state, Mask pieces) const;

  std::array<Bytes, kMaskBits> lines_through{};  // 0xff for each line through a cell
  std::array<Bytes, kMostLines> cells_on{};      // 0xff for each cell on a line
  std::array<uint8_t, kMaskBits> traits_of{};
  std::array<Mask, 256> lacking{};  // the pieces with none of these traits
  std::array<uint8_t, 256> bit_counts{};
  // For each set of pieces, byte i holds the traits that more than i of them have.
  std::vector<uint32_t> stock;
  State start{};
};

// The states that placing one piece leads to, with the work that the cells share done once.
class Placements {
 public:
  Placements(const Bitboards& boards, const State& state, int piece)
      : boards_(boards),
        gaps_(state.gaps),
        empty_(state.empty),
        unplaced_(state.unplaced & ~(1 << piece)) {
    const uint32_t stock = boards.stock[unplaced_];
    const Bytes one = where_equal(gaps_, 1);
    const Bytes two = where_equal(gaps_, 2);
    const Bytes three = where_equal(gaps_, 3);
    const Bytes four = where_equal(gaps_, 4);
    const Bytes for_one = splat(stock);
    const Bytes for_two = splat(stock >> 8);
    const Bytes for_three = splat(stock >> 16);
    missed_ = state.traits & ((one & for_one) | (two & for_two) | (three & for_three) |
                              (four & splat(stock >> 24)));
    joined_ = state.traits & splat(boards.traits_of[piece]) &
              ((two & for_one) | (three & for_two) | (four & for_three));
  }

  State at(int cell) const {
    const Bytes through = boards_.lines_through[cell];
    return {(joined_ & through) | (missed_ & ~through), gaps_ + through,  // 0xff is -1
            static_cast<Mask>(empty_ & ~(1 << cell)), unplaced_};
  }

 private:
  const Bitboards& boards_;
  Bytes gaps_;
  Bytes joined_;  // each line's traits if the piece goes on it
  Bytes missed_;  // and if it goes elsewhere
  Mask empty_;
  Mask unplaced_;
};

// Counts the opponent's turns (a cell, then a safe piece) after each piece that might be handed
// over.
class ReplyCounter {
 public:
  ReplyCounter(const Bitboards& boards, const State& state) : boards_(boards), state_(state) {
    const Bytes lacking_one = state.traits & where_equal(state.gaps, 1);
    const Bytes lacking_two = state.traits & where_equal(state.gaps, 2);
    for (int line = 0; line < kMostLines; ++line) {
      standing_ |= splat(lacking_one[line]) & ~boards.cells_on[line];
      arising_ |= splat(lacking_two[line]) & boards.cells_on[line];
    }
  }

  int after(int piece) const {
    const auto winning = std::bit_cast<std::array<uint8_t, kMaskBits>>(
        standing_ | (arising_ & splat(boards_.traits_of[piece])));
    const Mask others = state_.unplaced & ~(1 << piece);
    int replies = 0;
    for (unsigned cells = state_.empty; cells != 0; cells &= cells - 1) {
      replies += boards_.count(others & boards_.lacking[winning[std::countr_zero(cells)]]);
    }
    return replies;
  }

 private:
  const Bitboards& boards_;
  const State& state_;
  // For each cell, the traits that win once it is filled: whatever the piece, and if it has them.
  Bytes standing_{};
  Bytes arising_{};
};

}  // namespace isodeck::quarto
