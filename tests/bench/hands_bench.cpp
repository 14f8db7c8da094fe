// Questions about given hands, on one thread.
#include <benchmark/benchmark.h>

#include <numeric>

#include "algebra/graph.hpp"
#include "deck/dense_deck.hpp"
#include "deck/patterns/matches.hpp"
#include "support/hands.hpp"
#include "symmetry/groups.hpp"
#include "symmetry/profile.hpp"
#include "symmetry/wreath/wreath_action.hpp"

namespace isodeck {
namespace {

// Too many for the processor to learn their branches.
std::vector<Hand> dealt_hands(Deck deck, size_t cards) {
  Random random(1);
  std::vector<Hand> hands(4096);
  for (Hand& hand : hands) hand = testing::random_hand(deck, cards, random);
  return hands;
}

template <class Input, class Work>
void time_each(benchmark::State& state, const std::vector<Input>& inputs, Work work) {
  size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) work(inputs[next++ % inputs.size()]);
  state.SetItemsProcessed(state.iterations());
}

void time_least_image(benchmark::State& state, std::string_view group) {
  LeastImage least;
  const ActionPtr action = make_action({}, group);
  time_each(state, dealt_hands({}, 12), [&](const Hand& hand) {
    action->find_least_image(hand, {}, least);
    benchmark::DoNotOptimize(least);
  });
}

void time_general_search(benchmark::State& state) {
  time_each(state, dealt_hands({}, 12), [](const Hand& hand) {
    benchmark::DoNotOptimize(WreathAction({}).search_cards(hand, {}, {}));
  });
}

// The usual graph of attributes, values and cards, built before the clock starts.
void time_nauty_labelling(benchmark::State& state) {
  const Deck deck;
  std::vector<ColouredGraph> graphs;
  for (const Hand& hand : dealt_hands(deck, 12)) {
    ColouredGraph& graph = graphs.emplace_back();
    graph.colours.assign(deck.attributes, 0);
    for (int a = 0; a < deck.attributes; ++a) {
      for (int v = 0; v < deck.values; ++v) graph.add_edge(a, graph.add_vertex(1));
    }
    for (const Card& card : hand) {
      const int vertex = graph.add_vertex(2);
      for (int a = 0; a < deck.attributes; ++a) {
        graph.add_edge(vertex, deck.attributes + (a * deck.values) + card[a]);
      }
    }
  }
  time_each(state, graphs, [](const ColouredGraph& graph) {
    benchmark::DoNotOptimize(graph_symmetry(graph, Labelling::kCanonical));
  });
}

Hand hyperplane_of(Deck deck) {
  Hand hand = DenseDeck(deck).all_cards();
  std::erase_if(hand, [&](const Card& card) {
    return std::accumulate(card.begin(), card.end(), 0) % deck.values != 0;
  });
  return hand;
}

void time_profile(benchmark::State& state, Deck deck, std::string_view group, const Hand& hand) {
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(hand_profile(*make_action(deck, group), hand));
}

void time_sets(benchmark::State& state) {
  const Deck deck{3, 12};
  Random random(1);
  const Hand hand = testing::random_hand(deck, 20'000, random);
  const Pattern sets = parse_pattern(deck, {"set"});
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(count_matches(sets, hand));
}

void time_dealt_sets(benchmark::State& state, bool plain) {
  const Pattern sets = parse_pattern({}, {"set"});
  const MatchVisitor go_on = [](std::span<const int> /*match*/) { return true; };
  time_each(state, dealt_hands({}, 21), [&](const Hand& hand) {
    benchmark::DoNotOptimize(plain ? for_each_match_plain(sets, hand, go_on)
                                   : for_each_match(sets, hand, go_on));
  });
}

[[maybe_unused]] const bool kHandBenchmarks = [] {
  using benchmark::RegisterBenchmark;
  RegisterBenchmark("hand/canon/12/packed", time_least_image, "wreath");
  RegisterBenchmark("hand/canon/12/general", time_general_search);
  RegisterBenchmark("hand/canon/12/nauty", time_nauty_labelling);
  RegisterBenchmark("hand/canon/affine/12", time_least_image, "affine");
  RegisterBenchmark("hand/find/set/3^4/21/tuned", time_dealt_sets, false);
  RegisterBenchmark("hand/find/set/3^4/21/plain", time_dealt_sets, true);
  RegisterBenchmark("hand/find/set/3^12/20000", time_sets)->Unit(benchmark::kMillisecond);
  Random random(1);
  const std::vector<std::tuple<const char*, Deck, Hand>> extremes{
      {"empty", {3, 8}, {}},
      {"whole", {3, 8}, DenseDeck({3, 8}).all_cards()},
      {"hyperplane", {3, 8}, hyperplane_of({3, 8})},
      {"11", {4, 9}, testing::random_hand({4, 9}, 11, random)}};
  for (const auto& [name, deck, hand] : extremes) {
    for (const std::string_view group : {"wreath", "affine"}) {
      const std::string title = fmt::format("hand/info/{}/{}/{}", deck.name(), name, group);
      RegisterBenchmark(title.c_str(), time_profile, deck, group, hand)
          ->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace isodeck
