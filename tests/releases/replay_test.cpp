// The first promise: what a release printed, every later one prints.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

TEST_CASE("the commands and stored files of release 1 give what release 1 gave") {
  const std::string name =
      GENERATE("counting", "enumeration", "rules", "hands", "subjects", "stored");
  const std::string transcript = "1/" + name + ".txt";
  const Finished replayed = run_shell("./replay " + transcript + " | diff -u " + transcript + " -",
                                      source_folder() / "tests/releases");
  INFO(transcript << "\n" << replayed.out << replayed.err);
  CHECK(replayed.status == 0);
}

}  // namespace
}  // namespace isodeck::testing
