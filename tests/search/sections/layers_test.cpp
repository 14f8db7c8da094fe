// Two layers, the affine parts of projective caps, and extreme hands, each against another method.
#include "search/methods/sections/classifier.hpp"
#include "search/methods/sections/sections.hpp"
#include "search/runs.hpp"
#include "support/catch.hpp"
#include "support/commands.hpp"
#include "support/script.hpp"

namespace isodeck::testing {
namespace {

Census census_by(const search::Problem& problem, const search::SectionVariant& variant, Isa isa) {
  Control control;
  control.isa = isa;
  control.threads = 2;
  return census_of(
      search::drive(*search::classification_by_sections(variant), problem, {}, control));
}

TEST_CASE("two layers and affine parts give the card tree's caps, in every instruction set") {
  const search::Problem problem = GENERATE(
      avoiding("3^3", "affine", {"set"}, 5), avoiding("3^3", "affine", {"set"}, 8),
      avoiding("3^4", "affine", {"set"}, 18), avoiding("pg:3,3", "linear", {"collinear"}, 5),
      avoiding("pg:3,3", "linear", {"collinear"}, 8),
      avoiding("pg:4,3", "linear", {"collinear"}, 19),
      avoiding("pg:4,2", "linear", {"collinear"}, 9),
      avoiding("pg:3,4", "collineations", {"collinear"}, 14));
  INFO(problem.deck().name() << " from " << problem.min_n);
  const Census expected = census_of(solve(problem));
  REQUIRE(!expected.empty());
  for (const Isa isa : available_isas())
    CHECK(census_by(problem, {.has_cap_methods = true, .fewest_cards_for_pieces = 0}, isa) ==
          expected);
}

TEST_CASE("a task that is cut into pieces has the same completions") {
  const search::Problem problem =
      GENERATE(avoiding("2^8", "affine", {"quad"}, 16), avoiding("2^7", "wreath", {"closer:3"}, 13),
               avoiding("3^4", "affine", {"set"}, 18));
  CHECK(census_by(problem, {.fewest_cards_for_pieces = 0}, best_isa()) ==
        census_by(problem, {.fewest_cards_for_pieces = 1 << 20}, best_isa()));
}

TEST_CASE("the filter of columns agrees with its twin") {
  Random random(26);
  const auto tables = std::make_unique<search::CapLayerTables>();
  for (const int size : {27, 81, 243}) {
    tables->size = size;
    search::LayerMask fixed;
    for (int card = 0; card < size / 6; ++card) fixed.add(static_cast<int>(random.below(size)));
    for (int a = 0; a < size; ++a) {
      tables->spared[a] = tables->spared_by_negative[a] = {};
      for (int b = 0; b < size; ++b) {
        tables->sums[a][b] = search::difference_of(3, a, search::difference_of(3, 0, b));
        if (!fixed.has(tables->sums[a][b])) tables->spared[a].add(b);
        if (!fixed.has(search::difference_of(3, a, b))) tables->spared_by_negative[a].add(b);
      }
    }
    for (int trial = 0; trial < 100; ++trial) {
      std::array<std::vector<uint8_t>, 2> cards;
      for (int i = 0; i < trial % 9; ++i) cards[random.below(2)].push_back(random.below(size));
      const search::LayerMask& open = tables->spared[random.below(size)];
      const int wanted =
          1 + static_cast<int>(random.below(std::min(size / 2, search::kMostInThirdLayer)));
      const auto expected =
          search::column_filter(Isa::kScalar)(*tables, open, cards[0], cards[1], wanted).words;
      for (const Isa isa : available_isas())
        REQUIRE(search::column_filter(isa)(*tables, open, cards[0], cards[1], wanted).words ==
                expected);
    }
  }
}

// The search supplies the cap, and the stage gets only its two large layers, in a random position.
TEST_CASE("a planted cap of 112 is found again from its two large layers") {
  const search::Problem problem = avoiding("3^6", "affine", {"set"});
  Control control;
  const std::unique_ptr<search::Subproblem> top =
      search::top_subproblem(problem.action, problem.avoid);
  search::add_smaller_subproblems(*top);
  Hand found;
  for (const std::string& card :
       column_of(table_of("caps search", {{"deck", {"3^6"}}, {"target", {"112"}}}), "card"))
    found.push_back(parse_card(problem.deck(), card));
  const std::vector<Permutation> generators = problem.action->generators();
  std::vector<int> cap = top->dense.indices(found);
  std::array<search::HandClass, 3> layers;
  for (Random random(1); layers[0].cards.size() != 45 || layers[1].cards.size() != 45;) {
    const Permutation& map = generators[random.below(generators.size())];
    for (int& card : cap) card = map[card];
    std::ranges::sort(cap);
    layers = {};
    for (const int card : cap) layers[card / 243].cards.push_back(card % 243);
  }
  int met = 0;
  search::CapLayers(*top->smaller, control)
      .join(layers[0], layers[1], 22, {}, [&](std::span<const int> hand, int64_t, int64_t) {
        met += problem.action->isomorphism(top->dense.hand(hand), found) ? 1 : -100;
      });
  CHECK(met > 0);
}

TEST_CASE("the largest cap of PG(5, 3) is Hill's") {
  CHECK(output_of("isodeck caps max --deck pg:5,3 --format csv | cut -d, -f1,3") ==
        "size,classes\n56,1\n");
}

TEST_CASE("the layers find the extreme hands that the tree does, at every size") {
  const auto [deck, pattern, last] =
      GENERATE(table<std::string, std::string, int>({{"3^2", "set", 9},
                                                     {"3^3", "set", 27},
                                                     {"3^4", "set", 12},
                                                     {"2^3", "quad", 8},
                                                     {"2^5", "quad", 20},
                                                     {"4^3", "quad", 13}}));
  const Arguments::Values problem{{"deck", {deck}}, {"group", {"affine"}}, {"by", {pattern}}};
  const auto run = [&](Arguments::Values more) {
    more.insert(problem.begin(), problem.end());
    return table_of("enumerate", more).rows;
  };
  Random random(1);
  for (int n = last; n >= 0; n -= 1 + static_cast<int>(random.below(3))) {
    INFO(deck << " " << n);
    const std::vector<Row> all = run({{"n", {to_cell(n)}}});
    const size_t kept = std::min<size_t>(all.size(), deck == "3^4" ? 1 : 2);
    const std::vector<Row> most(all.end() - static_cast<std::ptrdiff_t>(kept), all.end());
    const auto by_layers = [&](const std::string& condition) {
      return run({{"n", {to_cell(n)}}, {"where", {condition}}, {"rule", {"extreme-layers-1"}}});
    };
    // Small hands are mostly alike, and each class would be met thousands of times.
    if (n < 8 && deck != "3^2" && deck != "2^3") break;
    CHECK(by_layers(pattern + ">=" + most[0][1]) == most);
    if (all[0][1] != "0" || last < 10)
      CHECK(by_layers(pattern + "<=" + all[0][1]) == std::vector(1, all[0]));
    for (const std::string sense : {"min", "max"}) {
      const Table best = table_of(
          sense,
          {{"deck", {deck}}, {"what", {pattern}}, {"n", {to_cell(n)}}, {"engine", {"sections"}}});
      CHECK(column_of(best, "best")[0] == (sense == "min" ? all.front() : all.back())[1]);
    }
  }
}

TEST_CASE("the layers split their classes under the wreath group") {
  const std::string problem =
      GENERATE("--deck 3^3 -n 12 --where 'set<=4' --by stun", "--deck 3^2 -n 5 --where 'set>=1'",
               "-n 12 --where 'set>=14' --by stabiliser");
  CHECK(output_of("isodeck enumerate --engine cards " + problem) ==
        output_of("isodeck enumerate --rule extreme-layers-1 " + problem));
}

TEST_CASE("tasks of the layers that are cut up by threads and pauses give the same classes") {
  const std::string problem =
      GENERATE("-n 27 --where 'set<=13'", "--deck evenquads -n 20 --where 'quad>=110'");
  const std::string command =
      "isodeck enumerate --group affine --rule extreme-layers-1 --list " + problem;
  const Scratch scratch;
  const std::string whole = output_of(command + " --threads 1");
  CHECK(std::ranges::count(whole, '\n') > 1);
  CHECK(output_of(command + " --threads 8") == whole);
  CHECK(
      run_shell(command + " --threads 2 --checkpoint c --checkpoint-every 0.01 -o list && cat list",
                scratch.folder())
          .out == whole);
}

TEST_CASE("shards of the layers add up, and a range takes the complements of its smaller hands") {
  const Scratch scratch;
  const std::string command = "isodeck enumerate --group affine -n 22 --where 'set<=4'";
  CHECK(output_of("for i in 0 1 2; do " + command +
                      " --shard $i/3 -o $i.json; done; isodeck merge ?.json",
                  scratch.folder()) == output_of(command));
  const std::string quads = "isodeck max quad --deck 2^4 --format csv -n ";
  CHECK(output_of(quads + "5..11 | tail -3 | cut -d, -f1-3") ==
        output_of("for n in 9 10 11; do " + quads +
                  "$n --engine nauty | tail -1 | cut -d, -f1-3; done"));
}

}  // namespace
}  // namespace isodeck::testing
