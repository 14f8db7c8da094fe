// What the program says to someone who does not know it yet.
#include "support/catch.hpp"
#include "support/script.hpp"

namespace isodeck::testing {
namespace {

TEST_CASE("an unknown name suggests the nearest") {
  const auto [command, nearest] = GENERATE(table<std::string, std::string>(
      {{"enumrate -n 3", "enumerate"},
       {"caps verfy", "verify"},
       {"enumerate -n 3 --aviod set", "--avoid"},
       {"enumerate -n 3 --group afine", "affine"},
       {"enumerate -n 3 --avoid colinear", "collinear"},
       {"enumerate -n 3 --avoid close:3", "closer:R"},
       {"min cards --meet 'balls:1>=1'", "ball:R"},
       {"max card", "cards"},
       {"canon 0000", "hand canon"},
       {"oeis chek A034216 x", "check"},
       {"enumerate --n 3", "-n"},
       {"count --output x", "-o"},
       {"count --deck evenquad", "evenquads"},
       {"count --deck 'PG(2,7)'", "pg:D,Q"},
       {"enumerate -n 3 --by raduis", "radius"},
       {"enumerate -n 3 --where 'distanse>=2'", "distance"},
       {"enumerate -n 3 --rule tuned-wreth-1", "tuned-wreath-1"},
       {"enumerate -n 3 --rule tuned-wreath-1+prunned-1", "tuned-wreath-1+pruned-1"},
       {"run key.toml", "avoid"},
       {"run command.toml", "caps max"}}));
  const Scratch scratch;
  scratch.write("key.toml", "[[job]]\ncommand = 'enumerate'\navoids = 'set'\n");
  scratch.write("command.toml", "[[job]]\ncommand = 'cap max'\n");
  const Finished run = run_shell("isodeck " + command, scratch.folder());
  CHECK(run.status == 2);
  CHECK_THAT(run.err, mentions("did you mean '" + nearest + "'?"));
  CHECK_THAT(run_shell("isodeck enumerate -n 3 --group xyz").err, !mentions("did you mean"));
}

TEST_CASE("a refusal names what would work") {
  CHECK_THAT(run_shell("isodeck count --symmetry X").err,
             mentions("--symmetry is an option of") && mentions("enumerate"));
  CHECK_THAT(run_shell("isodeck enumerate --deck points:7 --group auto --avoid 'orbit:1 2'").err,
             mentions("give --generators, or list the matches"));
  CHECK_THAT(run_shell("isodeck enumerate -n 3 --group affine --avoid stun").err,
             mentions("--group auto"));
  CHECK_THAT(run_shell("isodeck enumerate -n 3 --group affine --by radius").err,
             mentions("--group wreath"));
  CHECK_THAT(run_shell("isodeck export cards").err, mentions("use max or min"));
}

TEST_CASE("an error in a hand names the option that has the hand") {
  const auto [option, value] =
      GENERATE(table<std::string, std::string>({{"--avoid", "like:0000 003"},
                                                {"--avoid", "orbit:0000 003"},
                                                {"--by", "like:0000 003"},
                                                {"--where", "like:0000 003>=1"},
                                                {"--meet", "like:0000 003<=1"},
                                                {"--containing", "0000 003"},
                                                {"--within", "0000 003"}}));
  const Finished run = run_shell("isodeck enumerate -n 3 " + option + " '" + value + "'");
  CHECK(run.status == 2);
  CHECK_THAT(run.err, mentions("in the hand of " + option + ": ") && mentions("'003'"));
}

TEST_CASE("a long help has its options in groups") {
  CHECK(output_of("isodeck enumerate --help | grep -E '^[A-Z].*:$' | tr A-Z a-z | xargs") ==
        "the deck and its group: which hands: what to report: the method and its proof: long runs: "
        "reading hands: common options: examples:\n");
}

}  // namespace
}  // namespace isodeck::testing
