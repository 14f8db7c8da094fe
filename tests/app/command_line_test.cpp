#include "core/version.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

Finished enumerate_with(const std::string& options) {
  return run_shell("isodeck enumerate " + options);
}

}  // namespace

TEST_CASE("the edges of the sizes and decks work") {
  const auto row = [](const std::string& options) {
    return lines_of(enumerate_with(options + " --format csv").out).back();
  };
  CHECK(row("-n 0") == "0,1,1");
  CHECK(row("-n 1") == "1,1,81");
  CHECK(row("-n 75") == "75,12473,324540216");
  CHECK(row("-n 81") == "81,1,1");
  CHECK(row("--deck 2^1 -n 2") == "2,1,1");
  CHECK(row("--deck 3^1 -n 2") == "2,1,3");
  CHECK(row("--deck 3^2 -n 5 --avoid set") == "5,0,0");
  CHECK(row("--deck 3^2 --maximal --list") == "4,00 01 12 22,8,9");
  CHECK(row("-n 2 --by stabiliser") == "2,96,1,324");
  CHECK(row("-n 3 --by set --by stabiliser --where 'set>=1' --where 'stabiliser>200'") ==
        "3,1,288,1,108");
}

TEST_CASE("bad usage is exit 2, with what is allowed") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"-n 82", "0 to 81"},
      {"-n 5..3", "A <= B"},
      {"-n -1", "A <= B"},
      {"", "-n is required"},
      {"-n 2 --deck 3^0", "D from 1"},
      {"-n 2 --deck 1^4", "K from 2"},
      {"-n 2 --deck banana", "'banana'"},
      {"-n 2 --threads 0", "from 1 to"},
      {"-n 2 --deck 10^30", "65536"},
      {"-n 2 --isa sse", "auto"},
      {"-n 2 --format xml", "csv"},
      {"-n 2 --time soon", "number"},
      {"-n 2 --shard 3/3", "I < M"},
      {"-n 2 --where set", "'set>=12'"},
      {"-n 2 --group affine --avoid stun", "does not preserve"},
      {"-n 2 --deck 6^2 --group affine", "prime power"},
      {"-n 2 --deck 40^2 --list", "up to 36"},
      {"-n 2 --list --checkpoint c", "-o FILE"},
      {"-n 2 --list --format bfile", "b-file"},
      {"-n 2 -n 3", "once"},
      {"-n 2 --checkpoint ./a.json -o a.json", "file of its own"},
      {"--deck 3^10 -n 59047 --by stun", "out of reach"},
      {"-n 2 --frobnicate", "--help"}};
  for (const auto& [options, message] : cases) {
    INFO(options);
    const Finished run = enumerate_with(options);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK_THAT(run.err, mentions(message));
  }
  CHECK_THAT(run_isodeck({"banana"}).err, mentions("enumerate"));
  CHECK(run_isodeck({}).status == 2);
}

TEST_CASE("an instruction set that the processor lacks is refused") {
  const bool has_neon = run_isodeck({"info"}).out.find("neon") != std::string::npos;
  const Finished run = enumerate_with(has_neon ? "-n 2 --isa avx2" : "-n 2 --isa neon");
  CHECK(run.status == 2);
  CHECK_THAT(run.err, mentions("scalar"));
}

TEST_CASE("a job of years says so, and a stop is exit 3 with the output marked") {
  const Finished timed = enumerate_with("-n 30 --time 0.1 --format json");
  CHECK(timed.status == 3);
  CHECK_THAT(timed.err, mentions("years") && mentions("isodeck count"));
  CHECK_THAT(timed.out, mentions("\"complete\": false"));
  for (const std::string signal : {"INT", "TERM", "USR1"}) {
    // The warning shows that the handlers are in place.
    const Finished run = run_shell(
        "exec 3>&1; coproc JOB { exec isodeck enumerate -n 30 2>&1 >&3; }; pid=$JOB_PID; "
        "exec 4<&\"${JOB[0]}\"; read -r <&4; kill -" +
        signal + " $pid; wait $pid");
    CHECK(run.status == 3);
    CHECK_THAT(run.out, mentions("# incomplete"));
  }
}

TEST_CASE("-o picks the format by extension, and a failed write is exit 4") {
  const Scratch scratch;
  const Finished run = run_shell("isodeck enumerate -n 3 -o a.csv --quiet", scratch.folder());
  CHECK((run.out + run.err).empty());
  CHECK(read_file(scratch.path("a.csv")) == "n,classes,hands\n3,20,85320\n");
  CHECK(enumerate_with("-n 30 -o /no/such/folder/a.csv").status == 4);
  CHECK(enumerate_with("-n 7 --list >/dev/full").status == 4);
}

TEST_CASE("an estimate tells a size that it did not sample from one that has no class") {
  const Finished rare = enumerate_with("--deck 3^5 --avoid set -n 45 --estimate --format csv");
  CHECK(lines_of(rare.out).back().starts_with("45,,"));
  CHECK_THAT(rare.err, mentions("unknown"));
  const Finished none = enumerate_with("--deck 3^2 --avoid set -n 5 --estimate --format csv");
  CHECK(lines_of(none.out).back().starts_with("5,0,"));
  CHECK_THAT(none.err, mentions("no classes"));
}

TEST_CASE("words in brackets reach the command as they were typed") {
  CHECK_THAT(run_isodeck({"hand", "canon", "[[0011]]"}).out, mentions("0000"));
  CHECK_THAT(enumerate_with("-n 1 '--deck=[[0011]]'").err, mentions("'[[0011]]'"));
  CHECK_THAT(run_isodeck({"merge", "[a,b]"}).err, mentions("[a,b]"));
  CHECK_THAT(run_isodeck({"info", "[x]"}).err, mentions("'[x]' was"));
}

TEST_CASE("a closed pipe ends the program quietly") {
  const Finished run = enumerate_with("-n 13 --list | head -2");
  CHECK(lines_of(run.out).size() == 2);
  CHECK(run.err.empty());
}

TEST_CASE("the threads follow SLURM, then the affinity mask, even when OpenMP pins") {
  const auto threads = [](const std::string& prefix) {
    return run_shell("unset SLURM_CPUS_PER_TASK; " + prefix +
                     " isodeck info --format csv | grep threads")
        .out;
  };
  CHECK(threads("SLURM_CPUS_PER_TASK=7") == "threads,7\n");
  CHECK(threads("taskset -c \"$(taskset -cp $$ | grep -oE '[0-9]+$')\"") == "threads,1\n");
  CHECK(threads("OMP_PROC_BIND=true") == threads(""));
}

TEST_CASE("the main job counts every size and enumerates some") {
  const auto lines = lines_of(run_isodeck({"crosscheck", "-n", "0..4", "--format", "csv"}).out);
  REQUIRE(lines.size() == 83);
  CHECK(lines[5] == "4,144,144,true");
  CHECK(lines[6] == "5,1245,,");
}

TEST_CASE("there is a version, and help with examples") {
  CHECK_THAT(run_isodeck({"--version"}).out, mentions(std::string("isodeck ") + version()));
  CHECK_THAT(enumerate_with("--help").out, mentions("Examples:") && mentions("--checkpoint"));
  CHECK_THAT(run_isodeck({"quarto", "solve", "--help"}).out,
             mentions("\n  isodeck quarto solve --position '0000 . . . / . 0111 . . / . . 1001 "
                      "1010 / . 1100 . .' --piece 0110\n"));
}

}  // namespace isodeck::testing
