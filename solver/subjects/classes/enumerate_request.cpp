#include "subjects/classes/enumerate_request.hpp"

#include <algorithm>
#include <array>

#include "command/group_argument.hpp"
#include "command/options.hpp"
#include "command/pattern_argument.hpp"
#include "command/problem_arguments.hpp"
#include "command/solver_run.hpp"
#include "core/text.hpp"

namespace isodeck {
namespace {

void read_by(const Arguments& arguments, Deck deck, std::vector<search::Measure>& by,
             EnumerateRequest& request) {
  std::vector<MotifPtr> united;
  for (const std::string& text : arguments.texts("by")) {
    const search::Measure measure = read_measure(arguments, deck, text, "--by");
    if (measure.is_stabiliser()) {
      request.by_stabiliser = true;
    } else if (measure.statistic == nullptr && !request.joint) {
      std::ranges::copy(measure.pattern.motifs(), std::back_inserter(united));
    } else if (std::ranges::count(by, measure_text(measure), measure_text) == 0) {
      by.push_back(measure);
    }
  }
  if (!united.empty()) by.insert(by.begin(), {Pattern(united)});
  if (request.joint && by.empty())
    throw InputError("--joint needs --by PATTERN, once for each column");
}

Table enumerate_table(const EnumerateRequest& request, const search::Result& result) {
  const search::Problem& problem = request.problem;
  std::map<std::tuple<int, uint64_t, mpz_class>, std::pair<mpz_class, mpz_class>> sums;
  for (const search::Count& count : result.counts) {
    auto& [classes, hands] =
        sums[{count.n, count.matches, request.by_stabiliser ? count.stabiliser : 0}];
    classes += count.classes;
    hands += count.hands;
  }
  Table table{.columns = {{"n", ColumnKind::kInteger}}};
  std::ranges::copy(measure_columns(request), std::back_inserter(table.columns));
  if (request.by_stabiliser) table.columns.push_back({"stabiliser", ColumnKind::kCount});
  table.columns.push_back({"classes", ColumnKind::kCount});
  table.columns.push_back({"hands", ColumnKind::kCount});
  const search::Packing packing = problem.packing();
  auto entry = sums.begin();
  for (int n = problem.max_n ? problem.min_n : problem.given();
       n <= problem.max_n.value_or(result.largest); ++n) {
    const size_t first_row = table.rows.size();
    for (; entry != sums.end() && std::get<0>(entry->first) == n; ++entry) {
      const auto& [size, matches, stabiliser] = entry->first;
      Row& row = table.rows.emplace_back(make_row(n));
      for (const uint64_t value : packing.values(matches)) row.push_back(statistic_cell(value));
      if (request.by_stabiliser) row.push_back(to_cell(stabiliser));
      row.push_back(to_cell(entry->second.first));
      row.push_back(to_cell(entry->second.second));
    }
    if (table.rows.size() > first_row) continue;
    // A size with no hand has no values to split by.
    Row& row = table.rows.emplace_back(make_row(n));
    row.resize(table.columns.size() - 2);
    row.resize(table.columns.size(), "0");
  }
  return table;
}

std::string enumerate_summary(const search::Problem& problem, const search::Result& result) {
  mpz_class classes;
  for (const search::Count& count : result.counts) classes += count.classes;
  std::string summary =
      fmt::format("{}{} {}, by {} (rule {}), in {} of CPU time", result.finished ? "" : "so far ",
                  counted(classes.get_str(), "class"), describe_classes(problem), result.method,
                  result.rule, describe_seconds(result.state.cpu_seconds));
  if (!result.checks.empty()) summary += "; checks passed: " + join(result.checks, ", ");
  return summary;
}

}  // namespace

std::vector<Option> enumerate_problem_options() {
  return with_problem_options(
      {{.name = "by",
        .help = "split the counts by `stabiliser`, `distance`, `radius`, `rank` or the matches of "
                "a pattern; repeat for several, or for a union of patterns",
        .value_name = "STATISTIC|PATTERN",
        .repeatable = true},
       flag_option("joint", "give each pattern of --by a column, in place of their union"),
       flag_option("list", "stream one hand of each class"),
       {.name = "engine",
        .help = "cards for the card trees, sections for the layer tree or the classifier of large "
                "hands, bound for branch and bound, or nauty for a plain second opinion",
        .fallback = "auto",
        .choices = {"auto", "cards", "sections", "bound", "nauty"}},
       proof_option(),
       rule_option()},
      "the hand sizes; with --avoid, or --meet with no lower bound, by default every size that "
      "occurs");
}

EnumerateRequest read_enumerate_request(const Arguments& arguments, const Control& control) {
  EnumerateRequest request{.joint = arguments.flag("joint"),
                           .list = arguments.flag("list"),
                           .proof = arguments.flag("proof")};
  if (request.list && request.proof)
    throw InputError("--proof is not allowed with --list: the JSON of the list holds the proof");
  request.choice = choice_argument(arguments, "engine");
  request.choice.lists = request.list;
  request.has_automatic_group = wants_automatic_group(arguments);
  StatedProblem stated(arguments, control);
  const search::Problem& problem = stated.problem;
  if (!problem.max_n &&
      (problem.has_floors() || (problem.avoid.empty() && !problem.has_ceilings()))) {
    throw InputError("-n is required {}: use a size from 0 to {}, or a range A..B",
                     problem.has_floors()
                         ? "with a lower bound on blocks, and `isodeck min cards` finds the least"
                         : "without --avoid",
                     stated.deck.size().get_str());
  }
  read_by(arguments, stated.deck, stated.problem.by, request);
  request.problem = stated.under_stated_group(arguments, control);
  return request;
}

std::vector<Column> measure_columns(const EnumerateRequest& request) {
  std::vector<Column> columns;
  for (const search::Measure& measure : request.problem.by) {
    const std::string stem = measure.statistic != nullptr ? measure_text(measure)
                             : request.joint              ? measure.pattern.name()
                                                          : "matches";
    // Files in different folders may have one name.
    std::string name = stem;
    for (int copy = 2; std::ranges::count(columns, name, &Column::name) > 0; ++copy)
      name = fmt::format("{}#{}", stem, copy);
    columns.push_back({name, ColumnKind::kInteger});
  }
  return columns;
}

Arguments::Values canonical_values(const EnumerateRequest& request) {
  const search::Problem& problem = request.problem;
  Arguments::Values values =
      request.has_automatic_group ? problem_values(problem, "auto") : problem_values(problem);
  values["engine"] = {search::kEngineNames.at(static_cast<int>(request.choice.engine))};
  for (const search::Measure& measure : problem.by) {
    std::ranges::copy(
        measure.statistic != nullptr ? std::vector{measure_text(measure)} : measure.pattern.texts(),
        std::back_inserter(values["by"]));
  }
  if (request.joint) values["joint"] = {"true"};
  if (request.list) values["list"] = {"true"};
  if (request.proof) values["proof"] = {"true"};
  if (request.by_stabiliser) values["by"].emplace_back("stabiliser");
  return values;
}

Outcome enumerate_outcome(const EnumerateRequest& request, const search::Result& result) {
  Outcome outcome{
      .summary = enumerate_summary(request.problem, result),
      .params = Arguments(enumerate_problem_options(), canonical_values(request)).as_json()};
  if (!request.list) outcome.table = enumerate_table(request, result);
  if (!result.finished) {
    outcome.mark_stopped(request.list ? "stopped early; classes are missing"
                                      : "stopped early; the counts are lower bounds");
  }
  if (request.has_automatic_group) attach_group(request.problem, outcome);
  report_method(result, request.proof, outcome);
  return outcome;
}

}  // namespace isodeck
