// Generalised Quarto: the K^M pieces of a deck on a board of side N in D dimensions.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "deck/deck.hpp"

namespace isodeck::quarto {

inline constexpr int kMaxPieces = 1 << 16;

struct Board {
  int side = 4;
  int dimensions = 2;

  mpz_class cells() const { return power(side, dimensions); }
  mpz_class lines() const { return (power(side + 2, dimensions) - cells()) / 2; }
  std::string name() const;
};

// Reads 4x4x4 or 4^3.
Board parse_board(std::string_view text);

struct Fit {
  Deck pieces;
  Board board;
};

// Every game with at least two attributes and two dimensions, smallest first. In the others no
// line can win.
std::vector<Fit> games_up_to(int64_t most_pieces);

// Cells are numbered row by row, so those of a line are evenly spaced.
struct Line {
  int start = 0;
  int step = 0;

  int cell(int index) const { return start + index * step; }
};

// Bit a stands for attribute a.
using Attributes = uint32_t;

// Pieces are numbered as in DenseDeck. Lines are made on demand, as a board of side 2 has billions.
class Game {
 public:
  // Throws InputError unless the pieces fill the board.
  Game(Deck pieces, Board board);

  Deck pieces() const { return pieces_; }
  Board board() const { return board_; }
  int side() const { return board_.side; }
  // The number of pieces, and of cells.
  int size() const { return size_; }
  std::string name() const;

  Digit digit(int piece, int attribute) const {
    return digits_[piece * pieces_.attributes + attribute];
  }
  // A trait is one value of one attribute.
  int traits() const { return pieces_.attributes * pieces_.values; }
  int trait(int piece, int attribute) const {
    return attribute * pieces_.values + digit(piece, attribute);
  }
  Attributes all_attributes() const { return (Attributes{1} << pieces_.attributes) - 1; }
  Attributes shared(int piece, int other) const;

  // False if too few pieces share a trait to fill a line.
  bool can_be_won() const { return size_ / pieces_.values >= board_.side; }
  // On a board of side 2 any two cells are a line, and at most K pieces differ in everything.
  bool must_be_won() const { return board_.side == 2 && pieces_.attributes > 1; }

  void for_each_line_through(int cell, const std::function<void(Line)>& visit) const;
  std::vector<Line> lines() const;

 private:
  Deck pieces_;
  Board board_;
  int size_ = 0;
  std::vector<Digit> digits_;
};

}  // namespace isodeck::quarto
