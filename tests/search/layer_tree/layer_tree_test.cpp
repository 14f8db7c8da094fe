#include <set>

#include "search/brute_force.hpp"
#include "search/methods/layer_tree/layer_tree.hpp"
#include "search/runs.hpp"
#include "support/catch.hpp"
#include "support/commands.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

using search::Comparison;
using search::Problem;

constexpr const char* kLayerTree = "section-tree-1";

Problem wreath_problem(std::string_view deck_name, int max_n,
                       const std::vector<std::string>& avoid = {},
                       const std::vector<std::string>& by = {}) {
  const Deck deck = parse_deck(deck_name);
  Problem problem{
      .action = wreath_action(deck), .max_n = max_n, .avoid = parse_pattern(deck, avoid)};
  for (const std::string& pattern : by) problem.by.push_back({parse_pattern(deck, {pattern})});
  return problem;
}

search::Result by_layers(const Problem& problem, const search::Options& options = {},
                         int threads = 1, Isa isa = best_isa()) {
  return solve_by(kLayerTree, problem, options, threads, isa);
}

search::Tally tally_by_cards(const Problem& problem) { return solve(problem).state.tally; }

// Between them: masks of every width, with and without a table, more layers and more cards than
// one vector holds, mixed decks, groups too large to list, and matches of two to five cards.
std::vector<Problem> varied_problems() {
  return {wreath_problem("3^4", 7),
          wreath_problem("2^5", 32),
          wreath_problem("4^3", 7, {}, {"quad"}),
          wreath_problem("4^4", 5, {}, {"closer:2"}),
          wreath_problem("3^5", 5, {"set"}, {"stun"}),
          wreath_problem("3^6", 4, {}, {"set"}),
          wreath_problem("2^9", 4),
          wreath_problem("7^2", 8),
          wreath_problem("9^2", 9, {"closer:2"}),
          wreath_problem("2^6", 32, {"closer:2", "quad"}),
          wreath_problem("5^3", 5, {"like:000 011 022 101 111"}),
          wreath_problem("4^3", 16, {"closer:2"}),
          wreath_problem("2x3^2x2", 7),
          wreath_problem("3x2^3", 24, {}, {"closer:2"}),
          wreath_problem("5x4", 20),
          wreath_problem("2x18", 36)};
}

}  // namespace

TEST_CASE("the layer tree has the classes that brute force finds") {
  Random random(16);
  for (const char* name : {"2^2", "2^3", "2^4", "3^2", "4^2", "2x3", "3x2^2", "2x4x2", "5x3"}) {
    const int cards = DenseDeck(parse_deck(name)).size();
    const std::vector<std::string> none;
    const std::vector<std::string> near{"closer:2"};
    for (int trial = 0; trial < 4; ++trial) {
      Problem problem =
          wreath_problem(name, cards, trial == 1 ? near : none, trial > 1 ? near : none);
      problem.min_n = static_cast<int>(random.below(trial == 1 ? 2 : cards));
      problem.maximal = trial == 1 && random.one_in(2);
      if (trial == 3) {
        problem.where = {{problem.by[0], Comparison::kAtLeast, random.below(4)},
                         {{}, Comparison::kGreater, 1}};
      }
      INFO(name << ", trial " << trial);
      CHECK(census_of(by_layers(problem)) == brute_force(problem));
    }
  }
}

TEST_CASE("both trees have the same whole tally, on every instruction set") {
  for (const Problem& problem : varied_problems()) {
    INFO(problem.deck().name() << " avoiding " << problem.avoid.name());
    const search::Tally expected = tally_by_cards(problem);
    for (const Isa isa : available_isas())
      CHECK((by_layers(problem, {}, 1, isa).state.tally == expected));
  }
}

