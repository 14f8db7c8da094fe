// `enumerate --estimate`.
#include <algorithm>
#include <cmath>

#include "command/options.hpp"
#include "command/problem_arguments.hpp"
#include "command/solver_run.hpp"
#include "core/text.hpp"
#include "subjects/classes/enumerate_list.hpp"

namespace isodeck {

namespace {

struct MeasuredOutput final : Output {
  void write(std::string_view text) override {
    bytes += static_cast<double>(text.size());
    rows += static_cast<double>(std::count(text.begin(), text.end(), '\n'));
  }
  double bytes = 0;
  double rows = 0;
};

// Formats the sampled classes as the list would, and measures the text.
search::Estimate sample_run(const EnumerateRequest& request, const search::Plan& plan,
                            const Style& style, Control& control, MeasuredOutput& output) {
  if (!request.list) return search::estimate(plan, kEstimateSeconds, control);
  RowStream stream(class_list_heading(request, style), style, output, true);
  const auto sink = class_list_sinks(request, stream, nullptr)();
  search::Estimate predicted = search::estimate(plan, kEstimateSeconds, control, sink.get());
  sink->flush();
  return predicted;
}

}  // namespace

Outcome estimate_enumeration(const EnumerateRequest& request, Style style, Control& control) {
  if (style.format.empty()) style.format = "table";
  style.paper.reset();  // its rows would be held back, and so not measured
  const search::Problem& problem = request.problem;
  const search::Plan plan = search::make_plan(problem, request.choice, control, true);
  MeasuredOutput sampled;
  const search::Estimate predicted = sample_run(request, plan, style, control, sampled);
  double classes = 0;
  double bytes = 0;
  for (const auto& [n, of_size] : predicted.classes) {
    classes += of_size;
    bytes += of_size * std::max(1, n * (problem.deck().attributes + 1));
  }
  if (sampled.rows > 0 &&
      (style.format != "table" || style.names || style.form != HandForm::kUnsaid ||
       problem.deck().values > kMaxWrittenValues))
    bytes = classes * sampled.bytes / sampled.rows;

  const double shards = shards_of_an_hour(predicted.cpu_seconds);
  const bool is_unknown = predicted.may_take_longer || (classes == 0 && !predicted.saw_everything);
  const auto whole_if = [](bool is_known, double value) {
    return is_known ? to_cell(mpz_class(std::round(std::min(value, 1e300)))) : "";
  };
  Outcome outcome{.table = {.columns = {{"n", ColumnKind::kInteger},
                                        {"classes", ColumnKind::kCount},
                                        {"cpu_seconds", ColumnKind::kReal},
                                        {"list_bytes", ColumnKind::kCount},
                                        {"shards", ColumnKind::kInteger},
                                        {"rule"}}}};
  outcome.rule = plan.chosen().rule;
  // The row is the total over all the sizes, so it names one only if there is no other.
  const bool is_one_size = problem.max_n == problem.min_n;
  outcome.table.add(is_one_size ? to_cell(problem.min_n) : "", whole_if(!is_unknown, classes),
                    predicted.cpu_seconds, whole_if(!is_unknown, bytes),
                    whole_if(shards <= kMostShards, shards), outcome.rule);

  std::string where = describe_classes(problem);
  if (problem.max_n && !is_one_size)
    where = fmt::format("of {} to {} cards {}", problem.min_n, *problem.max_n, where);
  const std::string time = describe_seconds(predicted.cpu_seconds);
  if (is_unknown) {
    outcome.summary = fmt::format(
        "{}, so their number is unknown, and the CPU time may be far above {}",
        predicted.may_take_longer ? "some stages for the classes " + where + " could not be sampled"
                                  : "no such class " + where + " turned up in the sample",
        time);
  } else {
    outcome.summary =
        fmt::format("an estimate from a sample: {} classes {}, {} of CPU time",
                    classes == 0 ? "no" : "about " + describe_quantity(classes), where, time);
  }
  if (shards > kMostShards) {
    outcome.summary += fmt::format("; it needs {} shards of an hour, and a run may have {}",
                                   describe_quantity(shards), describe_quantity(kMostShards));
  }
  report_candidates(plan, outcome);
  return outcome;
}

}  // namespace isodeck
