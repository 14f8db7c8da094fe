// What all the walkers of a run read, for each kind of scorer. A group fills in one of these.
#pragma once

#include <memory>
#include <variant>

#include "core/aligned_rows.hpp"
#include "kernels/scalar_kernels.hpp"
#include "search/methods/card_tree/tie_breaker.hpp"

namespace isodeck::search {

struct ScorerTables {
  explicit ScorerTables(Deck of_deck) : deck(of_deck) {}
  virtual ~ScorerTables() = default;
  // By default this is the tie breaker that suits any group.
  virtual std::unique_ptr<TieBreaker> make_tie_breaker(const Action& action,
                                                       const Control& control) const;

  DenseDeck deck;
};

struct PairTables : ScorerTables {
  explicit PairTables(Deck of_deck)
      : ScorerTables(of_deck),
        blocks(blocks_for(deck.size())),
        weights(deck.size(), blocks * kBlockCards) {}

  std::unique_ptr<TieBreaker> make_tie_breaker(const Action& action,
                                               const Control& control) const override;

  int blocks;
  AlignedRows<Lane> weights;  // of each pair of cards; the group keeps them
};

struct HyperplaneTables : ScorerTables {
  HyperplaneTables(Deck of_deck, int planes_of_card, int all_planes);

  int directions;  // the hyperplanes through a card
  int planes;
  // If not zero, so many hyperplanes are parallel, and each card lists its own in one order of
  // directions.
  int parallels = 0;
  AlignedRows<uint16_t> planes_of;  // each card; a whole block may be read past the last
  // What a hyperplane adds to the score of a card in it, by the hand's cards in it.
  std::vector<Lane> values;
};

// A projective plane, whose last points are the cards.
struct SecantTables : ScorerTables {
  SecantTables(Deck of_deck, int order);
  static constexpr size_t stride_of(size_t words) {
    return (words + kUnitedWords - 1) / kUnitedWords * kUnitedWords;
  }
  // For each other card, the line through both.
  const uint16_t* lines_through(int card) const { return lines_[card]; }

  int points;  // as many as there are lines
  int first_card;
  size_t stride;                // the words of a mask of points, with its padding
  AlignedRows<Word> points_of;  // each line

 private:
  AlignedRows<uint16_t> lines_;
};

class ParallelogramTables;

using AnyTables =
    std::variant<std::shared_ptr<const PairTables>, std::shared_ptr<const HyperplaneTables>,
                 std::shared_ptr<const SecantTables>, std::shared_ptr<const ParallelogramTables>>;

}  // namespace isodeck::search