TEST_CASE("every instruction set lists the same hands, one of each class") {
  for (const Problem& problem : {wreath_problem("3^4", 6), wreath_problem("2^5", 17, {"closer:2"}),
                                 wreath_problem("6^2", 8), wreath_problem("2^9", 4)}) {
    Listing plain;
    const search::Result result =
        by_layers(problem, {.make_sink = listing_into(plain)}, 1, Isa::kScalar);
    CHECK((result.state.tally == tally_by_cards(problem)));
    std::set<Hand> images;
    const DenseDeck deck(problem.deck());
    for (const auto& [cards, stabiliser] : plain)
      images.insert(problem.action->least_image(deck.hand(cards)).hand);
    CHECK(images.size() == result.state.visited());
    for (const Isa isa : available_isas()) {
      Listing listed;
      by_layers(problem, {.make_sink = listing_into(listed)}, 2, isa);
      CHECK((listed == plain));
    }
  }
}

// A range of sizes is walked one hand at a time, so it is the plain twin of a single size.
TEST_CASE("the leaves that are listed in bulk are those of a range of sizes") {
  for (Problem problem :
       {wreath_problem("3^4", 7), wreath_problem("3^4", 7, {"set"}), wreath_problem("3^5", 5),
        wreath_problem("2^5", 12), wreath_problem("2^9", 5), wreath_problem("7^2", 8),
        wreath_problem("2x3^2x2", 7), wreath_problem("3^4", 1), wreath_problem("3^4", 2)}) {
    INFO(problem.deck().name() << " avoiding " << problem.avoid.name());
    Listing expected;
    by_layers(problem, {.make_sink = listing_into(expected)});
    problem.min_n = problem.max_n.value();
    std::erase_if(expected, [&](const auto& hand) { return hand.first.size() < problem.min_n; });
    for (const Isa isa : available_isas()) {
      Listing listed;
      by_layers(problem, {.make_sink = listing_into(listed)}, 2, isa);
      CHECK((listed == expected));
    }
  }
}

TEST_CASE("the leaves that are counted jointly in bulk are those of the card tree") {
  for (Problem problem : {wreath_problem("3^4", 7, {}, {"set", "stun"}),
                          wreath_problem("3^5", 5, {}, {"set", "stun", "closer:3"}),
                          wreath_problem("4^3", 7, {"closer:2"}, {"quad", "closer:3"}),
                          wreath_problem("2^6", 9, {}, {"quad", "closer:2"})}) {
    INFO(problem.deck().name());
    problem.min_n = problem.max_n.value();
    const search::Tally expected = tally_by_cards(problem);
    for (const Isa isa : available_isas())
      CHECK((by_layers(problem, {}, 1, isa).state.tally == expected));
  }
}

TEST_CASE("rows that are written in bulk are those of a range of sizes, in each format") {
  const std::string format = GENERATE("table", "csv", "markdown");
  const std::string size = format == "table" ? "NF == 7" : "$1 == 7 || $2 == 7";
  const auto rows = [&](const char* sizes) {
    return run_shell(fmt::format("isodeck enumerate -n {} --list --format {} --rule {} | "
                                 "awk -F '[ ,]+' '{}' | sort",
                                 sizes, format, kLayerTree, size))
        .out;
  };
  const std::string expected = rows("6..7");
  CHECK(std::ranges::count(expected, '\n') == 120213);
  CHECK((rows("7") == expected));
}

TEST_CASE("maximal hands, and several columns, are those of the card tree") {
  Problem maximal = wreath_problem("3^3", 8, {"set"});
  maximal.maximal = true;
  for (const Problem& problem : {maximal, wreath_problem("3^4", 6, {}, {"set", "stun"})})
    CHECK((by_layers(problem).state.tally == tally_by_cards(problem)));
}

TEST_CASE("the layer tree's shards add up to the whole") {
  for (const Problem& problem :
       {wreath_problem("3^4", 0), wreath_problem("3^4", 1), wreath_problem("3^4", 2),
        wreath_problem("3^4", 8), wreath_problem("4^3", 8, {}, {"quad"}),
        wreath_problem("3^3", 27, {"set"})}) {
    const search::Tally whole = tally_by_cards(problem);
    for (const int count : {2, 7}) {
      search::Tally sum;
      for (int index = 0; index < count; ++index)
        search::add_tally(
            sum, by_layers(problem, {.shard = {{index, count}}}, 1 + index % 2).state.tally);
      CHECK((sum == whole));
    }
  }
}

