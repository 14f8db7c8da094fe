// `run`, as a user runs it.
#include "batch/results/stored_result.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace isodeck::testing {
namespace {

class Bench {
 public:
  Finished run(const std::string& config, const std::string& options = "") const {
    scratch.write("x.toml", config);
    return shell("isodeck run x.toml --format csv " + options);
  }
  Finished shell(const std::string& script) const { return run_shell(script, scratch.folder()); }
  std::string result(const std::string& name) const {
    return read_file(scratch.path("results/x/" + name));
  }
  bool has(const std::string& name) const { return std::filesystem::exists(scratch.path(name)); }

  Scratch scratch;
};

const std::string kCountJob = "[[job]]\ncommand = 'count'\nn = '0..3'\n";

TEST_CASE("a sweep gives one table in every format, with provenance") {
  const Bench bench;
  const Finished run = bench.run(
      "[[job]]\ncommand = 'count'\nn = 3\nsweep.group = ['wreath', 'affine']\nsweep.deck = ['3^4', "
      "'2^3']\n");
  CHECK(run.status == 0);
  CHECK(bench.result("count.csv") ==
        "group,deck,n,classes\nwreath,3^4,3,20\nwreath,2^3,3,3\naffine,3^4,3,2\naffine,2^3,3,1\n");
  CHECK_THAT(bench.result("count.md"), mentions("| affine | 3^4 | 3 | 2 |"));
  CHECK_THAT(bench.result("count.tex"), mentions("tabular"));
  CHECK_THAT(bench.result("count.json"),
             mentions("\"commit\"") && mentions("Burnside") && mentions("\"sweep\""));
  CHECK_FALSE(bench.has("results/x/.work"));
}

TEST_CASE("a finished job runs again only if it changed, is damaged or is forced") {
  const Bench bench;
  CHECK_THAT(bench.run(kCountJob).out, mentions("computed"));
  CHECK_THAT(bench.run("# new\n" + kCountJob + "threads = 2\ncolumns = 'classes'\n").out,
             mentions("kept"));
  CHECK(bench.result("count.csv") == "classes\n1\n1\n4\n20\n");
  CHECK_THAT(bench.run(kCountJob, "--force").out, mentions("computed"));
  bench.shell("sed -i 's/\"20\"/\"21\"/' results/x/count.json");
  CHECK_THAT(bench.run(kCountJob).out, mentions("computed"));
  CHECK_THAT(bench.run(kCountJob + "deck = '3^5'\n").out, mentions("computed"));
  CHECK_THAT(bench.result("count.csv"), mentions("3^5,3,35"));
}

TEST_CASE("an input file is found beside the experiment, and is one of its parameters") {
  const Bench bench;
  bench.shell("mkdir in; echo '0 1' > in/b.txt");
  bench.scratch.write("in/x.toml",
                      "[[job]]\ncommand = 'oeis check'\nentry = 'A034216'\nfile = 'b.txt'\n");
  CHECK(bench.shell("isodeck run \"$PWD/in/x.toml\"").status == 0);
  CHECK_THAT(bench.result("oeis-check.json"),
             mentions("\"file\": \"b.txt\"") && mentions("agrees"));
  bench.shell("echo '0 2' > in/b.txt; isodeck run in/x.toml");
  CHECK_THAT(bench.result("oeis-check.csv"), mentions("differs"));
}

TEST_CASE("a job's no is shown, also when its result is kept or checked") {
  const Bench bench;
  bench.scratch.write("b.txt", "0 2\n");
  const std::string config = "[[job]]\ncommand = 'oeis check'\nentry = 'A034216'\nfile = 'b.txt'\n";
  for (const char* options : {"--quiet", "--quiet", "--quiet --check"}) {
    const Finished run = bench.run(config, options);
    CHECK(run.status == 0);
    CHECK_THAT(run.out, mentions("x,oeis-check,no,1,0"));
    CHECK_THAT(run.err, mentions("x.toml:1: job oeis-check answers no: "));
  }
  std::filesystem::copy(source_folder() / "tests/samples/result-2/oeis-check.json",
                        bench.scratch.path("results/x"),
                        std::filesystem::copy_options::overwrite_existing);
  CHECK_THAT(bench.run(config + "slow = true", "--quick").err,
             mentions("the answer is NO in x/oeis-check"));
}

TEST_CASE("files that a job no longer writes fail --check, and are removed") {
  const Bench bench;
  const std::string draw = "[[job]]\ncommand = 'hand draw'\nsweep.hand = ";
  REQUIRE(bench.run(kCountJob + draw + "['0000', '0001', '0002']").status == 0);
  bench.shell("cd results/x; touch count.plot2.svg count.notes.md counts.md");
  const std::string less = kCountJob + "formats = ['csv']\n" + draw + "['0000']";
  const Finished check = bench.run(less, "--check");
  CHECK(check.status == 1);
  CHECK_THAT(check.err, mentions("count.md is stale") && mentions("count.tex is stale"));
  CHECK(bench.has("results/x/count.md"));
  CHECK(bench.run(less).status == 0);
  CHECK(bench.shell("LC_ALL=C ls results/x | paste -sd ' '").out ==
        "count.csv count.json count.notes.md counts.md hand-draw.json hand-draw.svg\n");
  CHECK(bench.run(less, "--check").status == 0);
}

TEST_CASE("each kind of expectation can pass, and can fail with its place") {
  struct Case {
    std::string good, bad, message;
  };
  const std::vector<Case> cases{
      {"values = [1, 1, '4']", "values = [1, 1, 5]",
       "row 3 (deck = 3^4, n = 2): classes is 4, but 5"},
      {"values = [1, 1, 4, 20]", "values = [1, 1, 4, 20, 144]", "4 rows"},
      {"value = 20, where = {n = 3}", "value = 20, where = {n = 4}", "no row"},
      {"min = 1", "min = 1.5", "at least 1.5"},
      {"max = '41/2'", "max = 19", "at most 19"},
      {"sum = 26", "sum = 27", "adds up to 26"},
      {"equals = 'n', where = {n = 1}", "equals = 'n'", "as in n"},
      {"rows = 4", "rows = 5", "5 are expected"}};
  const Bench bench;
  for (const auto& [good, bad, message] : cases) {
    INFO(bad);
    CHECK(bench.run(kCountJob + "expect = {column = 'classes', " + good + "}").status == 0);
    const Finished run =
        bench.run(kCountJob + "expect = {column = 'classes', " + bad + "}", "--quiet");
    CHECK(run.status == 1);
    CHECK_THAT(run.err, mentions("x.toml:4: job count") && mentions(message));
  }
}

TEST_CASE("a mistake in the file names its line before anything runs") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"dek = '3^4'", "x.toml:7: the key 'dek'"},
      {"deck = 3", "x.toml:7: 'deck' is a whole number"},
      {"deck = 'banana'", "x.toml:7:"},
      {"deck = ['3^4']", "sweep.deck"},
      {"total = 'yes'", "x.toml:7:"},
      {"threads = 0", "x.toml:7:"},
      {"deck = ", "x.toml:7: this is not TOML"},
      {"sweep.deck = [\n'3^4',\n'1^4']", "x.toml:9:"},
      {"sweep.deck = []", "x.toml:7:"},
      {"n = 1\nsweep.n = [2]", "x.toml:8: 'n' is set twice"},
      {"input.deck = 'later.deck'", "x.toml:7:"},
      {"deck\u00a0= '3^4'", "no-break space"},
      {"sweep.n = [81, 82]", "x.toml:4: job second: -n 82 is not allowed"},
      {"deck = '6^2'\ngroup = 'affine'", "x.toml:4: job second:"},
      {"[[job]]\ncommand = 'enumerate'\nn = 3\nby = 'quad'", "x.toml:7: job enumerate:"},
      {"[[job]]\ncommand = 'caps max'\navoid = 'stun'\ngroup = 'affine'", "does not preserve"},
      {"[[job]]\ncommand = 'game odds'\ngoal = 'quad'\nn = 65", "on the deck 4^3"},
      {"shards = 2", "x.toml:7:"},
      {"expect = {colum = 'n'}", "x.toml:7: the key 'colum'"},
      {"expect = {column = 'n'}", "x.toml:7: this expects nothing"},
      {"plot = {x = 'n'}", "x.toml:7:"},
      {"pivot = {down = 'n', across = 'n', cells = 'classes'}", "x.toml:7: down, across"},
      {"images = ['jpg']", "'jpg' is not allowed: use svg, pdf, png"},
      {"[slurm]\ncpus = 'two'", "x.toml:8:"},
      {"[[job]]\ncommand = 'oeis'", "x.toml:7: oeis needs the key 'entry'"},
      {"[[job]]\ncommand = 'count'", "x.toml:7: the job at x.toml:1"},
      {"[[job]]\ncommand = 'count'\nname = '../up'", "x.toml:9:"},
      {"[[job]]\ncommand = 'cont'", "x.toml:8:"}};
  const Bench bench;
  for (const auto& [text, message] : cases) {
    INFO(text);
    const Finished run =
        bench.run(kCountJob + "[[job]]\nname = 'second'\ncommand = 'count'\n" + text);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, mentions(message));
    CHECK_FALSE(bench.has("results"));
  }
}

