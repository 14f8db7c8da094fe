// Tries every class of small hands as the goal of a game, on the same random deals.
#pragma once

#include <string>
#include <vector>

#include "core/control.hpp"
#include "deck/deck.hpp"
#include "subjects/games/simulation/intervals.hpp"

namespace isodeck::games {

struct RankingParams {
  Deck deck;
  int cards = 4;  // in a goal
  int deal = 16;
  uint64_t deals = 0;
  double aim = 0;  // the ideal chance that a deal holds a goal, strictly between 0 and 1
};

struct RankedGoal {
  std::string symbol;
  Hand example;     // the least image
  mpz_class hands;  // in the class
  mpq_class mean;   // matches in a deal, exactly
  Estimate chance;  // of at least one
};

// Best first: by how near the odds of a match are to the aim's, as a ratio, then by the lower mean.
std::vector<RankedGoal> rank_goals(const RankingParams& params, Control& control);

// Among `deal` cards, of a goal of `cards` cards that has `matches` in the deck.
mpq_class mean_matches(Deck deck, int deal, int cards, const mpz_class& matches);

}  // namespace isodeck::games
