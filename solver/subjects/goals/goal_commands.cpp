// `max` and `min`.
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "command/goal_run.hpp"
#include "command/options.hpp"
#include "core/text.hpp"
#include "subjects/goals/commands.hpp"
#include "subjects/goals/goal_request.hpp"

namespace isodeck {
namespace {

constexpr double kUsualSearchSeconds = 10;

class GoalCommand {
 public:
  GoalCommand(const std::string& name, const Arguments& arguments, Context& context)
      : request_(name, arguments, context.control),
        sizes_(request_.sizes()),
        only_searches_(request_.choice.engine == search::Engine::kSearch),
        arguments_(arguments),
        context_(context) {
    if (arguments.given("target")) target_ = arguments.integer("target");
    if (sizes_.size() > 1 && arguments.given("shard"))
      throw InputError("-n {} is not allowed with --shard: use one size", arguments.text("n"));
  }

  Outcome run() {
    if (arguments_.flag("estimate")) return estimate();
    Outcome outcome = request_.heading();
    bool has_ended = only_searches_;
    const int64_t cards = request_.forms.front().deck().size().get_si();
    std::map<int64_t, std::vector<int>> proved;  // a best hand of each size
    for (size_t i = 0; i < sizes_.size(); ++i) {
      const std::string checkpoint = checkpoint_for(sizes_[i]);
      GoalRun run(request_.forms_for(sizes_[i]), request_.choice, request_.values_for(sizes_[i]),
                  checkpoint, arguments_, context_);
      const auto mirror = proved.find(cards - sizes_[i].value_or(0));
      if (mirror == proved.end() || !run.pursuit.take_complement_of(mirror->second))
        pursue(run, sizes_.size() - i);
      has_ended &= run.has_ended() || run.pursuit.is_proved();
      request_.add_row(sizes_[i], run.pursuit, outcome);
      if (i + 1 == sizes_.size()) {
        // A shard's own bound says nothing of how its part went.
        const bool is_part_done =
            arguments_.given("shard") && (run.result.finished || (has_ended && !target_));
        if (is_part_done && !run.pursuit.is_proved()) {
          outcome.summary += "; this shard has done its part, and `merge` gives the bound of all";
        } else {
          request_.judge(target_, outcome);
        }
        if (has_ended && outcome.exit == ExitCode::kStopped) outcome.attachments["ended"] = "true";
      }
      finish(run, outcome);
      if (run.pursuit.best() && run.pursuit.is_proved())
        proved[sizes_[i].value_or(0)] = run.pursuit.incumbent().cards();
      if (!arguments_.given("checkpoint") && !checkpoint.empty() && run.result.finished)
        std::filesystem::remove(checkpoint);
    }
    if (request_.group == "auto") attach_group(request_.forms.front(), outcome);
    return outcome;
  }

 private:
  std::string checkpoint_for(std::optional<int> size) const {
    if (arguments_.given("checkpoint"))
      return arguments_.text("checkpoint") +
             (sizes_.size() > 1 ? fmt::format(".{}", size.value()) : "");
    if (!arguments_.given("stages")) return "";
    return checkpoint_among_stages(
        arguments_, fmt::format("{} {} {}", request_.values_for(size), request_.choice.rule,
                                arguments_.text("shard")));
  }

  // A search shares its time among the sizes. An exact run keeps a little back to prove a bound.
  void pursue(GoalRun& run, size_t sizes_left) const {
    constexpr double kShareOfBound = 0.1;
    constexpr double kMostSecondsOfBound = 10;
    constexpr double kSecondsAfterSignal = 0.3;
    const Control& control = context_.control;
    std::optional<double> limit = control.time_limit;
    if (only_searches_ && !limit && !target_) limit = kUsualSearchSeconds;
    if (only_searches_ && !limit) require_target_in_reach(run.pursuit);
    if (control.stopped() || !run.open()) return;
    const auto left = [&] { return std::max(0.0, limit.value() - control.elapsed_seconds()); };
    const bool is_shard = arguments_.given("shard");
    const double reserve = limit && !is_shard && !only_searches_
                               ? std::min(kMostSecondsOfBound, kShareOfBound * *limit)
                               : 0;
    run.solve(limit ? std::optional(left() / static_cast<double>(only_searches_ ? sizes_left : 1) -
                                    reserve)
                    : std::nullopt,
              "see --time, --checkpoint and --shard, or --engine search for hands without a proof");
    if (is_shard || only_searches_ || run.pursuit.is_at_target()) return;
    run.pursuit.tighten(limit && !control.stopped() ? std::min(reserve, left())
                                                    : kSecondsAfterSignal);
  }

