// `merge`. The shards of an enumeration or a goal partition its tree, so their tallies add up to
// the whole, provided that each is there once and all have one problem, rule and cut. The sum is
// then checked as an unsharded run is.
#include <filesystem>
#include <utility>

#include "batch/commands.hpp"
#include "command/goal_run.hpp"
#include "command/group_argument.hpp"
#include "core/text.hpp"
#include "store/certificate.hpp"
#include "store/shard_file.hpp"
#include "store/stage_json.hpp"
#include "subjects/caps/commands.hpp"
#include "subjects/classes/enumerate_list.hpp"
#include "subjects/classes/enumerate_request.hpp"
#include "subjects/goals/goal_request.hpp"

namespace isodeck {
namespace {

RunRecord read_shard_record(const std::string& path, const JsonRowVisitor& visit_row = {}) {
  ShardFile file = read_shard_file(path, visit_row);
  if (!file.record) {
    throw InputError("{} is foreign: it comes from {}, not enumerate, max or min", path,
                     in_quotes(file.command));
  }
  return *std::move(file.record);
}

// The name of the command that made a record, and the values of its options.
std::pair<std::string, Arguments::Values> command_of(const RunRecord& record) {
  Arguments::Values values = acting_on_cards(record.problem);
  for (const char* key : kPursuitKeys) values.erase(key);
  const auto goal = values.extract("goal");
  return {goal ? join(goal.mapped(), "") : "enumerate", values};
}

class ShardSum {
 public:
  void add(const std::string& path) {
    const RunRecord record = read_shard_record(path);
    if (paths_.empty()) {
      first_path_ = path;
      total_ = record;
      total_.state = {.undone = {}, .split_depth = record.state.split_depth, .fraction = 1};
    }
    require_same_run(path, record);
    const auto [earlier, is_new] = paths_.emplace(record.shard.index, path);
    if (!is_new) {
      throw InputError("shard {} is repeated: it is in {} and in {}", name(record.shard.index),
                       earlier->second, path);
    }
    search::add_tally(total_.state.tally, record.state.tally);
    total_.state.cpu_seconds += record.state.cpu_seconds;
  }

  const RunRecord& whole() const {
    constexpr size_t kMostNamed = 10;
    const int64_t absent = total_.shard.count - static_cast<int64_t>(paths_.size());
    if (absent == 0) return total_;
    std::vector<std::string> names;
    std::string commands;
    for (int64_t index = 0; index < total_.shard.count && names.size() < kMostNamed; ++index) {
      if (paths_.contains(index)) continue;
      names.push_back(name(index));
      commands += command_for(index);
    }
    if (absent > names.size()) names.push_back(fmt::format("and {} more", absent - names.size()));
    throw InputError("missing shard{}: {}; run:{}", absent == 1 ? "" : "s", join(names, ", "),
                     commands);
  }

 private:
  // The command that makes this shard, on a line of its own.
  std::string command_for(int64_t index) const {
    auto [command, values] = command_of(total_);
    const bool has_goal = command != "enumerate";
    // A pursuit chooses its rule along with its first hand, as every shard does alike.
    if (!has_goal) {
      values.erase("engine");
      values["rule"] = {total_.rule};
    }
    // A record spells out what came from files.
    constexpr size_t kLongestShown = 2000;
    for (auto& [option, texts] : values) {
      for (std::string& text : texts) text = text.size() <= kLongestShown ? text : "AS-BEFORE";
    }
    return fmt::format(
        "\n  isodeck {}{} --shard {} -o shard-{}-of-{}.json", command,
        shell_words(has_goal ? goal_problem_options() : enumerate_problem_options(), values),
        name(index), index, total_.shard.count);
  }

  std::string name(int64_t index) const { return fmt::format("{}/{}", index, total_.shard.count); }

  void require_same_run(const std::string& path, RunRecord record) const {
    const std::string rule = std::exchange(record.rule, total_.rule);
    std::string difference = problem_difference(record, total_);
    if (difference.empty() && rule != total_.rule) {
      throw InputError(
          "{} is foreign to {}: the canonical rule is {}, not {}; in its place, run:{}", path,
          first_path_, in_quotes(rule), in_quotes(total_.rule), command_for(record.shard.index));
    }
    if (difference.empty() && !record.state.undone.empty()) {
      throw InputError("{} is unfinished: run shard {} again, or resume its checkpoint", path,
                       name(record.shard.index));
    }
    if (difference.empty() && record.state.split_depth != total_.state.split_depth) {
      difference = "the tree is split at another depth";
    }
    if (!difference.empty())
      throw InputError("{} is foreign to {}: {}", path, first_path_, difference);
  }

