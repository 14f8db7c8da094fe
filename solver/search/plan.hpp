// A problem, worked out into what a walk of the tree must do.
#pragma once

#include "deck/dense_deck.hpp"
#include "search/problem.hpp"

namespace isodeck::search {

// Counts a pattern's matches in each hand, or in each hand's complement.
struct CounterPlan {
  Pattern pattern;
  bool of_complement = false;
};

// The hands of the tree give the sizes up to half the deck, and their complements the rest.
struct Side {
  bool of_complement = false;
  int first_depth = 0;  // the depths at which this side has a size that was asked for
  int last_depth = -1;
  int by_counter = -1;              // an index into the counters, or -1
  std::vector<int> where_counters;  // one for each condition; -1 for the stabiliser

  bool wants(int depth) const { return first_depth <= depth && depth <= last_depth; }
};

struct Plan {
  explicit Plan(const Problem& problem_to_solve);

  Problem problem;
  DenseDeck deck;
  int words;      // in a mask of cards
  int depth = 0;  // of the leaves
  std::vector<Side> sides;
  std::vector<CounterPlan> counters;
  std::vector<int> orbit_leaders;  // of each card, if a counter follows complements

  // Only the subtrees at `split_depth` that belong to the shard are walked.
  Shard shard;
  int split_depth = 0;

  bool is_constrained() const { return !problem.avoid.empty(); }
  // Whether only some classes are kept, or kept by their matches. If not, kEveryClass says it all.
  bool is_selective() const {
    return problem.maximal || !problem.by.empty() || !problem.where.empty();
  }
  int size_at(const Side& side, int at_depth) const {
    return side.of_complement ? deck.size() - at_depth : at_depth;
  }
};

}  // namespace isodeck::search
