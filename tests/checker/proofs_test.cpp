// The certificates that the checker must prove, however the run went.
#include <filesystem>
#include <numeric>

#include "algebra/finite_field.hpp"
#include "checker/certificates.hpp"
#include "checker/deck.hpp"
#include "core/random.hpp"

namespace isodeck::testing {
namespace {

TEST_CASE("each kind of claim is proved") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"caps max", "claim: deck 3^4; avoid set; group affine; most cards 20; classes 1"},
      {"caps max --method bound", "most cards 20; classes 1"},
      {"caps max --avoid stun", "avoid stun; group wreath; most cards 27; classes 1"},
      {"caps max --deck 2^9 --avoid quad", "most cards 24; classes 1"},
      {"caps max --deck evenquads --avoid quad",
       "deck 4^3; avoid quad; group affine; most cards 9"},
      {"caps max --deck 2^5 --avoid quad --method bound", "most cards 7; classes 1"},
      {"caps max --deck ag:3,3", "most cards 9; classes 1"},
      {"caps max --deck pg:2,9", "most cards 10; classes 1"},
      {"caps max --deck 2^4x3 --avoid closer:3", "most cards 6"},
      {"max cards --deck 3^5 --avoid set", "most cards 45"},
      {"max cards --deck 2^8 --avoid quad", "most cards 18"},
      {"max cards --deck 3^3 --avoid set -n 2..7", "sizes 2 to 7; most cards 7"},
      {"max cards --deck pg:2,7 --meet 'line<=5'", "most cards 29"},
      {"max cards --deck ag:2,4 --avoid collinear:4", "avoid collinear:4"},
      {"max cards --deck 6^2 --meet 'gridline<=2'", "group listed; most cards 12"},
      {"max cards --deck 2^3 --meet 'ball:1>=1'", "most cards 8"},
      {"min cards --deck 3^5 --meet 'ball:1>=1'", "fewest cards 27"},
      {"min cards --deck 2^7 --meet 'ball:1>=1'", "fewest cards 16"},
      {"min cards --deck ag:3,3 --meet 'hyperplane>=1'", "fewest cards 7"},
      {"min cards --deck 3^3 --meet 'set>=1'", "fewest cards 18"},
      {"min cards --deck 2^5 --meet 'values:3>=1'", "fewest cards 10"},
      {"min cards --deck 2^4 --meet 'ball:1=1'", "; no hand"},
      {"enumerate --deck weight:9,4 --meet 'subset:3>=1' -n 24..25", "classes 0 77"},
      {"enumerate --deck weight:9,4 --meet 'subset:2=3' -n 18", "classes 11"},
      {"enumerate --deck 8^2 --group auto --meet 'gridline<=2' -n 16", "classes 57"},
      {"enumerate --deck 3^3 --group affine --avoid set", "classes 1 1 1 1 2 2 3 2 3 1"},
      {"enumerate --group affine --avoid set -n 17..22", "classes 143 20 1 1 0 0"},
      {"enumerate --avoid set -n 20", "group wreath; sizes 20 to 20; classes 80"},
      {"enumerate -n 3..4", "classes 20 144"}};
  for (const auto& [command, claim] : cases)
    CHECK_THAT(certificate_of(command)[0], mentions(claim));
}

// The checker numbers the blocks by itself, and follows a walk that it does not repeat.
TEST_CASE("random blocks have certificates, whose counts are those of the card tree") {
  Random random(27);
  for (int trial = 0; trial < 15; ++trial) {
    const Scratch scratch;
    const int points = 12 + static_cast<int>(random.below(8));
    for (const char* name : {"floors", "ceilings"}) {
      std::string blocks;
      std::vector<int> cards(points);
      std::iota(cards.begin(), cards.end(), 0);
      random.shuffle(cards);
      cards.resize(3 + random.below(4));
      for (int shift = 0; shift < points; ++shift, blocks += "\n") {
        for (const int card : cards) blocks += fmt::format("{} ", (card + shift) % points + 1);
      }
      scratch.write(name, blocks);
    }
    const std::string problem = fmt::format(
        "--deck points:{} --group auto --meet 'file:floors>={}' --meet 'file:ceilings<={}'", points,
        random.below(3), 1 + random.below(3));
    INFO(problem);
    certificate_of("min cards " + problem, scratch);
    certificate_of("max cards " + problem, scratch);
    const std::string claim = certificate_of("enumerate -n 0..12 " + problem, scratch)[0];
    const std::string counts =
        script_output(scratch, "isodeck enumerate -n 0..12 --engine cards --quiet --format csv " +
                                   problem + " | tail -n +2 | cut -d, -f2 | xargs");
    const bool has_none = counts.find_first_of("123456789") == std::string::npos;
    CHECK_THAT(claim + "\n", mentions(has_none ? "no hand" : "classes " + counts));
  }
}

TEST_CASE("the checker's fields are the solver's") {
  for (const int size : {2, 3, 4, 7, 8, 9, 16, 25, 27, 32, 49, 61, 64}) {
    const checker::Field own(size);
    const FiniteField& field = FiniteField::of(size);
    int differences = 0;
    for (int a = 0; a < size; ++a) {
      for (int b = 0; b < size; ++b)
        differences +=
            own.add(a, b) != field.add(a, b) || own.times[a][b] != field.multiply(a, b) ? 1 : 0;
    }
    CHECK(differences == 0);
  }
}

