// Dealing, playing and counting squares, each beside its plain twin.
#include <benchmark/benchmark.h>

#include "subjects/games/simulation/simulate.hpp"
#include "subjects/squares/exhaustive.hpp"

namespace isodeck {
namespace {

void game_trials(benchmark::State& state, decltype(games::simulate_games)* simulate,
                 const char* deck_name, const char* goal, bool plain, int64_t trials) {
  const Deck deck = parse_deck(deck_name);
  games::Game game = games::usual_game(deck, parse_pattern(deck, {goal}));
  game.plain = plain;
  Control control;
  while (state.KeepRunningBatch(trials)) {
    benchmark::DoNotOptimize(simulate(game, trials, control));
    ++control.seed;
  }
  state.SetItemsProcessed(state.iterations());
}

void first_deals(benchmark::State& state, bool plain) {
  game_trials(state, games::simulate_first_deals, "set", "set", plain, plain ? 20'000 : 2'000'000);
}
BENCHMARK_CAPTURE(first_deals, set, false);
BENCHMARK_CAPTURE(first_deals, set_plain, true);

void whole_games(benchmark::State& state, const char* deck, const char* goal, bool plain) {
  game_trials(state, games::simulate_games, deck, goal, plain, plain ? 1000 : 20'000);
}
BENCHMARK_CAPTURE(whole_games, set, "set", "set", false);
BENCHMARK_CAPTURE(whole_games, set_plain, "set", "set", true);
BENCHMARK_CAPTURE(whole_games, stun, "set", "stun", false);
BENCHMARK_CAPTURE(whole_games, quad, "evenquads", "quad", false);

void magic_squares(benchmark::State& state, int attributes, bool plain) {
  const Deck deck{3, attributes};
  Control control;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(plain ? squares::count_plainly(deck)
                                   : squares::count_exhaustively(deck, control));
  }
}
BENCHMARK_CAPTURE(magic_squares, packed_4, 4, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(magic_squares, plain_4, 4, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(magic_squares, packed_8, 8, false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace isodeck
