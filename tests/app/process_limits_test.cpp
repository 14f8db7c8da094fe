// The program under a limit on its time, threads or memory.
#include "support/catch.hpp"
#include "support/hands.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

// A run that needs more CPU time than this is killed.
Finished run_briefly(const std::string& words) {
  return run_shell("ulimit -t 6; isodeck " + words + " --threads 1");
}

// The limit on threads does not bind root, so root runs a copy of the program as nobody.
Finished run_with_threads_limited(int threads, const std::string& words) {
  const Scratch scratch;
  return run_shell(
      "cp \"$(command -v isodeck)\" . && chmod a+rx . isodeck\n"
      "((EUID == 0)) && as_user='setpriv --reuid=65534 --regid=65534 --clear-groups'\n"
      "$as_user prlimit --nproc=" +
          std::to_string(threads) + " ./isodeck " + words,
      scratch.folder());
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(__clang__)
// The sanitizers fail first under these limits, and clang's OpenMP aborts with its own message.
constexpr const char* kNeedsPlainBuild = "[.]";
#else
constexpr const char* kNeedsPlainBuild = "";
#endif

}  // namespace

TEST_CASE("a stop reaches the set-up, and the work on one hand", kNeedsPlainBuild) {
  for (const std::string words :
       {"enumerate --deck 3^10 -n 30 --estimate", "enumerate --deck 65521^1 --group affine -n 3",
        "enumerate --deck 26^1 -n 14 --by 'like:0 1 2 3 4 5 6 7'",
        "enumerate --deck 36^2 -n 600 --by set", "enumerate --deck 36^2 -n 600 --avoid set",
        "game odds --deck 26^1 --goal 'like:0 1 2 3 4 5 6 7' -n 14 --by matches",
        "caps max --deck 36^3"}) {
    INFO(words);
    CHECK(run_briefly(words + " --time 0.5").status == 3);
  }
}

TEST_CASE("a stop ends the set-up of a large group", kNeedsPlainBuild) {
  const Scratch scratch;
  // The second group is S_50 wr S_2, and the third is dihedral. No bound gives their orders.
  run_shell(R"sh(
    echo "[($(seq -s, 50)),(1,2),$(for i in {1..50}; do printf '(%d,%d)' $i $((i + 50)); done)]" >100.g
    echo "[($(seq -s, 32768)),$(for i in {1..16384}; do printf '(%d,%d)' $i $((32769 - i)); done)]" >32768.g
  )sh",
            scratch.folder());
  for (const std::string words : {"enumerate --deck ag:16,2 -n 9", "enumerate --deck pg:15,2 -n 9",
                                  "enumerate --deck points:100 --generators 100.g -n 50",
                                  "count --deck points:32768 --generators 32768.g -n 3"}) {
    INFO(words);
    CHECK(run_shell("ulimit -t 1; isodeck " + words + " --threads 1 --time 0.1", scratch.folder())
              .status == 3);
  }
}

TEST_CASE("a long cycle takes little memory, and a symmetric group little time", kNeedsPlainBuild) {
  const Finished run = run_shell(R"sh(
    ulimit -t 10 -d 100000
    isodeck count --deck points:8192 --generators "($(seq -s, 8192))" -n 2 --format csv | tail -n 1
    ulimit -t 2
    isodeck enumerate -n 0 --deck points:100 --generators "[($(seq -s, 100)),(1,2)]" 2>&1 | grep -o '93326215443944152681'
  )sh");
  CHECK(run.out == "points:8192,2,4096\n93326215443944152681\n");
}

TEST_CASE("a hand with a huge stabiliser is soon known to have a symmetry, or to lack it",
          kNeedsPlainBuild) {
  // The largest caps of pg:D,2 are the complements of hyperplanes. The first map keeps some of
  // those. The second has order 3 and fixes no point, so it keeps none.
  for (const auto& [words, classes] : std::vector<std::pair<std::string, std::string>>{
           {"--deck pg:6,2 -n 64 --symmetry '0100000 1000000 0001000 0010000 0000100 0000010 "
            "0000001'",
            "64,1,"},
           {"--deck pg:5,2 -n 32 --symmetry '010000 110000 000100 001100 000001 000011'",
            "32,0,"}}) {
    const Finished run =
        run_briefly("enumerate --avoid collinear --engine sections --format csv " + words);
    REQUIRE(run.status == 0);
    CHECK(lines_of(run.out).back().starts_with(classes));
  }
}

TEST_CASE("a quick proof of a maximum does not wait for the search", kNeedsPlainBuild) {
  const Finished run =
      run_briefly("caps max --deck 2^13 --avoid closer:8 --method enumerate --format csv");
  REQUIRE(run.status == 0);
  CHECK(lines_of(run.out).back().starts_with("4,wreath,"));
}

TEST_CASE("hand info leaves blank a count of long Sets that would take minutes", kNeedsPlainBuild) {
  const Deck deck{21, 3};
  Random random(1);
  const std::string hand = format_hand(random_hand(deck, 250, random));
  const Finished run = run_briefly("hand info '" + hand + "' --deck 21^3");
  CHECK(run.status == 0);
  CHECK_THAT(run.err, mentions("left blank: set;"));
}

TEST_CASE("threads that cannot start are exit 2, in every library", kNeedsPlainBuild) {
  for (const int limit : {1, 6}) {
    for (const std::string words : {"count --deck 3^8", "enumerate -n 13", "quarto solve"}) {
      INFO(words << " with at most " << limit << " threads");
      const Finished run = run_with_threads_limited(limit, words + " --threads 64 --time 60");
      CHECK(run.status == 2);
      CHECK_THAT(run.err, mentions("--threads") && mentions("ulimit -u"));
    }
  }
}

TEST_CASE("memory that runs out, in GMP too, is exit 2", kNeedsPlainBuild) {
  for (const std::string words : {"count --deck 3^10", "squares quad --deck 65536^10000"}) {
    INFO(words);
    const Finished run = run_shell("ulimit -d 3000; isodeck " + words + " --quiet");
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions("memory"));
  }
}

}  // namespace isodeck::testing
