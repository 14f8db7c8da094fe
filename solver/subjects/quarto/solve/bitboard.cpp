#include "subjects/quarto/solve/bitboard.hpp"

namespace isodeck::quarto {

bool fits_bitboards(const Game& game) {
  return game.can_be_won() && game.size() <= kMaskBits && game.traits() <= kMostTraits &&
         game.board().lines() <= kMostLines;
}

Bitboards::Bitboards(const Game& game) : stock(size_t{1} << game.size()) {
  const std::vector<Line> lines = game.lines();
  for (size_t line = 0; line < lines.size(); ++line) {
    for (int i = 0; i < game.side(); ++i) {
      lines_through[lines[line].cell(i)][line] = 0xff;
      cells_on[line][lines[line].cell(i)] = 0xff;
    }
    start.traits[line] = (1 << game.traits()) - 1;
    start.gaps[line] = game.side();
  }
  start.empty = start.unplaced = stock.size() - 1;
  for (int piece = 0; piece < game.size(); ++piece) {
    for (int a = 0; a < game.pieces().attributes; ++a)
      traits_of[piece] |= 1 << game.trait(piece, a);
  }
  for (unsigned byte = 0; byte < lacking.size(); ++byte) {
    bit_counts[byte] = std::popcount(byte);
    for (int piece = 0; piece < game.size(); ++piece) {
      if ((traits_of[piece] & byte) == 0) lacking[byte] |= 1 << piece;
    }
  }
  for (unsigned pieces = 1; pieces < stock.size(); ++pieces) {
    const uint32_t others = stock[pieces & (pieces - 1)];
    const uint32_t own = traits_of[std::countr_zero(pieces)] * 0x01010101U;
    stock[pieces] = others | ((others << 8 | 0xff) & own);
  }
}

State Bitboards::state_of(const Position& position) const {
  State state = start;
  for (int cell = 0; cell < position.game().size(); ++cell) {
    if (!position.is_empty(cell)) state = Placements(*this, state, position.cells()[cell]).at(cell);
  }
  return state;
}

Mask Bitboards::distinct_pieces(const State& state, Mask pieces) const {
  const uint8_t live = union_of(state.traits);
  if (live == start.traits[0]) return pieces;
  std::array<uint64_t, 4> seen{};
  Mask distinct = 0;
  for (unsigned rest = pieces; rest != 0; rest &= rest - 1) {
    const uint8_t traits = traits_of[std::countr_zero(rest)] & live;
    const uint64_t bit = uint64_t{1} << traits % 64;
    if ((seen[traits / 64] & bit) == 0) distinct |= rest & -rest;
    seen[traits / 64] |= bit;
  }
  return distinct;
}

}  // namespace isodeck::quarto
