// Plays one game: deal, take a goal, refill to the size of the deal, and deal more when there is no
// goal. The game ends when there is neither a goal nor a card in the stock.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "subjects/games/split.hpp"
#include "subjects/games/table/kinds.hpp"
#include "subjects/games/table/stock.hpp"

namespace isodeck::games {

// Which goal is taken. Ties are broken at random.
enum class Policy {
  kRandom,
  kOldest,        // the one that has lain longest
  kLowestOrder,   // the fewest attributes vary
  kHighestOrder,  // the most attributes vary
  kKeepMost,      // leaves the most goals on the table
  kKeepFewest,
};

inline constexpr std::array<std::string_view, 6> kPolicyNames{
    "random", "oldest", "lowest-order", "highest-order", "keep-most", "keep-fewest"};

struct Game {
  Deck deck;
  Pattern goal;
  int deal = 12;
  int extra = 3;  // cards dealt when there is no goal
  Policy policy = Policy::kRandom;
  bool plain = false;  // ask the pattern about every subset of the table
};

// The usual deal and extra cards for the goal.
Game usual_game(Deck deck, const Pattern& goal);
// Throws InputError unless the deal and the extra cards fit the deck.
void require_playable(const Game& game);

// The players look at the table.
struct Look {
  static constexpr int kNoGoal = -1;

  int table = 0;
  int stock = 0;
  int kind = kNoGoal;  // of the goal that they take
};

struct GameRecord {
  // Larger last tables could take too long to split.
  static constexpr int kMaxLastTable = 24;

  std::vector<Look> looks;
  size_t first_goals = 0;  // in the first deal
  int last_table = 0;      // the cards on it when the stock runs out
  std::optional<bool> last_table_splits;
  int cards_left = 0;
};

class Player {
 public:
  Player(const Game& game, const Finder& finder, const PackedCards& cards, const Control& control);

  const GameRecord& play(Random& random);
  const std::vector<std::string>& kind_names() const { return kinds_.names(); }

 private:
  void note_last_table();
  size_t choose(Random& random) const {
    if (game_.policy == Policy::kRandom) return random.below(table_.goals().size());
    return game_.policy == Policy::kOldest ? 0 : choose_by_score(random);
  }
  size_t choose_by_score(Random& random) const;
  int64_t score(size_t goal) const;

  const Game& game_;
  const PackedCards& cards_;
  const Control& control_;
  int deck_size_;
  Stock stock_;
  Tableau table_;
  Kinds kinds_;
  TableSplitter splitter_;
  std::vector<bool> is_divisible_;  // into goals, by the number of cards
  GameRecord record_;
};

}  // namespace isodeck::games
