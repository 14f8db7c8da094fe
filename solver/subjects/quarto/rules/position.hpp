// A position of any game, with moves that can be taken back.
#pragma once

#include <optional>
#include <vector>

#include "subjects/quarto/rules/game.hpp"

namespace isodeck::quarto {

// No piece, or no cell.
inline constexpr int kNone = -1;

// A turn: where the piece in hand goes, and which piece is handed over next.
struct Move {
  int cell = kNone;
  int piece = kNone;

  bool operator==(const Move&) const = default;
};

// The game must outlive the position.
class Position {
 public:
  explicit Position(const Game& game);

  const Game& game() const { return *game_; }
  // The piece on each cell, or kNone.
  const std::vector<int>& cells() const { return cells_; }
  bool is_empty(int cell) const { return cells_[cell] == kNone; }
  bool is_placed(int piece) const { return placed_[piece] != 0; }
  int empties() const { return game_->size() - static_cast<int>(history_.size()); }
  std::vector<int> empty_cells() const;
  std::vector<int> unplaced_pieces() const;

  // The first line that was won.
  const std::optional<Line>& won_line() const { return won_line_; }
  bool finished() const { return won_line_ || empties() == 0; }

  // The least cell on which the piece wins, or kNone.
  int winning_cell(int piece) const;
  // The unplaced pieces that win nowhere, or the first so many of them.
  std::vector<int> safe_pieces(size_t most = kMaxPieces) const;
  // True if the unplaced pieces can complete no line, so that the game will be drawn.
  bool is_dead() const;

  void place(int cell, int piece);
  void take_back();

 private:
  // What the pieces on a line have in common.
  struct LineState {
    Attributes shared = 0;
    int piece = kNone;  // any one of them
    int empties = 0;
    int empty_cell = kNone;  // any one
  };
  struct Placement {
    int cell = kNone;
    size_t earlier_threats = 0;
    bool won = false;
  };

  LineState state_of(Line line) const;
  bool can_complete(const LineState& line) const;

  const Game* game_;
  std::vector<int> cells_;
  std::vector<char> placed_;
  std::vector<int> stock_;  // the unplaced pieces with each trait
  // The lines that lacked one piece when they were noted. One counts while its cell is empty.
  std::vector<LineState> threats_;
  std::vector<Placement> history_;
  std::optional<Line> won_line_;
};

}  // namespace isodeck::quarto