TEST_CASE("jobs can use the columns of earlier jobs") {
  const Bench bench;
  const Finished run = bench.run(kCountJob + R"(
[[job]]
name = "affine"
command = "count"
group = "affine"
sweep.n = "count.classes"
[[job]]
name = "short"
command = "count"
n = "3..4"
[[job]]
on = "n"
join.long = "count.classes"
join.short = "short.classes"
sort = "short"
expect = { column = "short", equals = "long" }
)");
  CHECK(run.status == 0);
  CHECK_THAT(bench.result("affine.csv"), mentions("3^4,4,3\n3^4,20,2392611091\n"));
  CHECK(bench.result("join.csv") == "n,long,short\n0,1,\n1,1,\n2,4,\n3,20,20\n4,,144\n");
}

TEST_CASE("--check notices a stale file, and --quick leaves slow jobs alone") {
  const Bench bench;
  const std::string config = kCountJob + "[[job]]\ncommand = 'count'\nname = 'big'\nslow = true\n";
  CHECK_THAT(bench.run(config, "--quick").out, mentions("big,skipped"));
  CHECK(bench.run(config, "--quick --check").status == 1);
  CHECK(bench.run(config, "--index").status == 0);
  CHECK_THAT(read_file(bench.scratch.path("results/README.md")),
             mentions("isodeck run --force x.toml") && mentions("| 3^4 | 3 | 20 |"));
  const Finished good = bench.run(config, "--index --quick --check");
  CHECK(good.status == 0);
  CHECK_THAT(good.out, mentions("count,confirmed") && mentions("big,kept"));
  CHECK(bench.run("title = 'New'\n" + config, "--index --check").status == 1);
  bench.shell("sed -i s/,20/,21/ results/x/count.csv");
  CHECK_THAT(bench.run(config, "--check").err, mentions("count.csv:5:"));
  CHECK_THAT(bench.result("count.csv"), mentions(",21"));
}

