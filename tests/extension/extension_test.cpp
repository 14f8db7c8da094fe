// The pattern and the group in this folder, through the commands, against every subset of 4^2.
#include <bit>

#include "app/commands.hpp"
#include "support/catch.hpp"

namespace isodeck::testing {
namespace {

// Bit 4r + c stands for the card rc.
using Subset = uint32_t;

Subset turned(Subset subset) { return (subset << 1 & 0xeeee) | (subset >> 3 & 0x1111); }

int tiles_in(Subset subset) {
  const Subset pairs = subset & turned(subset);
  return std::popcount(pairs & (pairs << 4 | pairs >> 12));
}

Subset subset_of(const std::vector<std::string>& cards) {
  Subset subset = 0;
  for (const std::string& text : cards) {
    for (const Card& card : parse_hand({4, 2}, text)) subset |= 1U << (4 * card[0] + card[1]);
  }
  return subset;
}

struct Classes {
  int classes = 0;
  int hands = 0;
};

// By the number of cards, then of tiles.
std::map<std::pair<int, int>, Classes> every_class() {
  std::map<std::pair<int, int>, Classes> all;
  for (Subset subset = 0; subset < 1U << 16; ++subset) {
    Subset least = subset;
    for (Subset image = turned(subset); image != subset; image = turned(image))
      least = std::min(least, image);
    Classes& kind = all[{std::popcount(subset), tiles_in(subset)}];
    kind.classes += least == subset ? 1 : 0;
    ++kind.hands;
  }
  return all;
}

Outcome run(std::string_view command, Arguments::Values values) {
  Control control;
  control.threads = 2;
  values["deck"] = {"4^2"};
  return run_command(find_command(all_commands, command), values, control);
}

std::vector<std::string> column(const Outcome& outcome, std::string_view name) {
  std::vector<std::string> cells;
  for (const Row& row : outcome.table.rows)
    cells.push_back(row.at(outcome.table.find_column(name).value()));
  return cells;
}

std::string cell(const Outcome& outcome, std::string_view name) {
  return column(outcome, name).at(0);
}

const std::string kTwelve = "01 03 10 11 12 13 21 23 30 31 32 33";

TEST_CASE("enumerate takes a new pattern and a new group") {
  std::vector<Row> all;
  std::vector<Row> free;
  for (const auto& [kind, count] : every_class()) {
    all.push_back(make_row(kind.first, kind.second, count.classes, count.hands));
    if (kind.second == 0) free.push_back(make_row(kind.first, count.classes, count.hands));
  }
  CHECK(run("enumerate", {{"group", {"turns"}}, {"by", {"tile"}}, {"n", {"0..16"}}}).table.rows ==
        all);
  CHECK(run("enumerate", {{"group", {"turns"}}, {"avoid", {"tile"}}}).table.rows == free);
  CHECK_THROWS_WITH(run("enumerate", {{"avoid", {"tile"}}}),
                    mentions("does not preserve the pattern tile"));
}

TEST_CASE("so does caps max") {
  const auto all = every_class();
  REQUIRE(!all.contains({13, 0}));
  const Outcome outcome = run("caps max", {{"group", {"turns"}}, {"avoid", {"tile"}}});
  CHECK(cell(outcome, "size") == "12");
  CHECK(cell(outcome, "classes") == to_cell(all.at({12, 0}).classes));
  CHECK(cell(outcome, "hands") == to_cell(all.at({12, 0}).hands));
  CHECK(tiles_in(subset_of(column(outcome, "example"))) == 0);
}

TEST_CASE("branch and bound does not take the group for transitive") {
  for (const char* pattern : {"closer:2", "stun", "like:00 01 12"}) {
    const auto rows = [&](const char* method) {
      return run("caps max", {{"group", {"turns"}}, {"avoid", {pattern}}, {"method", {method}}})
          .table.rows;
    };
    CHECK(rows("bound") == rows("enumerate"));
  }
}

TEST_CASE("so does caps search") {
  const Subset found = subset_of(column(
      run("caps search", {{"group", {"turns"}}, {"avoid", {"tile"}}, {"target", {"12"}}}), "card"));
  CHECK(std::popcount(found) == 12);
  CHECK(tiles_in(found) == 0);
  CHECK_THROWS_WITH(run("caps search", {{"group", {"wreath"}}, {"avoid", {"tile"}}}),
                    mentions("does not preserve"));
}

TEST_CASE("so does caps verify") {
  const Outcome full = run("caps verify", {{"avoid", {"tile"}}, {"hand", {kTwelve}}});
  CHECK(cell(full, "valid") == to_cell(true));
  CHECK(cell(full, "maximal") == to_cell(true));
  const Outcome over = run("caps verify", {{"avoid", {"tile"}}, {"hand", {kTwelve + " 00"}}});
  CHECK(over.exit == ExitCode::kNo);
  CHECK(cell(over, "violations") == to_cell(tiles_in(subset_of({kTwelve, "00"}))));
}

TEST_CASE("so does hand info") {
  const Outcome info = run("hand info", {{"group", {"turns"}}, {"hand", {kTwelve}}});
  CHECK(cell(info, "canonical") == "00 02 10 11 12 13 20 22 30 31 32 33");
  CHECK(cell(info, "stabiliser") == "2");
  CHECK(cell(info, "hands") == "2");
  CHECK(cell(info, "automorphisms") == "2");
  CHECK(cell(info, "tile") == "0");
  CHECK(cell(run("hand info", {{"group", {"turns"}}, {"hand", {"33 30 03 00 11"}}}), "tile") ==
        "1");
}

}  // namespace
}  // namespace isodeck::testing
