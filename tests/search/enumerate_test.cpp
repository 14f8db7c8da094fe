#include <set>

#include "count/count.hpp"
#include "search/brute_force.hpp"
#include "search/runs.hpp"
#include "support/catch.hpp"
#include "symmetry/groups.hpp"

namespace isodeck::testing {
namespace {

using search::Comparison;
using search::Engine;
using search::Problem;
using Numbers = std::vector<uint64_t>;

constexpr Deck kSet{3, 4};

Numbers classes_by_size(const search::Result& result) {
  Numbers classes(result.counts.back().n + 1);
  for (const search::Count& count : result.counts) classes[count.n] += count.classes;
  return classes;
}

Numbers hands_by_size(const search::Result& result) {
  Numbers hands(result.counts.back().n + 1);
  for (const search::Count& count : result.counts) hands[count.n] += count.hands.get_ui();
  return hands;
}

void check_against_brute_force(const Problem& problem) {
  INFO(problem.deck().name() << " " << problem.action->name() << " avoiding "
                             << problem.avoid.name() << " by "
                             << (problem.by.empty() ? "" : problem.by[0].pattern.name()));
  const Census expected = brute_force(problem);
  for (const Engine engine : {Engine::kAuto, Engine::kNauty})
    CHECK(census_of(solve(problem, {.choice = {engine}})) == expected);
}

// Stuns, by a rule that stops the run in the middle of a hand.
struct StoppingRule final : Motif {
  std::string name() const override { return "stun"; }
  int size() const override { return 3; }
  bool is_wreath_invariant() const override { return true; }
  bool matches(CardRefs cards) const override {
    if (--questions_left == 0) control->stop();
    return stun->matches(cards);
  }

