// The constraint of --meet.
//
// A ceiling holds of every subset of an answer. A floor falls with the size: each card that is
// still to come gives a block at most one card, and all the blocks of a family together at most as
// many as lie on one card. Removing a card loses no more than that, so every subset of a hand that
// can still catch up can do so too.
#pragma once

#include "search/constraints/closer.hpp"
#include "search/constraints/constraint.hpp"

namespace isodeck::search {

// How many cards of a hand each block has. For one thread. It is cheapest if the hands come in the
// order of a walk.
class BlockCounts {
 public:
  // The bounds must outlive it.
  BlockCounts(const std::vector<Meet>& meets, int cards);

  void follow(std::span<const int> hand);
  bool is_overfull() const { return overfull_ > 0; }
  // This follows the hand too.
  bool are_met_by(std::span<const int> hand);
  // Whether one of the card's blocks has no room for it.
  bool is_crowded(int card) const { return full_blocks_[card] > 0; }
  // Whether the hand could meet every floor with so many more cards.
  bool can_catch_up(int more) const;
  // Takes out of `open` each card after which it could not, with one card fewer.
  void close_laggards(int more, Word* open) const;

 private:
  struct Family {
    const Meet* meet;
    std::vector<int> held;  // by block
    int64_t lack = 0;       // of all the blocks together
    int64_t most_gain = 0;
  };

  void change(int card, int by);

  std::vector<Family> families_;
  std::vector<int> full_blocks_;  // by card
  int overfull_ = 0;
  std::vector<int> followed_;
};

// For a problem that has some blocks.
ConstraintPtr block_constraint(const Problem& problem);

// Tells whether the pattern, the ceilings and --within let no card join a hand. For one thread.
class Maximality {
 public:
  // The problem must outlive it.
  explicit Maximality(const Problem& problem);
  bool holds_for(std::span<const int> cards);

 private:
  const Problem& problem_;
  const DenseDeck deck_;
  const Control unstoppable_;  // its callers have half tallied the hand
  Closer closer_;
  BlockCounts counts_;
};

}  // namespace isodeck::search
