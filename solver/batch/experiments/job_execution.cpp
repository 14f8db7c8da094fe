#include "batch/experiments/job_execution.hpp"

#include <algorithm>
#include <set>

#include "batch/commands.hpp"
#include "batch/earlier_releases.hpp"
#include "batch/experiments/certificates.hpp"
#include "batch/experiments/run_rule.hpp"
#include "command/options.hpp"

namespace isodeck {
namespace {

bool has_flag(const SweepRun& run, const std::string& name) {
  const auto found = run.options.find(name);
  return found != run.options.end() && found->second.front() == "true";
}

bool can_resume(const SweepRun& run) {
  return has_option(run.command->options, "checkpoint") && !has_flag(run, "list") &&
         !has_flag(run, "estimate");
}

class RunExecution {
 public:
  RunExecution(const ExperimentJob& job, const SweepRun& run, std::string work_key,
               const Workplace& workplace, Control& control)
      : job_(job),
        command_(*job.command),
        run_(run),
        work_key_(std::move(work_key)),
        workplace_(workplace),
        parent_(control),
        control_(&control) {
    Arguments::Values untimed = run.control;
    untimed.erase("time");
    apply_control_options(Arguments(control_options(), untimed), control_);
  }

  JobResult execute() {
    write_inputs();
    const bool in_shards = workplace_.shards > 0 && can_shard(run_);
    // Any other run chooses its own rule, or takes that of its checkpoint.
    const std::string rule =
        in_shards ? rule_for_shards(run_, workplace_.folder, work_key_, workplace_.shards)
                  : rule_to_check();
    if (!rule.empty()) run_.options["rule"] = {rule};
    Outcome outcome = in_shards ? run_in_shards() : run_whole();
    require_unchanged_files();
    if (certifies())
      outcome.checks.push_back(check_certificate(certificate_for(work_key_), control_.threads));
    JobResult result{.table = std::move(outcome.table),
                     .provenance = {.command = command_.name,
                                    .isa = std::string(isa_name(control_.isa)),
                                    .threads = control_.threads,
                                    .seconds = control_.elapsed_seconds(),
                                    .checks = outcome.checks}};
    if (outcome.rule.empty()) outcome.rule = rule;
    if (!outcome.rule.empty()) result.rules[run_.key] = outcome.rule;
    if (outcome.document) result.pictures.push_back(*outcome.document);
    if (outcome.exit == ExitCode::kNo) result.no_answers.push_back(labelled(outcome.summary));
    if (has_flag(run_, "list")) sort_list(result.table);
    return result;
  }

 private:
  bool certifies() const { return run_.options.contains("certificate"); }
  std::string certificate_for(const std::string& stem) const {
    return workplace_.folder / (stem + ".certificate");
  }

  std::string labelled(const std::string& text) const {
    std::string labels;
    for (const auto& [name, cell] : run_.labels) labels += fmt::format("{} = {}: ", name, cell);
    return labels + text;
  }

  // Threads find the classes in no fixed order.
  void sort_list(Table& table) const {
    std::vector<std::string> columns;
    for (const Column& column : table.columns) columns.push_back(column.name);
    sort_rows(table, columns, job_.place);
  }

  // The hands of a list and the stages of a proof depend on the rule, although counts do not.
  std::string rule_to_check() const {
    if (workplace_.checked == nullptr || !has_option(command_.options, "rule") ||
        run_.options.contains("rule"))
      return "";
    const auto& rules = workplace_.checked->rules;
    if (!has_flag(run_, "list") && !has_flag(run_, "proof")) return "";
    if (rules.contains(run_.key)) return rules.at(run_.key);
    // Release 2 recorded no rule for a proof.
    return has_flag(run_, "proof") ? search::kFirstRuleOfSections : unrecorded_rule(run_);
  }

  // The result would be stored under the key of what the file held before. Checkpoints and shards
  // state their own problem, so they may stay.
  void require_unchanged_files() const {
    for (const RunFile& file : run_.files) {
      if (fingerprint(file_content(file.named.path).value_or("")) == file.content) continue;
      throw InputError("{} changed while the job ran: run the experiment again",
                       file.named.path.string());
    }
  }

  void write_inputs() {
    for (const auto& [name, content] : run_.inputs) {
      run_.options[name] = {workplace_.folder / fmt::format("{}.{}.txt", work_key_, name)};
      write_file(run_.options[name].front(), content);
    }
  }

