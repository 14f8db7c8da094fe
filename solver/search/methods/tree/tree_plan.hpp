// A problem, worked out into what a walk of a tree must do.
#pragma once

#include <vector>

#include "core/integer.hpp"
#include "search/constraints/match_counter.hpp"
#include "search/run/stage.hpp"

namespace isodeck::search {

// Past this, the tables of the tuned trees would not stay in the cache.
inline constexpr int kMaxTunedCards = 4096;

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
  // For each measure of the problem, an index into the counters; -1 if it needs none.
  std::vector<int> by_counters;
  std::vector<int> where_counters;

  bool wants(int depth) const { return first_depth <= depth && depth <= last_depth; }
};

struct TreePlan {
  // Throws InputError if the problem is past the limits of a tree.
  explicit TreePlan(Problem problem_to_solve);

  Problem problem;
  // The tree's own cards, which under a restriction are its units, and their group.
  DenseDeck deck;
  const Action& action;
  int words;        // in a mask of those
  int depth = 0;    // of the leaves
  DenseDeck cards;  // of the problem
  int given = 0;    // the cards that every hand holds
  int max_n = 0;
  std::vector<Side> sides;
  std::vector<CounterPlan> counters;
  Packing packing;      // of the values of `by`
  ComplementPool pool;  // if a counter follows complements
  // With symmetries, for each number of cards that a hand has room for, the units that fit.
  std::vector<std::vector<Word>> fitting_units;
  // Only the subtrees at `split_depth` that belong to the shard are walked.
  Shard shard;
  int split_depth = 0;

  bool is_constrained() const { return problem.is_constrained(); }
  bool keeps_only_some() const {
    return problem.maximal || !problem.where.empty() || !problem.meet.empty() ||
           problem.is_symmetric();
  }
  // Whether only some classes are kept, or kept by their measures. If not, kEveryClass says it all.
  bool is_selective() const { return keeps_only_some() || !problem.by.empty(); }
  // Whether a statistic, and not a number of matches, is split by or asked about.
  bool has_statistic() const;
  // Every shard walks the top of the tree, but only the first counts it.
  int first_tallied() const { return shard.index == 0 ? 0 : split_depth; }
  bool is_in_shard(std::span<const int> hand, int card) const {
    return std::ssize(hand) + 1 != split_depth || shard.owns(hand, card);
  }
  // The size of the side's hands at a depth. The problem must not have --symmetry.
  int size_at(const Side& side, int at_depth) const {
    return given + (side.of_complement ? deck.size() - at_depth : at_depth);
  }
  // The units that may join these, and one more, without passing max_n.
  const Word* units_that_fit(std::span<const int> units, int last) const;
};

}  // namespace isodeck::search
