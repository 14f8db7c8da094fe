// The public C++ library, on a small and a large input for each function.
#include <benchmark/benchmark.h>

#include "core/random.hpp"
#include "isodeck/isodeck.hpp"
#include "support/hands.hpp"

namespace isodeck {
namespace {

// The rate is that of the classes that are visited.
void visit_classes(benchmark::State& state, int n) {
  int64_t classes = 0;
  api::ClassVisitor count = [&](const api::Hand& /*hand*/, const api::Count& /*order*/) {
    ++classes;
    return true;
  };
  for ([[maybe_unused]] auto iteration : state)
    api::enumerate_concurrently({}, n, [&] { return count; }, {.threads = 1});
  state.SetItemsProcessed(classes);
}

template <class Call>
void add_call(const std::string& name, const Call& call) {
  benchmark::RegisterBenchmark(("library/" + name).c_str(),
                               [call](benchmark::State& state) {
                                 for ([[maybe_unused]] auto iteration : state)
                                   benchmark::DoNotOptimize(call());
                               })
      ->MeasureProcessCPUTime()
      ->Unit(benchmark::kMicrosecond);
}

void add_calls_on_hand(api::Deck deck, size_t cards) {
  Random random(1);
  const Hand hand = testing::random_hand({deck.values, deck.attributes}, cards, random);
  const std::string text = format_hand(hand);
  const std::string name = fmt::format("/{}^{}/{}", deck.values, deck.attributes, cards);
  Hand image = hand;
  for (Card& card : image) std::ranges::reverse(card);
  add_call("parse_hand" + name, [=] { return api::parse_hand(deck, text); });
  add_call("canonical_form" + name, [=] { return api::canonical_form(deck, hand); });
  add_call("find_isomorphism" + name, [=] { return api::find_isomorphism(deck, hand, image); });
  add_call("is_cap" + name, [=] { return api::is_cap(deck, hand); });
}

[[maybe_unused]] const bool kLibraryBenchmarks = [] {
  for (const int n : {4, 9}) {
    benchmark::RegisterBenchmark(fmt::format("library/visit/{}", n).c_str(), visit_classes, n)
        ->MeasureProcessCPUTime()
        ->Unit(benchmark::kMicrosecond);
  }
  add_call("count_classes/3^4/12", [] { return api::count_classes({}, 12); });
  add_call("count_classes/3^8/100", [] { return api::count_classes({3, 8}, 100); });
  add_calls_on_hand({3, 4}, 12);
  add_calls_on_hand({3, 8}, 200);
  return true;
}();

}  // namespace
}  // namespace isodeck