  Arguments::Values options_with_checkpoint(const std::string& stem) const {
    Arguments::Values options = run_.options;
    if (can_resume(run_)) options["checkpoint"] = {workplace_.folder / (stem + ".checkpoint")};
    if (certifies()) options["certificate"] = {certificate_for(stem)};
    // A check would confirm nothing by loading the stages of the user's own folder.
    if (has_option(command_.options, "stages") &&
        (workplace_.is_check || !options.contains("stages")))
      options["stages"] = {workplace_.folder / kStagesFolder};
    return options;
  }

  // A timed search reports success when it is stopped, so the experiment's own stop is checked too.
  void require_finished(const Outcome& outcome) const {
    if (parent_.stopped()) throw Stopped();
    if (outcome.exit == ExitCode::kStopped) {
      control_.note(
          fmt::format("{}: job {}: {}", job_.place, job_.name, labelled(outcome.summary)));
      throw Stopped();
    }
    if (outcome.exit == ExitCode::kFailed) throw Error(ExitCode::kFailed, outcome.summary);
  }

  // A search for a goal that has used its time is done, and its bound shows what it left open.
  void accept_ended_search(Outcome& outcome) const {
    if (!run_.options.contains("what") || outcome.exit != ExitCode::kStopped ||
        !outcome.attachments.contains("ended"))
      return;
    outcome.exit = run_.options.contains("target") ? ExitCode::kNo : ExitCode::kDone;
    outcome.table.caveat.clear();
  }

  // Each shard has the job's time to itself, as it would on a cluster.
  void start_clock(Control& control) const {
    const Arguments arguments(control_options(), run_.control);
    if (arguments.given("time")) control.stop_after(arguments.real("time"));
  }

  Outcome run_whole() {
    start_clock(control_);
    Outcome outcome = run_command(command_, options_with_checkpoint(work_key_), control_);
    accept_ended_search(outcome);
    require_finished(outcome);
    return outcome;
  }

  // Passes a stop down, and the shard's progress up as a part of the whole run's.
  std::jthread relay_shard(Control& shard, int64_t index) {
    return repeat_every(0.1, [this, &shard, index] {
      if (control_.stopped()) shard.interrupt();
      const double done = static_cast<double>(index) + std::max(0.0, shard.progress().fraction);
      control_.report({.fraction = done > 0 ? done / static_cast<double>(workplace_.shards) : -1});
      return true;
    });
  }

  // Only a finished shard gets the name that the merge looks for.
  void run_shard(int64_t index, const std::string& stem, const std::string& path) {
    Control control;
    control.threads = control_.threads;
    control.isa = control_.isa;
    control.seed = control_.seed;
    control.on_note = control_.on_note;
    start_clock(control);
    const std::jthread relay = relay_shard(control, index);
    Arguments::Values options = options_with_checkpoint(stem);
    options["shard"] = {fmt::format("{}/{}", index, workplace_.shards)};
    StringOutput json;
    const Outcome outcome =
        run_command(command_, options, {.style = {"json"}, .screen = &json}, control);
    if (!outcome.attachments.contains("ended")) require_finished(outcome);
    require_unchanged_files();
    write_file(path, json.text);
  }

  // The results of the shards, which are computed if need be. A search needs no more of them once
  // one has reached its target.
  std::vector<std::string> finished_shards() {
    const auto stem_of = [&](int64_t index) {
      return shard_stem(work_key_, std::to_string(index), workplace_.shards);
    };
    const auto is_at_target = [&](const std::string& path) {
      return run_.options.contains("target") && shard_state(path) == ShardState::kAtTarget;
    };
    std::vector<std::string> files;
    for (int64_t index = 0; index < workplace_.shards; ++index)
      files.push_back(workplace_.folder / (stem_of(index) + ".json"));
    bool is_settled = std::ranges::any_of(files, is_at_target);
    for (int64_t index = 0; index < workplace_.shards && !is_settled; ++index) {
      if (std::filesystem::exists(files[index])) continue;
      if (workplace_.merge_only) {
        throw InputError(
            "the shard {} is not finished: `slurm resume` submits it again{}", files[index],
            run_.files.empty() ? "" : ", or `slurm submit` if an input file has changed");
      }
      run_shard(index, stem_of(index), files[index]);
      is_settled = is_at_target(files[index]);
    }
    if (is_settled)
      std::erase_if(files, [](const std::string& path) {
        return shard_state(path) == ShardState::kUnfinished;
      });
    return files;
  }

