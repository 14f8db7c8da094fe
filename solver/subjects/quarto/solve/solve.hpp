// The value of a position, and a best move.
#pragma once

#include <cstdint>
#include <optional>

#include "core/control.hpp"
#include "subjects/quarto/rules/position.hpp"

namespace isodeck::quarto {

enum class Value : int8_t { kLoss = -1, kDraw = 0, kWin = 1 };

constexpr Value opposite(Value value) { return static_cast<Value>(-static_cast<int>(value)); }
const char* value_name(Value value);

struct SolveParams {
  // The piece that the player to act must place; with kNone they only hand one over.
  int piece = kNone;
  uint64_t memory_bytes = uint64_t{1} << 30;  // the most that the transposition table may take
};

struct Solution {
  std::optional<Value> value;  // for the player to act; nothing if the search was stopped
  // With a value, a best move that does not depend on the threads or the memory. Without one, a
  // legal move that does not lose within `depth` placements after it.
  Move move;
  int depth = 0;
};

// Throws InputError if the game is over.
void require_unfinished(const Position& position);

Solution solve(const Position& position, const SolveParams& params, Control& control);

// Solves the position if that takes no more than `seconds`, and otherwise looks ahead as far as
// the time allows.
Solution choose_move(const Position& position, const SolveParams& params, double seconds,
                     Control& control);

}  // namespace isodeck::quarto
