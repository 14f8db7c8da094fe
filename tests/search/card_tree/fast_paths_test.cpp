// The ways round the card tree's slow cases, each beside its plain twin.
#include <set>

#include "search/constraints/closer.hpp"
#include "search/methods/tree/statistic_lanes.hpp"
#include "search/runs.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

search::Problem in_plane(const char* deck, int max_n) {
  return avoiding(deck, default_group(parse_deck(deck)), {}, 0, max_n);
}

void check_one_hand_of_each_class(const std::string& rule, const search::Problem& problem) {
  Listing listed;
  solve_by(rule, problem, {.make_sink = listing_into(listed)}, 2);
  const DenseDeck deck(problem.deck());
  std::set<Hand> images;
  for (const auto& [cards, stabiliser] : listed) {
    REQUIRE(images.insert(problem.action->least_image(deck.hand(cards)).hand).second);
    REQUIRE(problem.action->stabiliser(deck.hand(cards)).order == stabiliser);
  }
  uint64_t classes = 0;
  for (const search::Count& count : solve(problem).counts) classes += count.classes;
  CHECK(images.size() == classes);
}

}  // namespace

TEST_CASE("the column tree has the whole tally of the card tree, on every instruction set") {
  const auto [deck, n, avoid] =
      GENERATE(table<std::string, int, std::vector<std::string>>({{"2^8", 6, {}},
                                                                  {"2^4", 8, {}},
                                                                  {"3^4", 6, {}},
                                                                  {"3^3", 8, {"set"}},
                                                                  {"2^9", 7, {"closer:4"}},
                                                                  {"9^2", 8, {}},
                                                                  {"30^2", 4, {}},
                                                                  {"12^1", 8, {}},
                                                                  {"2x3^2x2x5", 5, {}},
                                                                  {"2^13", 3, {}}}));
  INFO(deck);
  const search::Problem problem = avoiding(deck, "wreath", avoid, 0, n);
  const search::Tally expected = solve(problem).state.tally;
  for (const Isa isa : available_isas())
    CHECK((solve_by("column-tree-1", problem, {}, 2, isa).state.tally == expected));
}

TEST_CASE("every instruction set of the column tree lists the same hands") {
  for (const search::Problem& problem :
       {avoiding("2^16", "wreath", {}, 4, 4), avoiding("3^7", "wreath", {}, 4, 4),
        avoiding("2^6", "wreath", {}, 8, 8)}) {
    Listing plain;
    solve_by("column-tree-1", problem, {.make_sink = listing_into(plain)}, 1, Isa::kScalar);
    for (const Isa isa : available_isas()) {
      Listing listed;
      solve_by("column-tree-1", problem, {.make_sink = listing_into(listed)}, 1, isa);
      CHECK((listed == plain));
    }
  }
}

TEST_CASE("every instruction set counts the same matches of three cards") {
  for (const auto& [deck, pattern] :
       {std::pair("3^5", "soot"), {"3^3", "stun"}, {"2^9", "like:000000000 000000001 000000010"}}) {
    search::Problem problem = avoiding(deck, "wreath", {}, 0, 5);
    problem.by = {{parse_pattern(problem.deck(), {pattern})}};
    const search::Tally plain = solve(problem, {}, 1, Isa::kScalar).state.tally;
    for (const Isa isa : available_isas()) CHECK((solve(problem, {}, 1, isa).state.tally == plain));
  }
}

TEST_CASE("large stabilisers that are passed down the tree are those of the action") {
  check_one_hand_of_each_class("tuned-parallelograms-1", avoiding("2^5", "affine", {}, 0, 16));
  check_one_hand_of_each_class("tuned-affine-1", avoiding("2^6", "affine", {}, 0, 12));
  check_one_hand_of_each_class("tuned-wreath-1", avoiding("7^2", "wreath", {}, 0, 7));
}

TEST_CASE("the column tree reaches the largest decks, where its self-checks hold it to the count") {
  for (const char* deck : {"2^16", "4^8", "16^4", "256^2"}) {
    INFO(deck);
    const search::Result result = solve_by("column-tree-1", avoiding(deck, "wreath", {}, 0, 4));
    CHECK(std::ranges::count(result.checks, "Burnside count") == 1);
  }
  CHECK_THROWS_WITH(solve_by("column-tree-1", avoiding("2^5", "wreath", {}, 9, 9)),
                    mentions("at most 8 cards"));
}

TEST_CASE(
    "the column tree, and the scores by lines and by parallelograms, list one hand of each class") {
  check_one_hand_of_each_class("column-tree-1", avoiding("2^7", "wreath", {}, 0, 5));
  check_one_hand_of_each_class("column-tree-1", avoiding("3x2x3x4", "wreath", {}, 0, 4));
  check_one_hand_of_each_class("tuned-lines-1", in_plane("pg:2,4", 21));
  check_one_hand_of_each_class("tuned-parallelograms-1", avoiding("3^3", "affine", {}, 0, 13));
}

TEST_CASE("the scores by lines give the tally of those by secants, on every instruction set") {
  for (const auto& [deck, n] : {std::pair{"pg:2,2", 7}, {"pg:2,5", 9}, {"ag:2,7", 7}}) {
    INFO(deck);
    const search::Problem problem = in_plane(deck, n);
    const search::Tally expected = solve(problem).state.tally;
    for (const Isa isa : available_isas())
      CHECK(solve_by("tuned-lines-1", problem, {}, 1, isa).state.tally == expected);
  }
}

