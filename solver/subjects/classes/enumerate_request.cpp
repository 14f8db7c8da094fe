#include "subjects/classes/enumerate_request.hpp"

#include <algorithm>
#include <array>

#include "command/options.hpp"
#include "command/pattern_argument.hpp"
#include "core/text.hpp"
#include "search/canonical_rule.hpp"

namespace isodeck {
namespace {

// In the order of search::Comparison.
constexpr std::array<std::string_view, 5> kComparisonSigns{"<", "<=", "=", ">=", ">"};

bool names_stabiliser(std::string_view text) {
  return text == "stabiliser" || text == "stabilizer";
}

struct ConditionText {
  std::string subject;
  search::Comparison comparison;
  mpz_class bound;
};

ConditionText split_condition(std::string_view text) {
  const size_t start = std::min(text.find_first_of("<=>"), text.size());
  const size_t end = std::min(text.find_first_not_of("<=>", start), text.size());
  const std::string_view sign = text.substr(start, end - start);
  const auto found =
      std::find(kComparisonSigns.begin(), kComparisonSigns.end(), sign == "==" ? "=" : sign);
  const std::string bound(trim(text.substr(end)));
  if (found == kComparisonSigns.end() || bound.empty() ||
      bound.find_first_not_of("0123456789") != std::string::npos) {
    throw InputError(
        "--where {} is not allowed: use a pattern or stabiliser, one of < <= = >= >, and a whole "
        "number, such as 'set>=12'",
        in_quotes(text));
  }
  return {std::string(trim(text.substr(0, start))),
          static_cast<search::Comparison>(found - kComparisonSigns.begin()), mpz_class(bound, 10)};
}

std::string format_condition(const search::Condition& condition) {
  return fmt::format("{}{}{}", condition.pattern.empty() ? "stabiliser" : condition.pattern.name(),
                     kComparisonSigns[static_cast<int>(condition.comparison)],
                     condition.bound.get_str());
}

// The conditions are sorted, since a stored tally refers to each by its position.
std::vector<search::Condition> read_conditions(Deck deck, const std::vector<std::string>& texts) {
  std::map<std::string, search::Condition> sorted;
  for (const std::string& text : texts) {
    const auto [subject, comparison, bound] = split_condition(text);
    const search::Condition condition{
        names_stabiliser(subject) ? Pattern() : read_pattern(deck, {subject}), comparison, bound};
    sorted.emplace(format_condition(condition), condition);
  }
  std::vector<search::Condition> conditions;
  for (const auto& [text, condition] : sorted) conditions.push_back(condition);
  return conditions;
}

Table enumerate_table(const EnumerateRequest& request, const search::Result& result) {
  const search::Problem& problem = request.problem;
  const bool by_matches = !problem.by.empty();
  std::map<std::tuple<int, uint64_t, mpz_class>, std::pair<mpz_class, mpz_class>> sums;
  if (!by_matches && !request.by_stabiliser) {
    for (int n = problem.min_n; n <= problem.max_n.value_or(result.largest); ++n) sums[{n, 0, 0}];
  }
  for (const search::Count& count : result.counts) {
    auto& [classes, hands] =
        sums[{count.n, count.matches, request.by_stabiliser ? count.stabiliser : 0}];
    classes += count.classes;
    hands += count.hands;
  }
  Table table{.columns = {{"n", ColumnKind::kInteger}}};
  if (by_matches) table.columns.push_back({"matches", ColumnKind::kInteger});
  if (request.by_stabiliser) table.columns.push_back({"stabiliser", ColumnKind::kCount});
  table.columns.push_back({"classes", ColumnKind::kCount});
  table.columns.push_back({"hands", ColumnKind::kCount});
  for (const auto& [key, sum] : sums) {
    const auto& [n, matches, stabiliser] = key;
    Row& row = table.rows.emplace_back(make_row(n));
    if (by_matches) row.push_back(to_cell(matches));
    if (request.by_stabiliser) row.push_back(to_cell(stabiliser));
    row.push_back(to_cell(sum.first));
    row.push_back(to_cell(sum.second));
  }
  return table;
}

std::string enumerate_summary(const search::Problem& problem, const search::Result& result) {
  mpz_class classes;
  for (const search::Count& count : result.counts) classes += count.classes;
  std::string summary = fmt::format(
      "{}{} class{} of {} under the {}, in {} of CPU time", result.finished ? "" : "so far ",
      classes.get_str(), classes == 1 ? "" : "es", problem.deck().name(),
      problem.action->description(), describe_seconds(result.state.cpu_seconds));
  if (!result.checks.empty()) summary += "; checks passed: " + join(result.checks, ", ");
  return summary;
}

}  // namespace

std::vector<Option> enumerate_problem_options() {
  std::vector<std::string> rules;
  for (const search::CanonicalRule& rule : search::canonical_rules()) rules.push_back(rule.name);
  return {
      deck_option(),
      group_option(),
      sizes_option("the hand sizes; with --avoid, by default every size that occurs"),
      pattern_option("avoid", "only hands with no match"),
      flag_option("maximal", "only hands to which --avoid (set by default) lets no card be added"),
      {.name = "by",
       .help = "split the counts by `stabiliser`, or by the matches of a pattern; repeat for both, "
               "or for a union",
       .value_name = "stabiliser|PATTERN",
       .repeatable = true},
      {.name = "where",
       .help = "keep the classes whose matches of a pattern, or `stabiliser`, compare so; repeat "
               "for several that must all hold",
       .value_name = "'set>=12'",
       .repeatable = true,
       .check = split_condition},
      flag_option("list", "stream one hand of each class"),
      {.name = "engine",
       .help = "nauty is the plain second opinion",
       .fallback = "auto",
       .choices = {"auto", "nauty"}},
      {.name = "rule",
       .help = "pins the canonical rule and the shards' cut, to finish a run that an earlier "
               "version began",
       .value_name = "NAME",
       .choices = rules}};
}

EnumerateRequest read_enumerate_request(const Arguments& arguments) {
  EnumerateRequest request{.list = arguments.flag("list")};
  search::Problem& problem = request.problem;
  const Deck deck = deck_argument(arguments);
  problem.action = group_argument(arguments, deck);
  search::require_valid(problem);
  problem.engine =
      arguments.text("engine") == "nauty" ? search::Engine::kNauty : search::Engine::kAuto;
  problem.maximal = arguments.flag("maximal");
  problem.avoid = problem.maximal && !arguments.given("avoid")
                      ? read_pattern(deck, {"set"})
                      : pattern_argument(arguments, "avoid", deck);
  if (arguments.given("n")) {
    const Range sizes = sizes_argument(arguments, deck);
    problem.min_n = static_cast<int>(sizes.first);
    problem.max_n = static_cast<int>(sizes.last);
  } else if (problem.avoid.empty()) {
    throw InputError("-n is required without --avoid: use a size from 0 to {}, or a range A..B",
                     deck.size().get_str());
  }
  std::vector<std::string> by = arguments.texts("by");
  request.by_stabiliser = std::erase_if(by, names_stabiliser) > 0;
  problem.by = read_pattern(deck, by);
  problem.where = read_conditions(deck, arguments.texts("where"));
  search::require_valid(problem);
  problem.rule = arguments.text("rule");
  search::rule_of(problem);
  return request;
}

Arguments::Values canonical_values(const EnumerateRequest& request) {
  const search::Problem& problem = request.problem;
  Arguments::Values values{
      {"deck", {problem.deck().name()}},
      {"group", {problem.action->name()}},
      {"engine", {problem.engine == search::Engine::kNauty ? "nauty" : "auto"}},
      {"avoid", problem.avoid.names()},
      {"by", problem.by.names()}};
  if (problem.max_n) {
    values["n"] = {problem.min_n == problem.max_n
                       ? to_cell(problem.min_n)
                       : fmt::format("{}..{}", problem.min_n, *problem.max_n)};
  }
  if (problem.maximal) values["maximal"] = {"true"};
  if (request.list) values["list"] = {"true"};
  if (request.by_stabiliser) values["by"].emplace_back("stabiliser");
  for (const search::Condition& condition : problem.where) {
    values["where"].push_back(format_condition(condition));
  }
  std::erase_if(values, [](const auto& entry) { return entry.second.empty(); });
  return values;
}

Outcome enumerate_outcome(const EnumerateRequest& request, const search::Result& result) {
  Outcome outcome{
      .summary = enumerate_summary(request.problem, result),
      .checks = result.checks,
      .params = Arguments(enumerate_problem_options(), canonical_values(request)).as_json()};
  if (!request.list) outcome.table = enumerate_table(request, result);
  if (!result.finished) {
    outcome.mark_stopped(request.list ? "stopped early; classes are missing"
                                      : "stopped early; the counts are lower bounds");
  }
  return outcome;
}

}  // namespace isodeck
