#include "search/brute_force.hpp"
#include "search/constraints/match_bounds.hpp"
#include "search/runs.hpp"
#include "support/catch.hpp"
#include "support/commands.hpp"
#include "support/program.hpp"
#include "support/script.hpp"

namespace isodeck::testing {
namespace {

using search::Comparison;
using search::Problem;

constexpr const char* kFew = "few-matches-1";
constexpr const char* kMany = "many-matches-2";
constexpr const char* kPrunedCards = "tuned-wreath-1+pruned-1";
constexpr const char* kPrunedLayers = "section-tree-1+pruned-1";

search::Condition sets(Comparison comparison, int bound) {
  return {{parse_pattern({3, 4}, {"set"})}, comparison, bound};
}

Problem asking_for_sets(int n, Comparison comparison, int bound) {
  return {.action = wreath_action({3, 4}),
          .min_n = n,
          .max_n = n,
          .by = {sets(comparison, bound).measure},
          .where = {sets(comparison, bound)}};
}

struct Setting {
  ActionPtr action;
  std::vector<std::vector<std::string>> patterns;
};

// One to three bounds, with or without a pattern to avoid, --maximal and each restriction.
Problem random_problem(const Setting& setting, Random& random) {
  const Deck deck = setting.action->deck();
  const auto any_pattern = [&] {
    return parse_pattern(deck, setting.patterns[random.below(setting.patterns.size())]);
  };
  const int n = 2 + static_cast<int>(random.below(7));
  Problem problem{setting.action, static_cast<int>(random.below(n + 1)), n};
  problem.by = {{any_pattern()}};
  for (uint64_t bounds = 1 + random.below(3); bounds > 0; --bounds)
    problem.where.push_back(
        {{any_pattern()}, static_cast<Comparison>(random.below(5)), random.below(n)});
  if (random.one_in(3)) problem.avoid = any_pattern();
  problem.maximal = !problem.avoid.empty() && random.one_in(2);
  search::Limits limits;
  const Hand cards = DenseDeck(deck).all_cards();
  if (random.one_in(4)) limits.containing = {cards[0]};
  if (random.one_in(6)) limits.within = Hand(cards.begin(), cards.end() - 3);
  if (!limits.within && random.one_in(4)) {
    const std::vector<Map> maps = setting.action->stabiliser({cards[0]}).generators;
    limits.symmetries = {maps[random.below(maps.size())]};
  }
  problem.restriction = search::make_restriction(problem.action, problem.avoid, limits, Control());
  return problem;
}

}  // namespace

TEST_CASE("every form of a problem, by every method, keeps the classes that the whole tree keeps") {
  const std::vector<Setting> settings{
      {wreath_action(parse_deck("3^3")), {{"set"}, {"stun"}, {"closer:2"}}},
      {wreath_action(parse_deck("2^4")), {{"quad", "closer:2"}, {"quad"}, {"closer:3"}}},
      {wreath_action(parse_deck("3x2^2")), {{"closer:2"}, {"closer:3"}}},
      {affine_action(parse_deck("3^3")), {{"set"}}},
      {affine_action(parse_deck("2^5")), {{"quad"}}},
      {make_action(parse_deck("2^4"), "attributes"), {{"closer:3"}, {"closer:2"}}}};
  Random random(24);
  std::map<std::string, int> met;
  for (int trial = 0; trial < 300; ++trial) {
    const Problem problem = random_problem(settings[trial % settings.size()], random);
    const Census expected = census_of(solve(problem));
    for (const search::Candidate& candidate :
         search::make_plan(problem, {}, Control(), true).candidates) {
      if (candidate.rule.starts_with("plain") && trial % 5 > 0) continue;
      INFO("trial " << trial << ", " << candidate.rule);
      CHECK(census_of(solve_by(candidate.rule, problem, {}, 1 + trial % 2)) == expected);
      if (expected.empty() || !candidate.rule.ends_with("+pruned-1")) continue;
      ++met[candidate.rule];
      met["several"] += candidate.problem.constraints.size() > 1 ? 1 : 0;
      met["maximal"] += problem.maximal ? 1 : 0;
      met[problem.is_symmetric() ? "symmetric" : problem.restriction ? "limited" : "whole"] += 1;
    }
  }
  for (const char* way : {kPrunedCards, kPrunedLayers, "many-matches-2+pruned-1", "several",
                          "maximal", "symmetric", "limited"}) {
    INFO(way);
    CHECK(met[way] > 2);
  }
}

TEST_CASE("the gate of a bound closes the cards that its plain twin does") {
  const DenseDeck deck({3, 3});
  Random random(5);
  int closed = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Pattern pattern = parse_pattern(deck.deck(), {trial % 2 == 0 ? "set" : "stun"});
    const Problem problem{.action = wreath_action(deck.deck()),
                          .max_n = 8,
                          .where = {{{pattern}, Comparison::kEqual, 1 + random.below(12)}}};
    const search::ConstraintPtr constraint = search::match_constraints(problem).at(0);
    const auto gate = constraint->gate(deck);
    std::vector<int> cards = identity_permutation(deck.size());
    for (int round = 0; round < 3; ++round) {
      random.shuffle(cards);
      const auto hand = std::span(cards).first(random.below(8));
      Word quick = (Word{1} << deck.size()) - 1;
      for (const int card : hand) remove_card(&quick, card);
      Word plain = quick;
      gate->close(hand, &quick);
      constraint->Constraint::gate(deck)->close(hand, &plain);
      CHECK(quick == plain);
      closed += std::popcount(plain) + hand.size() < deck.size() ? 1 : 0;
    }
  }
  CHECK(closed > 100);
}