TEST_CASE("the scores by parallelograms give the tally of those by hyperplanes") {
  const auto [deck, n, avoid] =
      GENERATE(table<std::string, int, std::vector<std::string>>({{"3^1", 1, {}},
                                                                  {"3^3", 13, {}},
                                                                  {"3^4", 11, {}},
                                                                  {"3^4", 21, {"set"}},
                                                                  {"3^5", 8, {}},
                                                                  {"9^2", 8, {}},
                                                                  {"2^1", 1, {}},
                                                                  {"2^5", 16, {}},
                                                                  {"4^3", 14, {}},
                                                                  {"2^7", 13, {"quad"}},
                                                                  {"2^8", 11, {}}}));
  INFO(deck);
  const search::Problem problem = avoiding(deck, "affine", avoid, 0, n);
  const search::Tally expected = solve_by("tuned-affine-1", problem).state.tally;
  // Threads hand branches to each other, so a scorer must catch up with a path that it never took.
  CHECK(solve_by("tuned-parallelograms-1", problem, {}, 8).state.tally == expected);
  Listing first;
  for (const Isa isa : available_isas()) {
    Listing listed;
    const search::Options options{.make_sink = listing_into(listed)};
    CHECK(solve_by("tuned-parallelograms-1", problem, options, 1, isa).state.tally == expected);
    if (first.empty()) first = listed;
    CHECK(listed == first);
  }
}

TEST_CASE("the masks of lines close the cards that the masks of pairs do") {
  for (const char* name : {"pg:2,4", "pg:2,23", "ag:3,3", "pg:3,3"}) {
    INFO(name);
    const DenseDeck deck(parse_deck(name));
    const Pattern collinear = parse_pattern(deck.deck(), {"collinear"});
    REQUIRE(search::LineMasks::suits(deck, collinear));
    const Control control;
    search::Closer closer(deck, collinear, control);
    ClosingCards closing(deck, collinear, 3, control);
    std::vector<int> cards = identity_permutation(deck.size());
    Random random(1);
    for (int trial = 0; trial < 20; ++trial) {
      random.shuffle(cards);
      const std::span hand = std::span(cards).first(5);
      std::vector<Word> open = closer.open_cards({});
      for (size_t i = 0; i < hand.size(); ++i) {
        remove_card(open.data(), hand[i]);
        closing.for_each_mask(hand.first(i), hand[i], [&](const Word* mask) {
          for (size_t w = 0; w < open.size(); ++w) open[w] &= ~mask[w];
        });
      }
      REQUIRE(closer.open_cards(hand) == open);
    }
  }
}

TEST_CASE("the lanes of a statistic give the values that it has afresh") {
  constexpr int kMostCards = 7;
  Random random(1);
  for (const char* name : {"3^4", "2^11", "4^3", "2x3^2x5", "weight:7,3", "pg:3,4", "ag:3,4"}) {
    const DenseDeck deck(parse_deck(name));
    for (const Statistic& statistic : statistics()) {
      if (!statistic.has_meaning(deck.deck())) continue;
      INFO(statistic.name << " on " << name);
      const auto lanes = search::statistic_lanes(statistic, deck, kMostCards);
      std::vector<int> hand;
      for (int step = 0; step < 200; ++step) {
        if (hand.size() == kMostCards) hand.resize(random.below(kMostCards));
        const int card = static_cast<int>(random.below(deck.size()));
        if (std::ranges::count(hand, card) > 0) continue;
        const size_t n = hand.size();
        hand.push_back(card);
        REQUIRE(lanes->with(n, card) == statistic.of(deck.deck(), deck.hand(hand), {}));
        lanes->descend(n, card);
      }
    }
  }
}

TEST_CASE("every tree splits its leaves by a statistic as their own hands do") {
  for (const Statistic& statistic : statistics()) {
    search::Problem problem = avoiding("3^4", "wreath", {}, 6, 6);
    problem.by = {{.statistic = &statistic}};
    const DenseDeck deck(problem.deck());
    Listing listed;
    solve(problem, {.make_sink = listing_into(listed)});
    Census expected;
    for (const auto& [cards, stabiliser] : listed)
      ++expected[{6, statistic.of(deck.deck(), deck.hand(cards), {}), stabiliser.get_str()}];
    for (const char* rule : {"tuned-wreath-1", "section-tree-1", "column-tree-1"}) {
      INFO(statistic.name << " by " << rule);
      CHECK(census_of(solve_by(rule, problem)) == expected);
    }
  }
}

// The rows of a shard go into a digest, so each of those is formatted by itself.
TEST_CASE("rows that are copied from a frame are those that the format writes") {
  for (const char* format : {"table", "csv", "markdown", "latex", "gap"}) {
    INFO(format);
    const std::string command = fmt::format(
        "isodeck enumerate -n 5..6 --list --rule tuned-wreath-1 --quiet --format {}", format);
    const std::string rows = " | grep '[0-9]' | grep -v '^[#%]' | sort";
    const std::string framed = run_shell(command + rows, source_folder()).out;
    CHECK(lines_of(framed).size() > 10'000);
    CHECK((framed == run_shell(command + " --shard 0/1" + rows, source_folder()).out));
  }
}

}  // namespace isodeck::testing
