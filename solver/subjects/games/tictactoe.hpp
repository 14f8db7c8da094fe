// SET tic-tac-toe: two players take turns to take one of nine cards, and the first to own a Set
// wins. Solved by minimax over every position; a winner hurries and a loser delays.
#pragma once

#include <optional>
#include <vector>

#include "deck/deck.hpp"

namespace isodeck::games {

// The cards that each player owns, a bit for each place in the hand.
struct Position {
  unsigned mover = 0;
  unsigned waiter = 0;

  bool is_free(int card) const { return ((mover | waiter) >> card & 1) == 0; }
  Position after(int card) const { return {waiter, mover | 1U << card}; }
};

enum class Verdict { kLoss, kDraw, kWin };

struct Solution {
  Verdict verdict = Verdict::kDraw;  // for the player to move
  int cards = 0;                     // that the winner owns at the end
  std::optional<int> move;           // nothing when the game is over
};

class TicTacToe {
 public:
  static constexpr int kCards = 9;

  // Any nine cards of 3^D. Throws InputError for another number.
  explicit TicTacToe(Hand cards);

  const Hand& cards() const { return cards_; }
  Hand hand(unsigned owned) const;
  // A Set among the cards, or 0.
  unsigned set_among(unsigned owned) const;
  const Solution& solve(Position position);

  // Every game in which the first player follows `solve`, as the cards in the order taken.
  std::vector<std::vector<int>> strategy();
  // The ways to share out all the cards in turn that leave neither player a Set.
  int drawn_endings() const;

 private:
  void follow(Position position, std::vector<int>& moves, std::vector<std::vector<int>>& games);

  Hand cards_;
  std::vector<unsigned> sets_;
  std::vector<std::optional<Solution>> solutions_;
};

}  // namespace isodeck::games