TEST_CASE("threads, stops and kills leave a whole certificate") {
  const std::string command = "enumerate --deck pg:2,7 --meet 'line<=5' -n 29";
  CHECK(places_of(certificate_of(command + " --threads 4"), "recall").size() > 4);
  const std::string run =
      "isodeck " + command + " --threads 2 --quiet --certificate proof --checkpoint saved";
  for (const std::string& stopped : {run + " --time 0.08", "timeout -s KILL 0.$((10 + ++turn)) " +
                                                               run + " --checkpoint-every 0.01"}) {
    const Scratch scratch;
    script_output(scratch, "for _ in 1 2 3; do " + stopped + " || true; done; " + run);
    CHECK_THAT(script_output(scratch, "isodeck-check proof"), mentions("classes 22\nproved"));
    // A finished checkpoint gives it again.
    script_output(scratch, "rm proof; " + run + "; isodeck-check proof");
  }
}

TEST_CASE("a stopped run, or one that began without a certificate, gives none") {
  const Scratch scratch;
  const std::string run = "isodeck min cards --deck 3^6 --meet 'ball:1>=1' --time 0.1";
  CHECK(run_shell(run + " --certificate proof", scratch.folder()).status == 3);
  CHECK(std::filesystem::is_empty(scratch.folder()));
  const std::string quick =
      "isodeck enumerate --deck 3^3 --meet 'ball:1>=1' -n 5 --engine bound --checkpoint saved";
  const Finished late =
      run_shell(quick + " && " + quick + " --certificate proof", scratch.folder());
  CHECK(late.status == 2);
  CHECK_THAT(late.err, mentions("does not hold the proof up to the checkpoint"));
}

TEST_CASE("merge joins the parts of the shards") {
  const auto [command, claim] = GENERATE(table<std::string, std::string>(
      {{"enumerate --deck 3^5 --meet 'ball:1>=1' -n 27", "classes 17"},
       {"enumerate --deck 2^4 --avoid closer:2", "classes 1 1 3"},
       {"min cards --deck weight:9,4 --meet 'subset:3>=1'", "fewest cards 25"},
       {"min cards --deck 2^7 --meet 'ball:1>=1'", "fewest cards 16"},
       {"max cards --avoid stun", "most cards 27"},
       {"max cards --deck 2^8 --avoid quad", "most cards 18"},
       {"enumerate --group affine --avoid set -n 18..21", "classes 20 1 1 0"}}));
  const Scratch scratch;
  script_output(scratch,
                "mkdir far; for i in 0 1 2; do isodeck " + command +
                    " --shard $i/3 --certificate far/$i.part -o far/$i.json; done; mv far near");
  const std::string merge = "isodeck merge near/*.json --certificate proof";
  CHECK_THAT(script_output(scratch, merge + "; isodeck-check proof"), mentions(claim));
  if (places_of(lines_of(read_file(scratch.path("proof"))), "tree").empty()) return;
  const Finished mixed = run_shell("cp near/0.part near/1.part; " + merge, scratch.folder());
  CHECK(mixed.status == 2);
  CHECK_THAT(mixed.err, mentions("not this shard's part"));
}

TEST_CASE("a problem with no certificate is refused, and no file is touched") {
  const Scratch scratch;
  for (const char* command :
       {"min cards --avoid set --maximal", "max set -n 12", "caps max --avoid soot",
        "caps max --containing 0000", "caps max --method enumerate",
        "caps max --avoid stun --method sections", "max cards --avoid set --target 20",
        "max cards --avoid set --engine search", "enumerate -n 5 --by set",
        "enumerate -n 5 --by stabiliser", "enumerate -n 5 --where set=1",
        "caps max --deck 2^13 --avoid closer:3", "enumerate -n 3 --checkpoint proof",
        "enumerate -n 3 -o proof"}) {
    INFO(command);
    const Finished run =
        run_shell(fmt::format("isodeck {} --certificate proof", command), scratch.folder());
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions("certificate"));
    CHECK(std::filesystem::is_empty(scratch.folder()));
  }
}

TEST_CASE("an experiment checks and stores its certificates") {
  const Scratch scratch;
  scratch.write("x.toml", R"([[job]]
name = "caps"
command = "caps max"
sweep.deck = ["3^3", "3^4"]
certificate = true
[[job]]
name = "code"
command = "min"
what = "cards"
deck = "3^4"
meet = "ball:1>=1"
shards = 2
certificate = true
[[job]]
name = "plain"
command = "caps max"
certificate = false
)");
  script_output(scratch, "isodeck run x.toml --index && isodeck run x.toml --index --check");
  CHECK(script_output(scratch, "cd results/x; ls -A | grep 'certificate\\|work' | xargs") ==
        "caps.1.certificate.gz caps.2.certificate.gz code.certificate.gz\n");
  CHECK_THAT(script_output(scratch, "zcat results/x/code.certificate.gz | isodeck-check -"),
             mentions("fewest cards 9"));
  const std::string page = read_file(scratch.path("results/README.md"));
  CHECK_THAT(page, mentions("most cards 20; classes 1`"));
  CHECK_THAT(page,
             mentions(script_output(scratch, "zcat results/x/caps.2.certificate.gz | sha256sum")
                          .substr(0, 64)));
}

TEST_CASE("the stored certificates and parts of format 1 still serve") {
  const Scratch scratch;
  std::filesystem::copy(source_folder() / "tests/samples/certificate-1", scratch.folder());
  CHECK_THAT(script_output(
                 scratch,
                 "for name in tree caps quads; do isodeck-check $name.txt; done | grep -c proved"),
             mentions("3"));
  CHECK_THAT(script_output(scratch,
                           "isodeck merge 0.json 1.json --certificate proof; isodeck-check proof"),
             mentions("classes 5\nproved"));
}

}  // namespace
}  // namespace isodeck::testing