TEST_CASE("--check of an older result compares its values, and not the look of its files") {
  const Bench bench;
  std::filesystem::copy(source_folder() / "tests/samples/result-2/files", bench.scratch.folder(),
                        std::filesystem::copy_options::recursive);
  const std::string check = "isodeck run kept.toml --out . --check";
  REQUIRE_THAT(read_file(bench.scratch.path("kept/odds.tex")), mentions("1/79"));
  CHECK(bench.shell(check).status == 0);
  CHECK_THAT(bench.shell("sed -i s,1/79,1/78, kept/odds.tex; " + check).err, mentions("odds.tex:"));
}

TEST_CASE("new columns and rows of zeros confirm an older result, and nothing else does") {
  const JobResult stored{.table = {.columns = {{"n"}, {"hands", ColumnKind::kCount}},
                                   .rows = {{"1", "0"}, {"3", "5"}}},
                         .version = 2};
  const auto confirmed_by = [&](std::vector<Row> rows, const char* last = "hands") {
    return confirms({.table = {.columns = {{"n"}, {"new"}, {last, ColumnKind::kCount}},
                               .rows = std::move(rows)}},
                    stored);
  };
  CHECK(confirmed_by({{"1", "a", "0"}, {"2", "b", "0"}, {"3", "c", "5"}}));
  CHECK_FALSE(confirmed_by({{"1", "a", "0"}, {"2", "b", "1"}, {"3", "c", "5"}}));
  CHECK_FALSE(confirmed_by({{"1", "a", "0"}, {"3", "c", "0"}}));
  CHECK_FALSE(confirmed_by({{"2", "a", "0"}, {"3", "c", "5"}}));
  CHECK_FALSE(confirmed_by({{"1", "a", "0"}, {"3", "c", "5"}}, "other"));
}