  Outcome run_in_shards() {
    const std::vector<std::string> files = finished_shards();
    // The merge sees to it that the other shards have the problem of the first.
    if (!run_.files.empty() && is_foreign(files[0], run_)) {
      throw InputError(
          "{} was made while an input file held something else: remove the shards of that name, "
          "and run or submit them again",
          files[0]);
    }
    Arguments::Values options{{"files", files}};
    if (certifies()) options["certificate"] = {certificate_for(work_key_)};
    Outcome outcome = run_command(merge_command(), options, control_);
    // Every shard of a search has used its time, so the work is done, and the answer is no.
    if (run_.options.contains("target") && outcome.exit == ExitCode::kStopped) {
      outcome.exit = ExitCode::kNo;
      outcome.summary =
          std::exchange(outcome.table.caveat, "") + "; the table has the best hand found";
    }
    accept_ended_search(outcome);
    require_finished(outcome);
    if (std::ssize(files) == workplace_.shards)
      outcome.checks.push_back(fmt::format("merged from all {} shards", workplace_.shards));
    return outcome;
  }

  const ExperimentJob& job_;
  const Command& command_;
  SweepRun run_;
  std::string work_key_;
  const Workplace& workplace_;
  const Control& parent_;
  Control control_;
};

void add_run_result(JobResult& whole, const JobResult& part) {
  if (!part.table.columns.empty()) append_table(whole.table, part.table);
  whole.pictures.insert(whole.pictures.end(), part.pictures.begin(), part.pictures.end());
  whole.no_answers.insert(whole.no_answers.end(), part.no_answers.begin(), part.no_answers.end());
  whole.rules.insert(part.rules.begin(), part.rules.end());
  Provenance& made = whole.provenance;
  made.isa = part.provenance.isa;
  made.threads = part.provenance.threads;
  made.seconds += part.provenance.seconds;
  for (const std::string& check : part.provenance.checks) {
    if (std::find(made.checks.begin(), made.checks.end(), check) == made.checks.end())
      made.checks.push_back(check);
  }
}

}  // namespace

bool can_shard(const SweepRun& run) {
  // A goal of matches has a pursuit for each size, and a shard is a part of one.
  const bool has_several_goals =
      run.options.contains("what") && run.options.at("what").front() != "cards" &&
      run.options.contains("n") && run.options.at("n").front().find("..") != std::string::npos;
  return has_option(run.command->options, "shard") && can_resume(run) && !has_several_goals;
}

std::string shard_stem(const std::string& key, const std::string& index, int64_t shards) {
  return fmt::format("{}.{}-of-{}", key, index, shards);
}

JobResult execute_job(const ExperimentJob& job, const std::vector<SweepRun>& runs,
                      const Workplace& workplace, Control& control) {
  constexpr double kSecondsWorthKeeping = 0.1;
  make_folder(workplace.folder);
  JobResult whole{.provenance = {.command = job.command->name}};
  std::set<std::string> keys;
  for (const SweepRun& run : runs) {
    control.throw_if_stopped();
    const std::string name = work_key(run, workplace.folder);
    // Runs that differ only in their threads or instruction set share a key, and each is computed.
    const bool is_repeated = !keys.insert(run.key).second;
    if (workplace.is_check || (is_repeated && !workplace.merge_only))
      discard_work(workplace.folder, {name});
    const std::string& key = is_earlier_key_sound(run) ? name : run.key;
    std::optional<JobResult> part = load_result(key, workplace.folder, name);
    if (!part) {
      part = RunExecution(job, run, name, workplace, control).execute();
      if (runs.size() > 1 && part->provenance.seconds > kSecondsWorthKeeping)
        store_result(*part, key, workplace.folder, name);
    }
    for (const auto& made : std::exchange(part->rules, {})) part->rules[run.key] = made.second;
    add_labels(part->table, job, run.labels);
    add_run_result(whole, *part);
  }
  return whole;
}

void discard_work(const std::filesystem::path& folder, const std::set<std::string>& keys) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (keys.contains(name.substr(0, name.find('.')))) std::filesystem::remove(entry, ignored);
  }
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw WriteError("cannot make the folder {}: {}", folder.string(), error.message());
}

}  // namespace isodeck
