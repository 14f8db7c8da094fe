// `count`, as a user runs it.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

std::string count_csv(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"count", "--format", "csv"});
  return run_isodeck(arguments).out;
}

TEST_CASE("count prints sizes, runs of decks and totals") {
  CHECK(lines_of(count_csv({})).size() == 83);
  CHECK(count_csv({"-n", "78..79"}) == "deck,n,classes\n3^4,78,20\n3^4,79,4\n");
  CHECK(count_csv({"--deck", "2^1..3", "-n", "3"}) ==
        "deck,n,classes\n2^1,3,0\n2^2,3,1\n2^3,3,3\n");
  CHECK(count_csv({"--deck", "2^3..4", "--total"}) == "deck,classes\n2^3,22\n2^4,402\n");
  CHECK(count_csv({"--deck", "2^40", "-n", "1099511627774"}) ==
        "deck,n,classes\n2^40,1099511627774,40\n");
  CHECK(run_isodeck({"count", "--deck", "3^2..3", "-n", "3", "--format", "bfile"}).out ==
        "2 4\n3 10\n");
}

TEST_CASE("count refuses what is wrong or too large, and says what is allowed") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--deck 10^30", "would fit"},
      {"--deck 2^64 --total", "would fit"},
      {"--deck 4^12 --group affine", "would fit"},
      {"--deck 3^1..3 -n 0..99999999999", "would fit"},
      {"-n 82", "0 to 81"},
      {"--deck 3^5..2", "A <= B"},
      {"--deck 6^2 --group affine", "prime"},
      {"--group affine --method partitions", "wreath"},
      {"--total -n 3", "leave out"}};
  for (const auto& [arguments, message] : cases) {
    const Finished run = run_shell("isodeck count " + arguments);
    INFO(arguments);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions(message));
  }
}

TEST_CASE("a count that runs out of time says so") {
  const Finished run = run_shell("isodeck count --deck 4^12 -n 0..5000 --time 0.05 --format json");
  CHECK(run.status == 3);
  CHECK_THAT(run.out, mentions("\"complete\": false"));
}

}  // namespace
}  // namespace isodeck::testing