TEST_CASE("--check confirms a proof whose stages were loaded") {
  const Bench bench;
  bench.scratch.write("x.toml",
                      "[[job]]\ncommand = 'enumerate'\ndeck = '2^7'\navoid = 'closer:3'\nn = "
                      "16\nproof = true\nstages = 'mine'\n");
  REQUIRE(bench.shell("isodeck run x.toml && isodeck run x.toml --force").status == 0);
  REQUIRE_THAT(read_file(bench.scratch.path("results/x/enumerate.csv")), mentions("loaded from"));
  CHECK(bench.shell("isodeck run x.toml --check").status == 0);
}

TEST_CASE("the page opens with the findings, and a b-file can have the OEIS's name") {
  const Bench bench;
  const std::string job =
      "[[job]]\nname = 'b034223'\ncommand = 'oeis'\nentry = 'A034223'\nterms = 3\nformats = "
      "['oeis']\n";
  CHECK(bench.run("new = 'One.'\nconfirms = ['Two.', 'Three.']\n" + job, "--index").status == 0);
  CHECK(read_file(bench.scratch.path("results/README.md"))
            .starts_with("# Results\n\n## What is new\n\n- One. ([tables](#x))\n\n## What confirms "
                         "earlier work\n\n- Two. ([tables](#x))\n- Three."));
  CHECK(bench.result("b034223.txt") == "1 1\n2 4\n3 10\n");
}

TEST_CASE("a stopped job leaves no result") {
  const Bench bench;
  const Finished run =
      bench.run("[[job]]\ncommand = 'count'\ndeck = '4^12'\nn = '0..5000'", "--time 0.05");
  CHECK(run.status == 3);
  CHECK_FALSE(bench.has("results/x/count.json"));
  CHECK_FALSE(bench.has("results/x/count.csv"));
}