TEST_CASE("a walk of the layer tree that is paused at every step counts each class once") {
  Problem joint = wreath_problem("3^4", 7, {}, {"set", "stun"});
  joint.min_n = 7;
  for (const Problem& problem :
       {joint, wreath_problem("3^4", 7), wreath_problem("4^4", 5, {}, {"quad"}),
        wreath_problem("3^3", 27, {"set"}), wreath_problem("7^2", 6),
        wreath_problem("2^4", 16, {}, {"quad", "closer:2"})}) {
    const search::TreePlan plan(problem);
    const Control control;
    const auto walker = search::layer_tree_walkers(plan.action, best_isa())(plan, nullptr, control);
    std::vector<search::Branch> undone = search::State().undone;
    Random random(1);
    int walks = 0;
    for (; !undone.empty(); ++walks) {
      std::swap(undone.back(), undone[random.below(undone.size())]);
      const search::Branch branch = undone.back();
      undone.pop_back();
      std::ranges::copy(walker->walk(branch, {search::Requests::kPause}),
                        std::back_inserter(undone));
    }
    CHECK(walks > 20);
    CHECK((walker->take_tally() == tally_by_cards(problem)));
  }
}

TEST_CASE("a branch that is not in the layer tree is refused") {
  const std::vector<int> path =
      GENERATE(std::vector{0}, std::vector{80}, std::vector{54, 0, 55}, std::vector{54, 54});
  CHECK_THROWS_AS(by_layers(wreath_problem("3^4", 8), {.start = {.undone = {{path, 0}}}}),
                  CheckFailed);
}

TEST_CASE("an estimate of the layer tree is near the truth") {
  Control control;
  Problem caps = wreath_problem("3^4", 9, {"set"});
  caps.min_n = 9;
  const search::Plan plan = search::make_plan(caps, {.rule = kLayerTree}, control);
  const double classes = search::estimate(plan, 0.3, control).classes.at(9);
  CHECK(2 * classes > 2521578);
  CHECK(classes < 2521578 * 2);
}

TEST_CASE("a problem that the layer tree cannot take is refused, with the reason") {
  for (const auto& [options, reason] : std::vector<std::pair<std::string, std::string>>{
           {"--group affine -n 3", "wreath group"},
           {"--deck 5^1 -n 3", "two or more attributes"},
           {"--deck 2^13 -n 3", "4096"},
           {"--deck 2^7 -n 49", "48"},
           {"-n 3 --containing 0000", "--containing"}}) {
    const Finished run = run_shell("isodeck enumerate --engine sections " + options);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions(reason));
  }
  CHECK_THROWS_WITH(by_layers(wreath_problem("2^7", 64, {"closer:2"})), mentions("--engine cards"));
  // Only the leaves are too large here, and they are tallied in a loop of their own.
  CHECK_THAT(run_shell("isodeck enumerate --deck 25x2 --avoid closer:1 -n 49 --threads 1 "
                       "--rule section-tree-1 --time 60")
                 .err,
             mentions("-n up to 48"));
}

TEST_CASE("crosscheck compares the whole tallies of both trees") {
  const Arguments::Values values{{"deck", {"3^3"}}, {"avoid", {"set"}}, {"by", {"stun"}}};
  CHECK(table_of("crosscheck", values).rows == table_of("enumerate", values).rows);
  CHECK_THAT(run_shell("isodeck crosscheck -n 5 --trees").err, mentions("both trees agree"));
  CHECK(run_shell("isodeck crosscheck -n 5 --trees --group affine").status == 2);

  const search::Tally tally = tally_by_cards(wreath_problem("3^3", 4));
  search::Tally other = tally;
  ++other.rbegin()->second;
  CHECK_THROWS_WITH(search::require_same_tallies(tally, other), mentions("4 cards"));
  other.erase(std::prev(other.end()));
  CHECK_THROWS_AS(search::require_same_tallies(other, tally), CheckFailed);
}

}  // namespace isodeck::testing