TEST_CASE("bounds leave out much of either tree, and two leave out more than one") {
  const auto visited = [](const char* rule, const Problem& problem) {
    return solve_by(rule, problem).state.visited();
  };
  const Problem rich = asking_for_sets(8, Comparison::kAtLeast, 6);
  const uint64_t whole = visited("tuned-wreath-1", rich);
  CHECK(visited(kMany, rich) < whole / 1000);
  CHECK(visited(kFew, asking_for_sets(8, Comparison::kLess, 1)) < whole / 2);
  Problem both = rich;
  both.where.push_back({{parse_pattern({3, 4}, {"stun"})}, Comparison::kAtMost, 2});
  for (const char* rule : {kPrunedCards, kPrunedLayers}) {
    CHECK(visited(rule, rich) < whole / 10);
    CHECK(visited(rule, both) < visited(rule, rich) / 2);
  }
}

TEST_CASE("the tuned lightest-card tree has the classes of its plain twin") {
  const std::string problem = GENERATE(
      "-n 8..10 --where 'set>=8' --by set", "--group affine -n 14 --where 'set>=16'",
      "--deck 2^6 --group affine -n 11 --where 'quad>=22'", "-n 7 --where 'stun>=19' --by stun",
      "--deck pg:2,5 -n 10 --where 'collinear>=24'", "--deck 2^6 -n 9 --where 'closer:2>=10'",
      "--deck 3^3 -n 10 --where 'set>=8' --containing '000 011'");
  INFO(problem);
  const std::string command = "isodeck enumerate --quiet --format csv " + problem + " --rule ";
  CHECK(output_of(command + kMany) == output_of(command + "many-matches-1"));
}

TEST_CASE("the shards of a pruned tree add up to the whole") {
  for (const auto& [rule, problem] :
       {std::pair(kMany, asking_for_sets(9, Comparison::kAtLeast, 8)),
        std::pair(kFew, asking_for_sets(7, Comparison::kAtMost, 1)),
        std::pair(kPrunedLayers, asking_for_sets(7, Comparison::kEqual, 2))}) {
    search::Tally sum;
    for (int index = 0; index < 3; ++index)
      search::add_tally(sum, solve_by(rule, problem, {.shard = {{index, 3}}}).state.tally);
    CHECK((sum == solve_by(rule, problem).state.tally));
  }
}

TEST_CASE("the check of a pruned tree misses no lost class") {
  for (const auto& [rule, problem] :
       {std::pair(kMany, asking_for_sets(8, Comparison::kAtLeast, 7)),
        std::pair(kFew, asking_for_sets(4, Comparison::kAtMost, 0)),
        std::pair(kPrunedCards, asking_for_sets(5, Comparison::kEqual, 2))}) {
    const search::Tally whole = solve_by(rule, problem).state.tally;
    CHECK(concluded(problem, whole, rule).checks == std::vector<std::string>{"extensions"});
    for (const auto& [key, classes] : whole) {
      if (key.series != search::kEveryClass) continue;
      search::Tally spoilt = whole;
      --spoilt[key];
      CHECK_THROWS_AS(concluded(problem, spoilt, rule), CheckFailed);
    }
  }
}

TEST_CASE("a rule that prunes is refused without its bound") {
  for (const std::string options :
       {"--rule many-matches-1 --where 'set<=2'", "--rule few-matches-1 --where 'stabiliser<2'",
        "--rule tuned-wreath-1+pruned-1", "--rule tuned-wreath-1+other-1 --where 'set<2'"}) {
    const Finished run = run_shell("isodeck enumerate -n 5 " + options);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions("is not allowed"));
  }
}

TEST_CASE("branch and bound takes a pruned hand past the depth of a tree") {
  const Finished run = run_shell(
      "isodeck enumerate --deck points:2100 --generators '()' --avoid 'file:a=1 2' --maximal "
      "--where 'file:b=3 4<=1' --rule orbital-bound-1+pruned-1 --threads 1 --format csv");
  CHECK(run.status == 0);
  CHECK_THAT(run.out, mentions("\n2099,2,2\n"));
}

}  // namespace isodeck::testing