  std::string first_path_;
  RunRecord total_;
  std::map<int64_t, std::string> paths_;
};

void stream_shard_lists(const std::vector<std::string>& paths, const EnumerateRequest& request,
                        RowStream& stream, const Context& context) {
  constexpr size_t kHandColumn = 1;
  const size_t columns = class_list_heading(request, {"json"}).columns.size();
  for (const std::string& path : paths) {
    read_shard_record(path, [&](const Row& row) {
      context.control.throw_if_stopped();
      if (row.size() != columns)
        throw InputError("{} is damaged: a row has the wrong length", path);
      stream.add(stream.heading().bare ? Row{row[kHandColumn]} : row);
    });
  }
}

// The rows of a shard by sections are the hands that it met.
void visit_stage_shards(const std::vector<std::string>& paths, int n,
                        const std::function<void(const search::StageShard&)>& visit) {
  for (const std::string& path : paths) {
    try {
      search::ClassList hands;
      RunRecord record = read_shard_record(
          path, [&](const Row& row) { hands.add(class_from(row.empty() ? "" : row[0], n)); });
      std::optional<search::StageShard>& shard = record.state.stage;
      if (!shard || shard->heading.n != n)
        throw std::invalid_argument("it has no part of the stage");
      shard->part.hands = std::move(hands);
      visit(*shard);
    } catch (const std::invalid_argument& fault) {
      throw InputError("{} is damaged, or foreign to {}: {}", path, paths[0], fault.what());
    }
  }
}

// A tree's proof is the parts of its shards. That of stages is written by the merge itself.
class MergedCertificate {
 public:
  // It does nothing without --certificate.
  MergedCertificate(const search::Problem& problem, const RunRecord& whole,
                    const Arguments& arguments, search::Options& options)
      : problem_(problem), arguments_(arguments) {
    if (!arguments.given("certificate")) return;
    const std::string path = arguments.text("certificate");
    const bool has_stages = search::has_stages(whole.rule);
    parts_.resize(whole.shard.count);
    for (const std::string& shard : arguments.texts("files")) {
      const ShardFile file = read_shard_file(shard);
      if (file.certificate_part.empty() && !has_stages)
        throw InputError("{} has no part of a certificate: run it again with --certificate", shard);
      // The shards may have been copied from another machine.
      const std::filesystem::path beside = std::filesystem::path(shard).replace_filename(
          std::filesystem::path(file.certificate_part).filename());
      const std::string& part = parts_.at(file.record.value().shard.index) =
          std::filesystem::exists(file.certificate_part) ? file.certificate_part : beside.string();
      if (is_same_file(path, shard) || is_same_file(path, part))
        throw InputError("--certificate {} would replace a shard's file: use another", path);
    }
    if (!has_stages) return;
    options.tracer =
        &own_.emplace(path + ".parts", certificate_identity(problem, {}), search::State());
    parts_ = {own_->path()};
  }

  void finish(const search::Result& result, Outcome& outcome) const {
    if (parts_.empty()) return;
    if (!result.finished) throw Stopped();
    report_certificate(problem_, result, parts_, arguments_, outcome);
  }

