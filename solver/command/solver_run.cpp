#include "command/solver_run.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "command/options.hpp"
#include "command/problem_arguments.hpp"
#include "command/proof.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "search/rewrites.hpp"
#include "store/certificate.hpp"
#include "store/stage_folder.hpp"
#include "store/stage_json.hpp"

namespace isodeck {
namespace {

void require_known_rule(const std::string& rule) {
  std::vector<std::string> stems;
  std::vector<std::string> known;
  for (const search::MethodPtr& method : search::methods()) {
    stems.push_back(method->traits.rule);
    for (const search::Rewrite& rewrite : search::rewrites())
      known.push_back(stems.back() + rewrite.ending);
  }
  if (std::ranges::count(known, rule) > 0) return;
  throw InputError("--rule {} is not allowed: use {}", in_quotes(rule),
                   join(stems, ", ") + did_you_mean(rule, known));
}

}  // namespace

Option rule_option() {
  return {
      .name = "rule",
      .help = "fixes the method, the hand of each class and the shards, as a result records them",
      .value_name = "NAME",
      .check = require_known_rule};
}

Option proof_option() {
  return flag_option("proof", "use sections, and print a row for each stage of the proof");
}

bool wants_proof(const Arguments& arguments) {
  return arguments.given("proof") && arguments.flag("proof");
}

Option confirm_option() {
  return {
      .name = "confirm",
      .help =
          "use sections, and then a second route: the plain completion, or bounds without moments",
      .choices = {"plain", "pigeonhole"}};
}

Option stages_option() {
  return {.name = "stages",
          .help = "store the work there; shards and later runs share the stages of sections",
          .value_name = "DIR"};
}

Option certificate_option() {
  return {.name = "certificate",
          .help = "write a proof there, for isodeck-check; a shard writes its part, for merge",
          .value_name = "FILE"};
}

std::vector<Option> keeping_options() {
  return {shard_option("do part I of M, counting from 0; merge adds up the parts' JSON"),
          {.name = "checkpoint",
           .help = "save the run there; the same command resumes it",
           .value_name = "FILE"},
          {.name = "checkpoint-every",
           .help = "the time between saves",
           .kind = OptionKind::kReal,
           .value_name = "SECONDS",
           .fallback = "60",
           .most = 1e9}};
}

search::Choice choice_argument(const Arguments& arguments, const std::string& engine_option) {
  const std::string given = arguments.text(engine_option);
  const std::string name = given == "enumerate" ? "cards" : given;
  search::Choice choice{
      .engine = static_cast<search::Engine>(std::ranges::find(search::kEngineNames, name) -
                                            search::kEngineNames.begin()),
      .rule = arguments.given("rule") ? arguments.text("rule") : "",
      .needs_stages = wants_proof(arguments) || arguments.given("confirm"),
      .certifies = arguments.given("certificate")};
  if (!choice.needs_stages) return choice;
  if (name != "auto" && name != "sections") {
    throw InputError("--{} {} is not allowed with --proof or --confirm: use sections",
                     engine_option, given);
  }
  if (!choice.rule.empty() && !search::has_stages(choice.rule)) {
    throw InputError("--rule {} is not allowed with --proof or --confirm: it has no stages",
                     choice.rule);
  }
  choice.engine = search::Engine::kSections;
  return choice;
}

void report_method(const search::Result& result, bool as_proof, Outcome& outcome) {
  outcome.rule = result.rule;
  outcome.checks = result.checks;
  if (search::has_stages(result.rule) && !result.state.stage) {
    outcome.attachments["proof"] = proof_json(result.stages);
    if (as_proof) {
      const std::string caveat = outcome.table.caveat;
      outcome.table = proof_table(result.stages);
      outcome.table.caveat = caveat;
    } else {
      outcome.summary += proof_summary(result.stages);
    }
  }
  for (const std::string& remark : result.remarks) outcome.summary += "\n" + remark;
}

void require_certificate_allowed(const search::Problem& problem, const Arguments& arguments) {
  if (!arguments.given("certificate")) return;
  if (arguments.given("target"))
    throw InputError(
        "--certificate is not allowed with --target, which ends the run before its proof");
  require_certifiable(problem);
  const std::string path = arguments.text("certificate");
  require_unclaimed(path, "the certificate");
  if (arguments.given("checkpoint") &&
      (is_same_file(path, arguments.text("checkpoint")) ||
       is_same_file(path + ".parts", arguments.text("checkpoint"))))
    throw InputError("--certificate {} would replace the checkpoint: use another file", path);
  require_writable(path);
}

void report_certificate(const search::Problem& problem, const search::Result& result,
                        const std::vector<std::string>& parts, const Arguments& arguments,
                        Outcome& outcome) {
  const std::string path = arguments.text("certificate");
  const std::string claim = write_certificate(path, problem, result, parts);
  outcome.summary += fmt::format("\nisodeck-check {} checks the {}", shell_word(path), claim);
}

double shards_of_an_hour(double cpu_seconds) {
  constexpr double kHour = 3600;
  return std::max(1.0, std::ceil(cpu_seconds / kHour));
}

void report_candidates(const search::Plan& plan, Outcome& outcome) {
  outcome.summary += "\nthe planner's rough forecasts, for all the sizes together:";
  nlohmann::json candidates = nlohmann::json::array();
  for (const search::Candidate& candidate : plan.candidates) {
    const bool is_hopeless = std::isinf(candidate.seconds);
    outcome.summary +=
        fmt::format("\n  {} (rule {}): {}{}", candidate.name, candidate.rule,
                    is_hopeless ? "likely to run out of room" : describe_seconds(candidate.seconds),
                    candidates.empty() ? ", chosen" : "");
    candidates.push_back(
        {{"method", candidate.name}, {"rule", candidate.rule}, {"cpu_seconds", candidate.seconds}});
  }
  outcome.attachments["candidates"] = candidates.dump();
}

std::string checkpoint_among_stages(const Arguments& arguments, const std::string& identity) {
  FilePrefix digest;
  digest.append(identity);
  return StageFolder(arguments.text("stages")).path() /
         fmt::format("{:08x}.checkpoint", digest.crc);
}

SolverRun::SolverRun(search::Problem problem, RunRecord fresh, const Arguments& arguments,
                     Context& context)
    : record(std::move(fresh)),
      control(&context.control),
      stated_(std::move(problem)),
      arguments_(arguments),
      context_(context) {
  if (arguments.given("shard")) {
    std::tie(record.shard.index, record.shard.count) = parse_shard(arguments.text("shard"));
    options.shard = record.shard;
  }
  if (arguments.given("confirm")) options.confirm = arguments.text("confirm");
  if (is_shard() && arguments.given("confirm")) {
    throw InputError(
        "--confirm is not allowed with --shard: run the shards again with --rule {}-sections-1",
        options.confirm);
  }
  if (arguments.given("checkpoint-every"))
    options.save_seconds = arguments.real("checkpoint-every");
}

SolverRun::SolverRun(const search::Problem& problem, search::Plan plan, RunRecord fresh,
                     const std::string& checkpoint, const Arguments& arguments, Context& context)
    : SolverRun(problem, std::move(fresh), arguments, context) {
  plan_ = std::move(plan);
  follow_earlier_stages();
  record.rule = chosen().rule;
  if (!checkpoint.empty()) resume(checkpoint);
}

SolverRun::SolverRun(const search::Problem& problem, search::Choice choice, RunRecord fresh,
                     const Arguments& arguments, Context& context)
    : SolverRun(problem, std::move(fresh), arguments, context) {
  // A problem that is refused must not touch a file.
  require_certificate_allowed(problem, arguments);
  plan_ = search::make_plan(problem, choice, context.control);
  follow_earlier_stages();
  record.rule = choice.rule;
  if (arguments.given("checkpoint")) {
    context.require_own_checkpoint(arguments.text("checkpoint"));
    resume(arguments.text("checkpoint"));
  }
  if (!record.rule.empty() && record.rule != chosen().rule) {
    choice.rule = record.rule;
    try {
      plan_ = search::make_plan(problem, choice, context.control);
    } catch (const InputError& error) {
      throw InputError("the checkpoint {} is of another problem or version: {}",
                       arguments.text("checkpoint"), error.what());
    }
  }
  record.rule = chosen().rule;
}

// A newer rule has other stages, so it would do again the work that release 2 stored.
void SolverRun::follow_earlier_stages() {
  const auto earlier =
      std::ranges::find(plan_.candidates, search::kFirstRuleOfSections, &search::Candidate::rule);
  if (!arguments_.given("stages") || !chosen().method->traits.has_stages ||
      earlier == plan_.candidates.begin() || earlier == plan_.candidates.end())
    return;
  if (!StageFolder(arguments_.text("stages"))
           .has_hands_of_release_2(stated_.deck().name(), stated_.min_n, stated_.most_cards()))
    return;
  control->note(fmt::format(
      "note: the stages are of the rule {}, so the run goes on under it; --rule {} starts afresh",
      earlier->rule, chosen().rule));
  std::rotate(plan_.candidates.begin(), earlier, earlier + 1);
}

void SolverRun::resume(const std::string& path) {
  checkpoint_.emplace(path);
  record = checkpoint_->resume(record);
}

// A user who names a folder of stages expects a stopped run to go on, whichever method runs.
void SolverRun::keep_work_among_stages() {
  own_checkpoint_ =
      checkpoint_among_stages(arguments_, fmt::format("{} {} {} {}", record.problem, record.rule,
                                                      record.shard.index, record.shard.count));
  resume(own_checkpoint_);
}

search::Result SolverRun::solve(const search::SinkMaker& sinks, const std::string& advice,
                                const std::function<void()>& before_save) {
  constexpr double kLongJobSeconds = 6 * 3600;
  const double seconds =
      chosen().seconds / static_cast<double>(record.shard.count) / control->threads;
  // The forecast for blocks can be out by any factor.
  if (seconds > kLongJobSeconds && std::isfinite(seconds) && chosen().problem.meet.empty()) {
    control->note(fmt::format("warning: this job is forecast to take {} on {}; {}",
                              describe_seconds(seconds), counted(control->threads, "thread"),
                              advice));
  }

  const bool has_folder = arguments_.given("stages");
  if (chosen().method->traits.has_stages) {
    if (record.shard.count > 1 && !has_folder) {
      control->note(
          "note: give the shards one --stages DIR, or each computes the earlier stages for itself");
    }
  } else if (has_folder && !checkpoint_ && !sinks) {
    keep_work_among_stages();
  }
  options.open_shelf = [&]() -> std::shared_ptr<search::StageShelf> {
    if (has_folder) return std::make_shared<StageFolder>(arguments_.text("stages"));
    return checkpoint_ ? std::make_shared<StageFolder>(checkpoint_->path() + ".stages") : nullptr;
  };
  options.make_sink = sinks;
  options.start = record.state;
  if (arguments_.given("certificate")) start_certificate();
  if (checkpoint_) {
    options.save = [&](const search::State& state) {
      record.state = state;
      if (before_save) before_save();
      checkpoint_->save(record);
    };
    options.save(options.start);  // so that a checkpoint that cannot be written fails at once
  }
  return search::solve(plan_, options, *control);
}

// Stages keep their own work, and their proof is written anew from it.
void SolverRun::start_certificate() {
  const bool has_stages = chosen().method->traits.has_stages;
  options.tracer = &parts_.emplace(arguments_.text("certificate") + (is_shard() ? "" : ".parts"),
                                   certificate_identity(stated_, record.shard),
                                   has_stages ? search::State() : record.state);
  parts_->is_kept = is_shard() || (checkpoint_ && !has_stages);
}

void SolverRun::finish_certificate(const search::Result& result, Outcome& outcome) {
  if (!result.finished) {
    if (outcome.exit != ExitCode::kStopped)
      outcome.mark_stopped("stopped before the certificate was finished");
    outcome.summary += "\nthe certificate is not finished";
  } else if (is_shard()) {
    outcome.attachments["certificate_part"] =
        json_string(std::filesystem::absolute(parts_->path()).string());
  } else {
    report_certificate(stated_, result, {parts_->path()}, arguments_, outcome);
    // A checkpoint that stays can give the certificate again.
    parts_->is_kept &= arguments_.given("checkpoint");
  }
}

void SolverRun::finish(const search::Result& result, Outcome& outcome, bool is_whole) {
  if (parts_) finish_certificate(result, outcome);
  const bool has_stages = search::has_stages(result.rule) && !(is_whole && is_shard());
  const bool has_folder = arguments_.given("stages");
  if (has_folder && !has_stages) {
    outcome.summary += fmt::format("\n{} has no stages, so --stages {}", result.method,
                                   checkpoint_ && !arguments_.given("checkpoint")
                                       ? "only held its checkpoint while it ran"
                                       : "stored nothing");
  }
  if (!result.finished && (checkpoint_ || (has_folder && has_stages)))
    outcome.summary += "\nthe same command resumes it";
  if (result.finished && !own_checkpoint_.empty()) std::filesystem::remove(own_checkpoint_);
  if (!is_shard()) return;

  // Only the merge can sort the hands of a stage into classes, so they are the shard's rows.
  record.state = result.state;
  Table& table = outcome.table;
  if (has_stages) table = {.columns = {{"met"}}, .caveat = table.caveat};
  if (has_stages && record.state.stage) {
    const search::StagePart& part = record.state.stage->part;
    part.hands.for_each([&](const search::HandClass& hand) { table.add(class_line(hand)); });
    outcome.summary = fmt::format(
        "{} {} met {} of {} cards, in {} of CPU time", counted(part.begun / part.pieces, "section"),
        describe_classes(chosen().problem), counted(part.hands.size(), "class"),
        record.state.stage->heading.n, describe_seconds(record.state.cpu_seconds));
  }
  for (const Row& row : table.rows)
    record.digest.add(std::vector<std::string_view>(row.begin(), row.end()));
  outcome.attachments["shard"] = encode_record(record);
  const std::string name = fmt::format("shard {}/{}", record.shard.index, record.shard.count);
  outcome.summary = name + ": " + outcome.summary;
  if (is_whole || (record.shard.count == 1 && !has_stages)) return;
  table.caveat = name + " is one part of the result; " +
                 (table.caveat.empty() ? "merge adds up the parts' JSON files" : table.caveat);
}

}  // namespace isodeck
