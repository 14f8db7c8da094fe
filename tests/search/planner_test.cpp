// The planner's choices, as a user meets them. The benchmark `planner/` times them.
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "support/catch.hpp"
#include "support/script.hpp"

namespace isodeck::testing {
namespace {

nlohmann::json json_of(const std::string& command) {
  return nlohmann::json::parse(run_shell("isodeck " + command + " --format json").out);
}

std::string rule_of(const std::string& command) {
  return json_of(command + " --time 0.3").at("provenance").at("rule");
}

TEST_CASE("the planner takes the method that is far the quickest") {
  const auto [command, rule] = GENERATE(table<std::string, std::string>(
      {{"enumerate -n 3", "tuned-wreath-1"},
       {"enumerate -n 11", "section-tree-1"},
       {"enumerate -n 11 --shard 0/1", "section-tree-1"},
       {"enumerate -n 11 --engine cards", "tuned-wreath-1"},
       {"enumerate --deck 3^6 -n 7", "tuned-wreath-1"},
       {"enumerate --deck 3^6 -n 7 --engine sections", "section-tree-1"},
       {"enumerate --deck 2^13 -n 3", "column-tree-1"},
       {"enumerate --deck 2^13 -n 9", "plain-wreath-1"},
       {"enumerate --deck 2^11 -n 6", "column-tree-1"},
       {"enumerate --deck pg:2,7 -n 13", "tuned-lines-1"},
       {"enumerate --group affine -n 14", "tuned-parallelograms-1"},
       {"enumerate --group affine --deck 3^5 -n 11", "tuned-affine-1"},
       {"enumerate --avoid set --engine sections", "section-tree-1"},
       {"enumerate -n 12 --where 'set>=13'", "many-matches-2"},
       {"enumerate -n 12 --where 'set>=2'", "section-tree-1"},
       {"enumerate -n 18 --where 'set<=1'", "+pruned-1"},
       {"enumerate -n 75 --where 'set>=870'", "tuned-wreath-1"},
       {"enumerate --deck 2^7 -n 12 --where 'distance>=3'", "+avoiding-1"},
       {"enumerate --deck 3^5 --group affine -n 45 --where 'set=0'", "tuned-sections-2+avoiding-1"},
       {"enumerate --deck 2^7 -n 125 --avoid closer:1", "+complements-1"},
       {"enumerate --deck 2^10 --group affine --avoid quad -n 33..35 --list", "tuned-sections-1"},
       {"enumerate --deck 2^8 --avoid closer:3 -n 18..20", "tuned-sections-1"},
       {"enumerate --deck 7^3 --avoid closer:2 -n 49", "tuned-sections-1"},
       {"enumerate --deck 2^8 --avoid closer:3 -n 10..20", "section-tree-1"},
       {"enumerate --deck 3^5 --group affine --avoid set -n 20", "tuned-affine-1"},
       {"enumerate --deck pg:2,19 --avoid collinear -n 20", "tuned-general-1"},
       {"enumerate --group affine -n 28 --where 'set<=15'", "extreme-layers-1"},
       {"enumerate --group affine -n 54 --where 'set<=234'", "+lacking-1"},
       {"enumerate --deck 3^5 -n 27 --where 'radius<=1'", "orbital-bound-1+avoiding-1"},
       {"enumerate --deck pg:2,7 -n 29 --meet 'line<=5'", "orbital-bound-1"},
       {"enumerate --deck 2^8 -n 20 --meet 'ball:1<=1'", "tuned-sections-1+avoiding-1"},
       {"caps max --avoid stun", "tuned-wreath-1"}}));
  INFO(command);
  CHECK(rule_of(command).ends_with(rule));
}

TEST_CASE("a rewritten problem has the answers of the problem as it was stated") {
  const std::string problem = GENERATE(
      "--deck 2^6 -n 0..6 --where 'distance>=3' --by distance",
      "--deck 2^6 -n 4..6 --where 'distance=3'",
      "--deck 2^6 -n 2..6 --where 'distance>2' --containing '000000 001111' --list",
      "--deck 2^6 -n 3..6 --where 'distance>=3' --containing '000000 000001'",
      "--deck 2^5 -n 0..3 --where 'distance>=9'", "-n 6 --where 'set=0' --where 'stun<1' --by set",
      "-n 5 --where 'set<0'", "--deck 2^4 -n 13..16 --avoid closer:1",
      "--deck 2^4 -n 9..16 --avoid 'like:0000 0001 0010 0011 0100 0101'",
      "--deck 2^6 -n 0..9 --avoid closer:3 --maximal --where 'distance>=4'");
  INFO(problem);
  const std::string command = "isodeck enumerate --quiet " + problem;
  const std::string as_classes = problem.ends_with("--list") ? " | wc -l" : "";
  const std::string stated = output_of(command + " --engine nauty" + as_classes);
  const nlohmann::json candidates = json_of("enumerate --estimate " + problem).at("candidates");
  std::vector<std::string> rewritten;
  for (const nlohmann::json& candidate : candidates) {
    const std::string rule = candidate.at("rule");
    if (rule.find('+') != rule.npos) rewritten.push_back(rule);
  }
  REQUIRE(!rewritten.empty());
  for (const std::string& rule : {rewritten.front(), rewritten.back()})
    CHECK(output_of(command + " --rule " + shell_word(rule) + as_classes) == stated);
}

TEST_CASE("an estimate names every candidate, and never caps the shards in silence") {
  const Finished run = run_shell("isodeck enumerate -n 3..5 --estimate --format csv");
  CHECK_THAT(run.out, mentions("\n,1409,"));
  CHECK_THAT(run.err, mentions("1409 classes of 3 to 5 cards of 3^4"));
  CHECK_THAT(run.err, mentions("the card tree (rule tuned-wreath-1)") &&
                          mentions("the layer tree (rule section-tree-1)"));
  const nlohmann::json large = json_of("enumerate -n 27 --estimate").at("rows").at(0);
  CHECK(large.at("shards") > 100'000);
  const double hours = large.at("cpu_seconds").get<double>() / 3600;
  CHECK(std::abs(large.at("shards").get<double>() / hours - 1) < 1e-4);
  const Finished endless = run_shell("isodeck enumerate --deck 3^5 -n 40 --estimate --format json");
  CHECK(nlohmann::json::parse(endless.out).at("rows").at(0).at("shards").is_null());
  CHECK_THAT(endless.err, mentions("a run may have"));
}

TEST_CASE("the warning of a long job comes once, and names only the command's own options") {
  const Finished run =
      run_shell("isodeck caps max --deck 4^5 --avoid stun --method enumerate --time 1");
  CHECK(run.status == 3);
  CHECK(std::ranges::count_if(lines_of(run.err), [](const std::string& line) {
          return line.find("warning:") != line.npos;
        }) == 1);
  CHECK_THAT(run.err, !mentions("--checkpoint") && !mentions("--estimate"));
}

TEST_CASE("a folder of stages keeps the work of a method that has no stages") {
  const Scratch scratch;
  const std::string command = "isodeck enumerate -n 11 --threads 1 --format csv --stages s ";
  const Finished stopped = run_shell(command + "--time 0.3", scratch.folder());
  CHECK_THAT(stopped.err, mentions("has no stages") && mentions("the same command resumes it"));
  CHECK(output_of("grep -c '\"tally\":\\[\\[' s/*.checkpoint", scratch.folder()) == "1\n");
  CHECK_THAT(output_of(command + "; ls s", scratch.folder()),
             mentions("11,391078610,") && !mentions("checkpoint"));
}

TEST_CASE("split counts have a row for a size with no hand, and columns of different names") {
  CHECK(output_of("isodeck enumerate --deck 3^2 --avoid set -n 4..5 --by stun --by stabiliser "
                  "--group wreath --format csv | tail -n 1") == "5,,,0,0\n");
  const Scratch scratch;
  const nlohmann::json rows =
      nlohmann::json::parse(
          output_of(
              "mkdir a b; echo 1 2 >a/p.txt; echo 1 3 >b/p.txt; isodeck enumerate --deck points:3 "
              "--generators '()' -n 2 --joint --by file:a/p.txt --by file:b/p.txt --format json",
              scratch.folder()))
          .at("rows");
  REQUIRE(rows.size() == 3);
  CHECK(rows[2].size() == 5);
  CHECK(rows[2].at("file:p.txt") == 1);
  CHECK(rows[1].at("file:p.txt#2") == 1);
}

}  // namespace
}  // namespace isodeck::testing