 private:
  const search::Problem& problem_;
  const Arguments& arguments_;
  std::vector<std::string> parts_;
  std::optional<CertificateParts> own_;
};

Outcome merge_enumeration(const Arguments& arguments, Context& context) {
  const std::vector<std::string> paths = arguments.texts("files");
  ShardSum sum;
  for (size_t i = 0; i < paths.size(); ++i) {
    context.control.throw_if_stopped();
    context.control.report(
        {static_cast<double>(i) / static_cast<double>(paths.size()), i, "shards"});
    sum.add(paths[i]);
  }
  const RunRecord& whole = sum.whole();
  EnumerateRequest request = read_enumerate_request(
      {enumerate_problem_options(), acting_on_cards(whole.problem)}, context.control);
  request.choice.rule = whole.rule;
  request.choice.certifies = arguments.given("certificate");
  require_certificate_allowed(request.problem, arguments);
  const search::Plan plan = search::make_plan(request.problem, request.choice, context.control);
  search::Options options{.start = whole.state, .for_each_shard = [&](const auto& visit) {
                            visit_stage_shards(paths, plan.chosen().problem.min_n, visit);
                          }};
  const MergedCertificate certificate(request.problem, whole, arguments, options);
  if (request.list) {
    // The shards list what they could settle alone, and the solver lists the rest now.
    RowStream& stream = context.stream(class_list_heading(request, context.style()));
    const bool has_stages = search::has_stages(whole.rule);
    if (!has_stages) stream_shard_lists(paths, request, stream, context);
    if (has_stages || whole.shard.count > 1)
      options.make_sink = class_list_sinks(request, stream, nullptr);
  }
  const search::Result result = search::solve(plan, options, context.control);
  Outcome outcome = enumerate_outcome(request, result);
  certificate.finish(result, outcome);
  outcome.summary = fmt::format("{} shards: {}", paths.size(), outcome.summary);
  return outcome;
}

// Every hand stands on its own, so one shard may have the answer, and any searches may be merged.
// Otherwise the proof needs all the shards.
Outcome merge_pursuit(const Arguments& arguments, const ShardFile& first, Control& control) {
  const std::vector<std::string> paths = arguments.texts("files");
  const RunRecord& head = first.record.value();
  const auto [command, values] = command_of(head);
  GoalRequest request(command, {goal_problem_options(), values}, control);
  request.choice.certifies = arguments.given("certificate");
  const std::optional<int> size = request.sizes().at(0);
  const std::vector<search::Problem> forms = request.forms_for(size);
  require_certificate_allowed(forms.front(), arguments);
  search::Pursuit pursuit(forms, {.choice = request.choice, .target = first.target}, control);
  for (const std::string& path : paths) {
    const RunRecord record = read_shard_record(path);
    if (const std::string difference = problem_difference(record, head); !difference.empty())
      throw InputError("{} is foreign to {}: {}", path, paths[0], difference);
    if (!search::offer_saved_hands(record.state.tally, pursuit.incumbent()))
      throw InputError("{} is damaged: the verifier refuses its hand", path);
  }
  Outcome outcome = request.heading();
  const bool only_searched = request.choice.engine == search::Engine::kSearch;
  search::Result result{};
  result.rule = head.rule;
  std::optional<MergedCertificate> certificate;
  if (request.choice.certifies ||
      (!only_searched && !pursuit.is_proved() && !pursuit.is_at_target())) {
    ShardSum sum;
    for (const std::string& path : paths) sum.add(path);
    reopen_pursuit(pursuit, forms, sum.whole(), paths[0]);
    search::Options options{.start = sum.whole().state, .for_each_shard = [&](const auto& visit) {
                              visit_stage_shards(paths, pursuit.plan().chosen().problem.min_n,
                                                 visit);
                            }};
    pursuit.equip(options);
    certificate.emplace(pursuit.problem(), sum.whole(), arguments, options);
    result = search::solve(pursuit.plan(), options, control);
    pursuit.conclude(result);
  }
  request.add_row(size, pursuit, outcome);
  report_method(result, false, outcome);
  request.judge(first.target, outcome);
  if (certificate) certificate->finish(result, outcome);
  if (only_searched) outcome.attachments["ended"] = "true";
  outcome.summary = fmt::format("{} shards: {}", paths.size(), outcome.summary);
  return outcome;
}

Outcome run_merge(const Arguments& arguments, Context& context) {
  const std::vector<std::string> paths = arguments.texts("files");
  const ShardFile first = read_shard_file(paths[0]);
  if (first.has_goal()) return merge_pursuit(arguments, first, context.control);
  if (first.command != "caps search") return merge_enumeration(arguments, context);
  if (arguments.given("certificate"))
    throw InputError(
        "--certificate is not allowed with the shards of a search, which proves nothing");
  return merge_search_runs(paths, context.control);
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "Add up the shards of a run, or pick the best of several searches",
          .options = {{.name = "files",
                       .help = "the JSON output of each shard",
                       .value_name = "FILE",
                       .positional = true,
                       .required = true,
                       .repeatable = true},
                      certificate_option()},
          .examples = {"merge shards/*.json", "merge shards/*.json -o table.csv"},
          .run = run_merge};
}

}  // namespace isodeck
