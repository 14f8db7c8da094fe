// The verifier is a second opinion only while it shares no code with what it checks.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

TEST_CASE("the verifier includes nothing of the search, nor the shortcuts for matches") {
  const Finished includes = run_shell(
      R"(grep -ho '^#include ".*"' verify.* *scanner.* | cut -d'"' -f2 | grep -v ^core/ | sort -u)",
      source_folder() / "solver/caps");
  CHECK(lines_of(includes.out) == std::vector<std::string>{"caps/scanner.hpp", "caps/verify.hpp",
                                                           "deck/dense_deck.hpp",
                                                           "deck/pattern.hpp"});
  CHECK(run_shell("grep -l most_attributes_with *", source_folder() / "solver/caps").out ==
        "column_scanner.cpp\n");
}

}  // namespace
}  // namespace isodeck::testing
