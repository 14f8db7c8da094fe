#include "subjects/games/simulation/simulate.hpp"

#include "kernels/deal_lanes.hpp"
#include "subjects/games/simulation/blocks.hpp"
#include "subjects/games/table/finders.hpp"

namespace isodeck::games {
namespace {

// The sizes of the blocks are part of what a seed means.
constexpr uint64_t kDealsInBlock = 4096;

// Slow games come in small blocks, so that threads can share them and a stop loses few.
uint64_t games_in_block(const DenseDeck& dense, const Pattern& goal) {
  constexpr int kMostQuickGames = 256;
  constexpr int kMostSlowGames = 4;
  constexpr int kCardsOfShortGame = 128;  // Blocks shrink in proportion on a larger deck.
  const int most = has_tuned_finder(dense, goal) ? kMostQuickGames : kMostSlowGames;
  return std::clamp(most * kCardsOfShortGame / dense.size(), 1, most);
}

Chance deal_for_sets(int deck_size, int deal, Random random, uint64_t deals) {
  DealLanes lanes(deck_size, deal);
  std::vector<DealLanes::Noise> noise(deal);
  Chance without;
  while (without.trials < deals) {
    for (DealLanes::Noise& bits : noise) {
      bits = std::bit_cast<DealLanes::Noise>(
          std::array{random.next(), random.next(), random.next(), random.next()});
    }
    const DealLanes::Bytes unfair = lanes.deal(noise.data());
    const DealLanes::Bytes has_set = lanes.find_sets();
    for (int lane = 0; lane < DealLanes::kLanes && without.trials < deals; ++lane) {
      if (unfair[lane] == 0) without.add(has_set[lane] == 0);
    }
  }
  return without;
}

Chance deal_for_goals(const DenseDeck& dense, int deal, const Finder& finder, Random random,
                      uint64_t deals) {
  Stock stock(dense.size(), deal);
  Tableau table(finder, dense.size());
  Chance without;
  for (uint64_t i = 0; i < deals; ++i) {
    table.clear();
    for (const CardId card : stock.deal(random)) {
      table.add(card);
      if (!table.goals().empty()) break;
    }
    without.add(table.goals().empty());
  }
  return without;
}

}  // namespace

Simulation simulate_games(const Game& game, uint64_t games, Control& control) {
  const DenseDeck dense = game_deck(game.deck);
  require_playable(game);
  const auto finder = make_finder(dense, game.goal, game.plain, control);
  const PackedCards cards(dense);
  const auto play_block = [&](Random random, uint64_t size) {
    Player player(game, *finder, cards, control);
    GameTally tally;
    for (uint64_t i = 0; i < size; ++i) tally.add(player.play(random));
    tally.name_kinds(player.kind_names());
    return tally;
  };
  GameTally total;
  const uint64_t played =
      run_blocks(games, games_in_block(dense, game.goal), "games", control, total, play_block);
  return {played, total.statistics(game)};
}

Simulation simulate_first_deals(const Game& game, uint64_t deals, Control& control) {
  const DenseDeck dense = game_deck(game.deck);
  require_playable(game);
  Chance without;
  if (!game.plain && has_thirds(dense, game.goal) && dense.size() <= DealLanes::kMaxDeckSize) {
    run_blocks(deals, kDealsInBlock, "deals", control, without, [&](Random random, uint64_t size) {
      return deal_for_sets(dense.size(), game.deal, random, size);
    });
  } else {
    const auto finder = make_finder(dense, game.goal, game.plain, control);
    run_blocks(deals, kDealsInBlock, "deals", control, without, [&](Random random, uint64_t size) {
      return deal_for_goals(dense, game.deal, *finder, random, size);
    });
  }
  return {without.trials, {{"no_goal_first_deal", without.estimate()}}};
}

}  // namespace isodeck::games
