#include <benchmark/benchmark.h>

#include "subjects/quarto/draws.hpp"
#include "subjects/quarto/solve/reference.hpp"
#include "subjects/quarto/solve/solve.hpp"
#include "support/quarto.hpp"

namespace isodeck::quarto {
namespace {

void quarto_count_draws(benchmark::State& state) {
  const Game game({2, 4}, {4, 2});
  Control control;
  while (state.KeepRunning()) benchmark::DoNotOptimize(count_draws(game, control));
}
BENCHMARK(quarto_count_draws)->Unit(benchmark::kMillisecond);

// The argument is the number of pieces placed. Each iteration solves a new position from nothing.
void quarto_solve_random(benchmark::State& state) {
  const Game game({2, 4}, {4, 2});
  Control control;
  Random random(1);
  while (state.KeepRunning()) {
    const Position position = testing::random_position(game, state.range(0), random);
    benchmark::DoNotOptimize(solve(position, {}, control));
  }
}
BENCHMARK(quarto_solve_random)->Arg(5)->Iterations(50)->Unit(benchmark::kMillisecond);
BENCHMARK(quarto_solve_random)->Arg(3)->Iterations(5)->Unit(benchmark::kMillisecond);

void quarto_count_small_draws(benchmark::State& state, bool plain) {
  const Game game({3, 2}, {3, 2});
  Control control;
  while (state.KeepRunning()) {
    if (plain) {
      benchmark::DoNotOptimize(plain_draw_count(game));
    } else {
      benchmark::DoNotOptimize(count_draws(game, control));
    }
  }
}
BENCHMARK_CAPTURE(quarto_count_small_draws, tuned, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(quarto_count_small_draws, plain, true)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace isodeck::quarto