  MotifPtr stun = parse_pattern(kSet, {"stun"}).motifs()[0];
  Control* control = nullptr;
  mutable int64_t questions_left = -1;
};

}  // namespace

TEST_CASE("a group that is not transitive has the classes that brute force finds") {
  Random random(3);
  for (const Deck deck : {Deck{3, 2}, Deck{2, 3}, Deck{2, 4}}) {
    const Pattern near = parse_pattern(deck, {"closer:2"});
    for (const int generators : {0, 1, 3}) {
      if (generators < 3 && deck.size() > 9) continue;
      const ActionPtr action = random_subgroup(deck, generators, random);
      check_against_brute_force({.action = action, .by = {{near}}});
      check_against_brute_force({.action = action, .min_n = 7, .max_n = 7, .by = {{near}}});
      check_against_brute_force({.action = action, .avoid = near, .maximal = true});
    }
  }
}

TEST_CASE("a file that names no rule has the oldest, and a named rule must suit the problem") {
  const Problem problem{.action = wreath_action(kSet), .max_n = 3};
  const Problem affine{.action = affine_action(kSet), .max_n = 3};
  CHECK(search::first_rule(problem, {}) == "tuned-wreath-1");
  CHECK(search::first_rule(affine, {}) == "tuned-affine-1");
  CHECK(search::first_rule({.action = wreath_action({2, 13}), .max_n = 3}, {}) == "plain-wreath-1");
  CHECK(search::first_rule(affine, {Engine::kNauty}) == "plain-affine-1");
  CHECK_THROWS_WITH(solve_by("tuned-affine-1", problem),
                    mentions("use tuned-wreath-1, plain-wreath-1"));
}

TEST_CASE("the rows of 3^4 and 3^5 are the published ones") {
  CHECK(classes_by_size(solve({.action = wreath_action(kSet), .max_n = 11}, {}, 2)) ==
        Numbers{1, 1, 4, 20, 144, 1245, 12473, 120213, 1067757, 8508432, 60801152, 391078610});
  CHECK(classes_by_size(solve({.action = wreath_action({3, 5}), .max_n = 8}, {}, 2)) ==
        Numbers{1, 1, 5, 35, 490, 11075, 334678, 10274578, 293142769});
  CHECK(classes_by_size(solve({.action = affine_action(kSet), .max_n = 13})) ==
        Numbers{1, 1, 1, 2, 3, 6, 15, 34, 105, 384, 1658, 8135, 41407, 205211});
}

TEST_CASE("enumeration equals counting on many decks") {
  const std::vector<std::tuple<Deck, std::string_view, int>> cases{
      {{2, 1}, "wreath", 2},  {{3, 1}, "wreath", 3},  {{2, 5}, "wreath", 32},
      {{2, 6}, "wreath", 8},  {{2, 8}, "wreath", 6},  {{2, 12}, "wreath", 4},
      {{2, 13}, "wreath", 3}, {{4, 3}, "wreath", 9},  {{4, 4}, "wreath", 6},
      {{4, 6}, "wreath", 4},  {{5, 3}, "wreath", 8},  {{6, 2}, "wreath", 36},
      {{10, 3}, "wreath", 5}, {{64, 2}, "wreath", 4}, {{256, 2}, "wreath", 3},
      {{2, 5}, "affine", 32}, {{4, 3}, "affine", 12}, {{3, 3}, "affine", 27},
      {{3, 6}, "affine", 7},  {{5, 2}, "affine", 25}, {{9, 2}, "affine", 8},
      {{7, 2}, "affine", 7},  {{2, 10}, "affine", 8}, {{23, 1}, "affine", 23}};
  for (const auto& [deck, group, max_n] : cases) {
    INFO(deck.name() << " " << group);
    Control control;
    Numbers counted;
    for (const mpz_class& classes : count_classes(*make_action(deck, group), max_n, control))
      counted.push_back(classes.get_ui());
    CHECK(classes_by_size(solve({.action = make_action(deck, group), .max_n = max_n})) == counted);
  }
}

TEST_CASE("whole rows of tiny decks equal brute force") {
  for (const Deck deck : {Deck{2, 1}, {3, 1}, {7, 1}, {2, 3}, {3, 2}, {2, 4}, {4, 2}}) {
    for (const std::string_view group : {"wreath", "affine"})
      check_against_brute_force({make_action(deck, group)});
  }
}

TEST_CASE("patterns, alone and together, equal brute force") {
  const std::vector<std::tuple<Deck, std::string_view, std::vector<std::string>>> cases{
      {{3, 2}, "wreath", {"set"}},
      {{3, 2}, "affine", {"set"}},
      {{3, 2}, "wreath", {"stun", "1;0,0,0"}},
      {{4, 2}, "wreath", {"set"}},
      {{4, 2}, "affine", {"quad"}},
      {{4, 2}, "wreath", {"quad", "set"}},
      {{2, 4}, "wreath", {"closer:2"}},
      {{2, 4}, "wreath", {"closer:2", "quad"}},
      {{4, 2}, "wreath", {"like:00 01 10 12 33"}}};
  for (const auto& [deck, group, names] : cases) {
    const Pattern pattern = parse_pattern(deck, names);
    const Pattern other = group == "affine" ? pattern : parse_pattern(deck, {"stun"});
    check_against_brute_force({.action = make_action(deck, group), .avoid = pattern});
    check_against_brute_force(
        {.action = make_action(deck, group), .avoid = pattern, .maximal = true, .by = {{other}}});
    check_against_brute_force(
        {.action = make_action(deck, group), .max_n = 4, .avoid = pattern, .maximal = true});
    check_against_brute_force({.action = make_action(deck, group), .by = {{pattern}}});
    check_against_brute_force(
        {.action = make_action(deck, group),
         .min_n = 3,
         .max_n = 7,
         .by = {{other}},
         .where = {{{pattern}, Comparison::kAtLeast, 1}, {{}, Comparison::kLess, 9}}});
  }
}

TEST_CASE("a condition compares as its sign says") {
  const auto results = [](Comparison comparison) {
    const search::Condition condition{{}, comparison, 5};
    return std::vector{condition.holds_for(4), condition.holds_for(5), condition.holds_for(6)};
  };
  CHECK(results(Comparison::kLess) == std::vector{true, false, false});
  CHECK(results(Comparison::kAtMost) == std::vector{true, true, false});
  CHECK(results(Comparison::kEqual) == std::vector{false, true, false});
  CHECK(results(Comparison::kAtLeast) == std::vector{false, true, true});
  CHECK(results(Comparison::kGreater) == std::vector{false, false, true});
}

TEST_CASE("the 20 classes of three cards have the published sizes") {
  std::multiset<uint64_t> sizes;
  Listing listing;
  solve({.action = wreath_action(kSet), .min_n = 3, .max_n = 3},
        {.make_sink = listing_into(listing)});
  for (const auto& [cards, stabiliser] : listing) sizes.insert(31104 / stabiliser.get_ui());
  CHECK(sizes == std::multiset<uint64_t>{216,  2592, 3888, 2592, 7776, 15552, 5184,
                                         3888, 5184, 7776, 432,  3888, 3888,  7776,
                                         7776, 2592, 324,  1944, 1944, 108});
}

TEST_CASE("a list has one hand of each class, with its true stabiliser") {
  for (const Problem& problem : std::vector<Problem>{{wreath_action(kSet), 5, 5},
                                                     {wreath_action({3, 3}), 21, 27},
                                                     {affine_action(kSet), 8, 8}}) {
    Listing listing;
    const Numbers classes =
        classes_by_size(solve(problem, {.make_sink = listing_into(listing)}, 2));
    std::set<Hand> forms;
    size_t wrong = 0;
    for (const auto& [cards, order] : listing) {
      const Hand hand = DenseDeck(problem.deck()).hand(cards);
      forms.insert(problem.action->least_image(hand).hand);
      wrong += hand != sorted(hand) || order != problem.action->stabiliser(hand).order;
    }
    CHECK(wrong == 0);
    CHECK(forms.size() == listing.size());
    CHECK(forms.size() == std::accumulate(classes.begin(), classes.end(), uint64_t{0}));
  }
}

TEST_CASE("results are the same on every instruction set, thread count and engine") {
  const Problem codes = avoiding("2^7", "wreath", {"closer:3"});
  for (const Problem& problem :
       {Problem{wreath_action(kSet), 0, 6}, Problem{wreath_action({4, 3}), 0, 7},
        Problem{wreath_action({3, 5}), 0, 5}, Problem{wreath_action({5, 2}), 0, 12},
        Problem{affine_action(kSet), 0, 9}, avoiding("3^3", "affine", {"set"}), codes}) {
    INFO(problem.deck().name() << " " << problem.action->name());
    Listing expected;
    const Census census =
        census_of(solve(problem, {.make_sink = listing_into(expected)}, 1, Isa::kScalar));
    for (const Isa isa : available_isas()) {
      Listing listing;
      solve(problem, {.make_sink = listing_into(listing)}, 3, isa);
      CHECK((listing == expected));
      CHECK(census_of(solve(problem, {}, 2, isa)) == census);
    }
    CHECK(census_of(solve(problem, {.choice = {Engine::kNauty}}, 2)) == census);
  }
}

TEST_CASE("hands of more cards than a vector has lanes") {
  // No pair is closer than 1, but a constraint stops the use of complements.
  const Deck deck{6, 2};
  const Census expected = census_of(solve({wreath_action(deck)}));
  for (const Isa isa : available_isas()) {
    CHECK(census_of(solve(avoiding(deck.name(), "wreath", {"closer:1"}), {}, 1, isa)) == expected);
  }
}

TEST_CASE("caps of 3^4 are Knuth's, under both groups") {
  const search::Result affine = solve(avoiding("3^4", "affine", {"set"}));
  CHECK(classes_by_size(affine) == Numbers{1,   1,    1,    1,    2,    3,   7,   11, 33, 91, 267,
                                           670, 1437, 2225, 2489, 1756, 748, 143, 20, 1,  1});
  Numbers hands = hands_by_size(affine);
  CHECK(hands == Numbers{1,
                         81,
                         3240,
                         84240,
                         1579500,
                         22441536,
                         247615056,
                         2144076480,
                         14587567020,
                         77541824880,
                         318294370368,
                         991227481920,
                         2284535476080,
                         3764369026080,
                         4217827554720,
                         2970003246912,
                         1141342138404,
                         176310866160,
                         6482268000,
                         13646880,
                         682344});
  Problem problem = avoiding("3^4", "wreath", {"set"});
  problem.max_n = 10;
  const search::Result wreath = solve(problem);
  CHECK(classes_by_size(wreath) ==
        Numbers{1, 1, 4, 16, 128, 1015, 9231, 72792, 481319, 2521578, 10300149});
  hands.resize(11);
  CHECK(hands_by_size(wreath) == hands);
}

TEST_CASE("the Sets among 12 cards have the published distribution") {
  const search::Result result =
      solve({affine_action(kSet), 12, 12, {}, false, {{parse_pattern(kSet, {"set"})}}});
  Numbers hands(15);
  for (const search::Count& count : result.counts) hands.at(count.matches) += count.hands.get_ui();
  CHECK(hands == Numbers{2284535476080, 10266579666720, 18459179294400, 19278240770880,
                         12746054337120, 5650817178240, 1649199670560, 330527433600, 48500063820,
                         8323838640, 2091005280, 160729920, 86346000, 21340800, 3032640});
}

TEST_CASE("the self-checks fire on a dropped class, a wrong stabiliser and a wrong value") {
  const Pattern set = parse_pattern(kSet, {"set"});
  for (const Problem& problem :
       {Problem{wreath_action(kSet), 5, 5}, Problem{wreath_action(kSet), 5, 5, set},
        Problem{affine_action(kSet), 6, 6, {}, false, {{set}}}}) {
    const search::Tally good = solve(problem).state.tally;
    CHECK_FALSE(concluded(problem, good).checks.empty());
    for (const auto& [key, classes] : good) {
      const bool counts_matches = key.series == search::kFirstCounter && key.value > 0;
      if (key.series > search::kKept && !counts_matches) continue;
      search::Tally dropped = good;
      --dropped[key];
      CHECK_THROWS_AS(concluded(problem, dropped), CheckFailed);
      search::Tally misjudged = dropped;
      ++misjudged[{key.series, key.depth, key.value, key.stabiliser * 2}];
      CHECK_THROWS_AS(concluded(problem, misjudged), CheckFailed);
      if (key.value == 0 || key.series == search::kKept) continue;
      ++dropped[{key.series, key.depth, key.value + 1, key.stabiliser}];
      CHECK_THROWS_AS(concluded(problem, dropped), CheckFailed);
    }
  }
}

TEST_CASE("Burnside's count catches errors that cancel in the class sizes") {
  const Problem problem{wreath_action(kSet), 5, 5};
  search::Tally tally = solve(problem).state.tally;
  --tally.at({search::kEveryClass, 5, 0, 1});
  tally.at({search::kEveryClass, 5, 0, 2}) += 2;
  CHECK_THROWS_WITH(concluded(problem, tally), mentions("Burnside"));
}

TEST_CASE("shards add up to the whole, however many there are") {
  const Pattern set = parse_pattern(kSet, {"set"});
  for (const Problem& problem :
       {Problem{wreath_action(kSet), 0, 0}, Problem{wreath_action(kSet), 0, 1},
        Problem{wreath_action(kSet), 0, 2}, Problem{wreath_action(kSet), 0, 8},
        Problem{wreath_action(kSet), 76, 81, {}, false, {{set}}},
        Problem{wreath_action({3, 3}), 0, {}, parse_pattern({3, 3}, {"set"}), true}}) {
    const search::Tally whole = solve(problem).state.tally;
    for (const int count : {2, 23}) {
      search::Tally sum;
      for (int index = 0; index < count; ++index) {
        const search::Result part = solve(problem, {.shard = {{index, count}}}, 1 + index % 2);
        CHECK(part.checks.empty());
        search::add_tally(sum, part.state.tally);
      }
      CHECK((sum == whole));
    }
  }
}

TEST_CASE("a run resumes from every state that it saves") {
  const Problem problem{wreath_action(kSet), 9, 9};
  std::vector<search::State> states;
  const search::Options saving{.save = [&](const search::State& state) { states.push_back(state); },
                               .save_seconds = 0};
  const search::Tally whole = solve(problem, saving, 2).state.tally;
  REQUIRE(states.size() >= 2);
  for (size_t i = 0; i < states.size(); i += 1 + states.size() / 4) {
    CHECK((solve(problem, {.start = states[i]}, 1 + i % 3).state.tally == whole));
  }
}

TEST_CASE("a stopped run is not finished, and is not checked") {
  Control control;
  control.stop_after(0.05);
  const search::Result result = search::solve({wreath_action(kSet), 20, 20}, {}, control);
  CHECK_FALSE(result.finished);
  CHECK(result.checks.empty());
}

TEST_CASE("a stop in the middle of a hand loses no class, and repeats none") {
  const auto rule = std::make_shared<StoppingRule>();
  const Pattern stun({rule});
  const Deck deck{3, 3};
  for (const Problem& problem :
       {Problem{.action = wreath_action(deck), .avoid = stun},
        Problem{.action = wreath_action(deck), .max_n = 5, .by = {{stun}}},
        Problem{.action = wreath_action(deck), .max_n = 4, .avoid = stun, .maximal = true},
        Problem{.action = wreath_action(deck), .min_n = 23, .by = {{stun}}}}) {
    const search::Choice choice{.rule = problem.min_n > 0 ? "plain-wreath-1" : "tuned-wreath-1"};
    rule->questions_left = -1;
    Listing whole;
    const search::Tally tally =
        solve_by(choice.rule, problem, {.make_sink = listing_into(whole)}).state.tally;
    Listing pieces;
    search::Options options{.make_sink = listing_into(pieces)};
    const search::Plan plan = search::make_plan(problem, choice, Control());
    int runs = 0;
    while (!options.start.undone.empty()) {
      Control control;
      rule->control = &control;
      rule->questions_left = 1 + 40 * runs++;
      options.start = search::solve(plan, options, control).state;
    }
    CHECK(runs > 2);
    CHECK((options.start.tally == tally));
    CHECK((pieces == whole));
  }
}

TEST_CASE("a run that is stopped very often counts each leaf once") {
  for (const Problem& problem : {Problem{.action = wreath_action({4, 4}), .max_n = 7},
                                 Problem{.action = affine_action({3, 5}), .max_n = 10}}) {
    search::Options options{.choice = {Engine::kCards}};
    int stops_halfway = 0;
    for (double seconds = 1e-3; !options.start.undone.empty(); seconds *= 1.05) {
      stops_halfway += options.start.visited() > 0 ? 1 : 0;
      Control control;
      control.stop_after(seconds);
      options.start = search::solve(problem, options, control).state;
    }
    CHECK(stops_halfway > 0);
    CHECK((options.start.tally == solve(problem).state.tally));
  }
}

TEST_CASE("progress is a share of counted classes, or is unknown") {
  const auto stopped_fraction = [](const Problem& problem) {
    for (double seconds = 0.01;; seconds *= 2) {
      Control control;
      control.stop_after(seconds);
      const search::State state = search::solve(problem, {}, control).state;
      if (state.visited() > 0) return std::pair(state.fraction, state.visited());
    }
  };
  Control control;
  mpz_class classes;
  for (const mpz_class& of_size : count_classes(*wreath_action(kSet), 14, control))
    classes += of_size;
  CHECK(control.progress().fraction < 0);
  const auto [fraction, visited] = stopped_fraction({.action = wreath_action(kSet), .max_n = 14});
  CHECK(fraction == visited / classes.get_d());
  CHECK(stopped_fraction(avoiding("2^9", "wreath", {"closer:3"})).first < 0);
}

TEST_CASE("an estimate is near the truth") {
  Control control;
  const auto estimate = [&](const Problem& problem, double seconds) {
    return search::estimate(search::make_plan(problem, {Engine::kCards}, control), seconds,
                            control);
  };
  CHECK(estimate({wreath_action(kSet), 16, 16}, 0).classes.at(16) == 1080219903328);
  const Problem by_sets{.action = wreath_action(kSet),
                        .min_n = 16,
                        .max_n = 16,
                        .by = {{parse_pattern(kSet, {"set"})}}};
  CHECK(estimate(by_sets, 0).classes.at(16) == 1080219903328);
  // Given all the time that it wants, the sample depends on the seed alone.
  const Problem caps{wreath_action(kSet), 8, 8, parse_pattern(kSet, {"set"})};
  const search::Estimate predicted = estimate(caps, 1e6);
  REQUIRE(predicted.classes.size() == 1);
  CHECK(predicted.classes.at(8) > 481319 * 0.9);
  CHECK(predicted.classes.at(8) < 481319 * 1.1);
  CHECK(predicted.cpu_seconds > 0);
}

}  // namespace isodeck::testing