  void require_target_in_reach(const search::Pursuit& pursuit) const {
    const std::optional<int64_t> bound = pursuit.bound();
    if (!bound || pursuit.problem().goal.sense * (target_.value() - *bound) <= 0) return;
    throw InputError("--target {} is not allowed: by counting, no hand can beat {}", *target_,
                     *bound);
  }

  // The sizes of a range may each have another method, and the table has no room for their stages.
  void finish(GoalRun& run, Outcome& outcome) const {
    const std::vector<std::string> checks = outcome.checks;
    if (sizes_.size() == 1) {
      run.finish(outcome);
    } else {
      Outcome own;
      run.finish(own);
      outcome.summary += own.summary;
      outcome.checks = own.checks;
    }
    for (const std::string& check : checks) {
      if (std::ranges::count(outcome.checks, check) == 0) outcome.checks.push_back(check);
    }
  }

  Outcome estimate() const {
    if (only_searches_)
      throw InputError("--estimate is not allowed with --engine search, which has no end");
    using enum ColumnKind;
    Outcome outcome{
        .table = {.columns = {{"n", kInteger},
                              {"best", kInteger},
                              {"cpu_seconds", kReal},
                              {"shards", kInteger},
                              {"rule"}}},
        .summary = "an estimate from a sample, which holds if the best hand so far is the optimum"};
    const double seconds = kEstimateSeconds / static_cast<double>(sizes_.size());
    for (const std::optional<int> size : sizes_) {
      search::Pursuit pursuit(request_.forms_for(size), {.choice = request_.choice},
                              context_.control);
      const search::Estimate predicted = pursuit.estimate(seconds);
      const double shards = shards_of_an_hour(predicted.cpu_seconds);
      const std::optional<int64_t> best = pursuit.best();
      outcome.table.add(
          size || best ? to_cell(size.value_or(pursuit.incumbent().cards().size())) : "",
          best ? to_cell(*best) : "", predicted.cpu_seconds,
          shards <= kMostShards ? to_cell(static_cast<int64_t>(shards)) : "",
          pursuit.plan().chosen().rule);
      if (predicted.may_take_longer)
        outcome.summary += "\nsome of the work could not be sampled, so it may take far longer";
      if (sizes_.size() == 1) report_candidates(pursuit.plan(), outcome);
    }
    return outcome;
  }

  const GoalRequest request_;
  const std::vector<std::optional<int>> sizes_;
  const bool only_searches_;
  std::optional<int64_t> target_;
  const Arguments& arguments_;
  Context& context_;
};

Command goal_command(const std::string& name, std::string summary,
                     std::vector<std::string> examples) {
  std::vector<Option> options = goal_problem_options();
  options.push_back({.name = "target",
                     .help = "stop at a hand that reaches this value",
                     .kind = OptionKind::kInteger,
                     .value_name = "V"});
  std::ranges::copy(keeping_options(), std::back_inserter(options));
  options.push_back(stages_option());
  options.push_back(certificate_option());
  options.push_back(flag_option("estimate", "predict the CPU time and the shards"));
  return {.name = name,
          .summary = std::move(summary),
          .options = options,
          .examples = std::move(examples),
          .run = [name](const Arguments& arguments, Context& context) {
            return GoalCommand(name, arguments, context).run();
          }};
}

}  // namespace

std::vector<Command> goal_commands() {
  return {goal_command("max", "Find the most cards or matches that a hand can have, with a proof",
                       {"max cards --avoid set", "max set -n 3..12",
                        "max cards --deck pg:2,7 --meet 'line<=4'",
                        "max cards --deck 10^2 --meet 'gridline<=2'",
                        "max cards --deck 4^5 --avoid eq:x+y=2z --engine search --target 124"}),
          goal_command("min", "Find the fewest cards or matches that a hand can have, with a proof",
                       {"min cards --deck 3^5 --meet 'ball:1>=1'",
                        "min cards --deck weight:9,4 --meet 'subset:3>=1'",
                        "min cards --avoid set --maximal", "min set --deck 3^3 -n 10..14"})};
}

}  // namespace isodeck