TEST_CASE("a plot keeps its text as text, and is optional") {
  const Bench bench;
  bench.scratch.write(
      "x.toml",
      kCountJob + R"(plot = {x = "n", y = "classes", title = "a<b & it's `touch ran` $1"})");
  const Finished without =
      bench.shell("program=$(command -v isodeck); PATH=/nowhere \"$program\" run x.toml");
  CHECK(without.status == 0);
  CHECK_THAT(without.err, mentions("gnuplot is not installed"));
  CHECK(bench.has("results/x/count.csv"));
  if (bench.shell("command -v gnuplot").status != 0) {
    WARN("gnuplot is not installed: no plot was drawn");
    return;
  }
  CHECK(bench.shell("isodeck run x.toml").status == 0);
  CHECK_THAT(bench.result("count.plot.svg"),
             mentions("a&lt;b &amp; it") && mentions("`touch ran` $1"));
  CHECK_FALSE(bench.has("ran"));
}

TEST_CASE("a table is pivoted, loses its zeros and is set for a paper, without running again") {
  const Bench bench;
  const std::string job =
      "[[job]]\ncommand = 'enumerate'\ngroup = 'affine'\navoid = 'set'\nmaximal = true\n"
      "sweep.deck = ['3^3', '3^2']\n";
  REQUIRE(bench.run(job).status == 0);
  const Finished run =
      bench.run("booktabs = true\n" + job +
                "pivot = {down = 'n', across = 'deck', cells = 'classes'}\ndrop_zeros = true\n"
                "headings.n = 'Cards'\nformats = ['csv', 'latex', 'gap']\n");
  CHECK_THAT(run.out, mentions("kept"));
  CHECK(bench.result("enumerate.csv") == "n,3^3,3^2\n4,0,1\n8,2,\n9,1,\n");
  CHECK_THAT(bench.result("enumerate.tex"),
             mentions("\\toprule\nCards & $3^{3}$ & $3^{2}$ \\\\\n"));
  CHECK_THAT(bench.result("enumerate.g"),
             mentions(R"(rec(n := 8, ("3^3") := 2, ("3^2") := fail))"));
  CHECK_THAT(bench.run(job + "pivot = {down = 'deck', across = 'hands', cells = 'n'}").err,
             mentions("x.toml:7: several rows have '3^3' and '0'"));
  CHECK_THAT(bench.run(job + "headings.size = 'Cards'").err, mentions("no column 'size'"));
  CHECK_THAT(bench.run(job).err, mentions("enumerate.g is stale"));
}

TEST_CASE("a pivot orders numbers by value, and names the column of an empty value") {
  const Bench bench;
  const std::string job =
      "[[job]]\ncommand = 'enumerate'\ndeck = '3^2'\navoid = 'set'\nby = 'distance'\n";
  REQUIRE(
      bench.run(job + "n = '1..5'\npivot = {down = 'n', across = 'distance', cells = 'classes'}")
          .status == 0);
  CHECK(bench.result("enumerate.csv") ==
        "n,distance = 1,distance = 2,no distance\n1,,,1\n2,1,1,\n3,2,,\n4,3,,\n5,,,\n");
  REQUIRE(bench.run(job + "n = '3..5'\npivot = {down = 'n', across = 'classes', cells = 'hands'}")
              .status == 0);
  CHECK(bench.result("enumerate.csv") ==
        "n,classes = 0,classes = 2,classes = 3\n3,,72,\n4,,,54\n5,0,,\n");
}

TEST_CASE("PDF and PNG follow their SVG, and a user's own files are left alone") {
  const Bench bench;
  if (bench.shell("command -v gnuplot && command -v rsvg-convert").status != 0) {
    WARN("skipped: gnuplot or rsvg-convert is not installed");
    return;
  }
  const std::string job = kCountJob + "plot = {x = 'n', y = 'classes', title = 'a_b of 3^10'}\n";
  const std::string images = "images = ['pdf', 'png']\n";
  REQUIRE(bench.run(images + job).status == 0);
  CHECK_THAT(bench.result("count.plot.svg"), mentions("a_b of 3\u00b9\u2070"));
  CHECK(bench.result("count.plot.pdf").starts_with("%PDF"));
  CHECK(bench.result("count.plot.png").starts_with("\x89PNG"));
  CHECK(bench.run(images + job, "--check").status == 0);
  const std::string old_pdf = bench.result("count.plot.pdf");
  REQUIRE(bench.run(images + job + "deck = '3^5'").status == 0);
  bench.scratch.write("results/x/count.plot.pdf", old_pdf);
  CHECK_THAT(bench.shell("isodeck run x.toml --check").err,
             mentions("count.plot.pdf is missing or out of date"));
  CHECK_THAT(bench.shell("program=$(command -v isodeck); PATH=/nowhere $program run x.toml").err,
             mentions("rsvg-convert is not installed"));
  CHECK_FALSE(bench.has("results/x/count.plot.pdf"));
  bench.shell("touch results/x/count.plot.pdf results/x/count.g");
  REQUIRE(bench.run(job).status == 0);
  CHECK_FALSE(bench.has("results/x/count.plot.png"));
  CHECK((bench.has("results/x/count.plot.pdf") && bench.has("results/x/count.g")));
}

}  // namespace
}  // namespace isodeck::testing
