// The Burnside sums, on one thread.
#include <benchmark/benchmark.h>

#include "count/count.hpp"

namespace isodeck {
namespace {

void count_classes_of(benchmark::State& state, const count::Params& params) {
  Control control;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(count::count_by_size(params, control));
  }
}

[[maybe_unused]] const bool kCountBenchmarks = [] {
  const std::vector<std::pair<const char*, count::Params>> cases{
      {"count/3^4/wreath/row", {3, 4, 4, "wreath"}},
      {"count/3^4/affine/row", {3, 4, 4, "affine"}},
      {"count/3^6/wreath/row", {3, 6, 6, "wreath"}},
      {"count/3^6/affine/row", {3, 6, 6, "affine"}},
      {"count/4^9/wreath/0..200", {4, 9, 9, "wreath", 0, 200}},
      {"count/4^9/wreath/0..1000", {4, 9, 9, "wreath", 0, 1000}},
      {"count/4^1..100/wreath/15", {4, 1, 100, "wreath", 15, 15}}};
  for (const auto& [name, params] : cases) {
    benchmark::RegisterBenchmark(name, count_classes_of, params)->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace isodeck
