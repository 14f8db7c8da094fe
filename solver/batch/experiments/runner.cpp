#include "batch/experiments/runner.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "batch/commands.hpp"
#include "batch/earlier_releases.hpp"
#include "batch/experiments/certificates.hpp"
#include "batch/results/result_folder.hpp"
#include "command/options.hpp"
#include "core/text.hpp"

namespace isodeck {
namespace {

namespace fs = std::filesystem;

class ExperimentRunner {
 public:
  ExperimentRunner(const RunSettings& settings, Control& control)
      : settings_(settings), control_(control) {
    if (settings.check)
      scratch_ = fs::temp_directory_path() / fmt::format("isodeck-{:08x}", std::random_device()());
    outcome_.table.columns = {{"experiment"},
                              {"job"},
                              {"status"},
                              {"rows", ColumnKind::kInteger},
                              {"expectations", ColumnKind::kInteger}};
  }
  ~ExperimentRunner() {
    std::error_code ignored;
    if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
  }
  ExperimentRunner(const ExperimentRunner&) = delete;
  ExperimentRunner& operator=(const ExperimentRunner&) = delete;

  Outcome run(const std::vector<Experiment>& experiments) {
    try {
      for (const Experiment& experiment : experiments) run_experiment(experiment);
      if (settings_.index) folder_at(settings_.out).put("README.md", page_.text());
    } catch (const Stopped&) {
      outcome_.mark_stopped();
      outcome_.summary =
          settings_.check ? "stopped" : "stopped; the same command carries on from here";
      return outcome_;
    }
    if (complaints_ > 0) {
      outcome_.exit = ExitCode::kNo;
      outcome_.summary = counted(complaints_, "mismatch");
    } else {
      outcome_.summary = fmt::format("the results in {} are {}", settings_.out.string(),
                                     settings_.check ? "confirmed" : "up to date");
    }
    if (!no_answers_.empty())
      outcome_.summary += "; the answer is NO in " + join(no_answers_, ", ");
    return outcome_;
  }

 private:
  ResultFolder folder_at(const fs::path& path) {
    ResultFolder::Complaint complaint;
    if (settings_.check) complaint = std::bind_front(&ExperimentRunner::complain, this);
    return {path, control_, complaint};
  }

  void run_experiment(const Experiment& experiment) {
    experiment_ = &experiment;
    folder_ = settings_.out / experiment.name;
    tables_.clear();
    if (!settings_.check) make_folder(folder_);
    page_.add_experiment(experiment,
                         "isodeck run --force " + shell_word(experiment.path.lexically_normal()));
    for (const ExperimentJob& job : experiment.jobs) {
      try {
        run_experiment_job(job);
      } catch (const Stopped&) {
        outcome_.table.add(experiment.name, job.name, "stopped", "", "");
        throw;
      } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with(experiment.path.string() + ":")) throw;
        throw Error(error.code(), fmt::format("{}: job {}: {}", job.place, job.name, error.what()));
      }
    }
    // A quick run leaves the stages of any slow job that is under way.
    if (settings_.check || settings_.quick) return;
    std::error_code ignored;
    fs::remove_all(folder_ / ".work" / kStagesFolder, ignored);
    fs::remove(folder_ / ".work", ignored);
  }

  void run_experiment_job(const ExperimentJob& job) {
    const int earlier_complaints = complaints_;
    std::string status = "skipped";
    std::optional<JobResult> result;
    if (has_its_sources(job, tables_)) result = obtain(job, status);
    if (!result) {
      outcome_.table.add(experiment_->name, job.name,
                         complaints_ > earlier_complaints ? "mismatch" : status, "", "");
      return;
    }
    sort_rows(result->table, job.sort, job.place);
    const size_t met = check_expectations(job, result->table);
    folder_at(folder_).present(job, *result, page_);
    if (!result->no_answers.empty()) {
      status = "no";
      report_no_answers(job, result->no_answers);
    }
    outcome_.table.add(experiment_->name, job.name,
                       complaints_ > earlier_complaints ? "mismatch" : status,
                       result->table.rows.size(), met);
    tables_[job.name] = std::move(result->table);
  }

  // The stored result if it will do, and otherwise a new one; nothing for a slow job that must
  // wait.
  std::optional<JobResult> obtain(const ExperimentJob& job, std::string& status) {
    const bool joins = job.command == nullptr;
    JobResult fresh;
    std::vector<SweepRun> runs;
    if (joins) {
      fresh = {.table = join_tables(job, tables_),
               .provenance = {.command = "join", .isa = std::string(isa_name(control_.isa))}};
    } else {
      runs = expand_sweep(*experiment_, job, tables_, control_.seed);
    }
    const std::string key = joins ? content_fingerprint(fresh) : sweep_key(runs);
    std::optional<JobResult> stored =
        joins ? load_result(key, folder_, job.name) : load_job_result(runs, folder_, job.name);
    const fs::path json = folder_ / (job.name + ".json");
    require_unclaimed(json, "one of the experiment's results");
    for (const SweepRun& run : runs) {
      for (const RunFile& file : run.files)
        folder_at(folder_).require_apart(job, resolved_path(file.named.path));
    }
    if (settings_.check && !stored)
      complain(json.string() + " is missing, damaged or made with other parameters");
    const bool too_slow = settings_.quick && job.slow && !joins;
    const bool forced =
        stored && settings_.force && fs::last_write_time(json) <= settings_.forced_at;
    if (too_slow || (stored && !forced && !settings_.check)) {
      if (stored) status = "kept";
      return stored;
    }
    Workplace place = workplace(job);
    if (settings_.check && stored) place.checked = &*stored;
    if (!joins) fresh = execute_job(job, runs, place, control_);
    fresh.provenance.params = sweep_params(job, control_.seed);
    status = settings_.check ? "confirmed" : "computed";
    if (!settings_.check) {
      store_certificates(job, runs, place);
      store_result(fresh, key, folder_, job.name);
      clear_work(job, runs);
    } else if (stored && job.varies) {
      sort_rows(fresh.table, job.sort, job.place);
      check_expectations(job, fresh.table);
      return stored;
    } else if (stored && !confirms(fresh, *stored)) {
      complain(json.string() + " differs from the new result");
    } else if (stored) {
      // The other files were made of the stored table. A result of version 1 holds no answers.
      stored->no_answers = fresh.no_answers;
      return stored;
    }
    return fresh;
  }

  // A certificate that an earlier result left is removed, since it would prove another claim.
  void store_certificates(const ExperimentJob& job, const std::vector<SweepRun>& runs,
                          const Workplace& place) const {
    for (size_t i = 0; i < runs.size(); ++i) {
      if (!has_option(runs[i].command->options, "certificate")) continue;
      const fs::path stored = folder_ / certificate_name(job.name, i, runs.size());
      const auto content =
          file_content(place.folder / (work_key(runs[i], place.folder) + ".certificate.gz"));
      std::error_code absent;
      if (content) write_file(stored, *content);
      if (!content) fs::remove(stored, absent);
    }
  }

  Workplace workplace(const ExperimentJob& job) const {
    // A cluster is given only the jobs that need no other job's table.
    if (!settings_.finished_shards.empty() && has_its_sources(job, {}))
      return {settings_.finished_shards, job.shards, true};
    return {settings_.check ? scratch_ : folder_ / ".work", job.shards, false, settings_.check};
  }

  // Work that was done with other parameters stays: the user may come back to them.
  void clear_work(const ExperimentJob& job, const std::vector<SweepRun>& runs) const {
    const Workplace place = workplace(job);
    if (place.merge_only) return;
    std::set<std::string> keys;
    for (const SweepRun& run : runs) keys.insert(work_key(run, place.folder));
    discard_work(place.folder, keys);
    std::error_code ignored;
    fs::remove(place.folder, ignored);
  }

  size_t check_expectations(const ExperimentJob& job, const Table& table) {
    size_t met = 0;
    for (const Expectation& expected : job.expectations) {
      if (const auto mismatch = first_mismatch(expected, table)) {
        complain(fmt::format("{}: job {}: {}{}", expected.place, job.name, *mismatch,
                             expected.source.empty() ? "" : " (" + expected.source + ")"));
      } else {
        ++met;
      }
    }
    return met;
  }

  void report_no_answers(const ExperimentJob& job, const std::vector<std::string>& no_answers) {
    no_answers_.push_back(experiment_->name + "/" + job.name);
    for (const std::string& no : no_answers)
      control_.note(fmt::format("{}: job {} answers no: {}", job.place, job.name, no));
  }

  void complain(const std::string& text) {
    ++complaints_;
    control_.note(text);
  }

  const RunSettings& settings_;
  Control& control_;
  fs::path scratch_;
  Outcome outcome_;
  ResultsPage page_;
  int complaints_ = 0;
  std::vector<std::string> no_answers_;  // the jobs that answered so
  // Of the experiment in progress.
  const Experiment* experiment_ = nullptr;
  fs::path folder_;
  TablesByJob tables_;
};

Outcome run_experiment_files(CommandList commands, const Arguments& arguments, Context& context) {
  std::vector<Experiment> experiments;
  for (const std::string& path : arguments.texts("files"))
    refuse_clashing_options(
        experiments.emplace_back(parse_experiment(read_experiment_text(path), path, commands)));
  const RunSettings settings{.out = arguments.text("out"),
                             .force = arguments.flag("force"),
                             .quick = arguments.flag("quick"),
                             .check = arguments.flag("check"),
                             .index = arguments.flag("index")};
  return run_experiments(std::move(experiments), settings, context.control);
}

}  // namespace

Outcome run_experiments(std::vector<Experiment> experiments, const RunSettings& settings,
                        Control& control) {
  std::map<std::string, fs::path> paths;
  for (const Experiment& experiment : experiments) {
    if (const auto [other, is_new] = paths.emplace(experiment.name, experiment.path); !is_new) {
      throw InputError("{} and {} would write to the same folder: give each a name of its own",
                       other->second.string(), experiment.path.string());
    }
  }
  if (settings.index) {
    std::sort(experiments.begin(), experiments.end(), [](const Experiment& a, const Experiment& b) {
      return std::tie(a.order, a.name) < std::tie(b.order, b.name);
    });
  }
  return ExperimentRunner(settings, control).run(experiments);
}

Option out_option() {
  return {.name = "out",
          .help = "each experiment gets a folder in this one",
          .value_name = "DIR",
          .fallback = "results"};
}

Command run_experiments_command(CommandList commands) {
  return {
      .name = "run",
      .summary = "Run experiments, and write their tables and plots",
      .options = {{.name = "files",
                   .help = "the experiments",
                   .value_name = "FILE.toml",
                   .positional = true,
                   .required = true,
                   .repeatable = true},
                  out_option(),
                  flag_option("force", "run finished jobs again"),
                  flag_option("quick", "do not run the jobs that are marked slow"),
                  flag_option("check",
                              "run again and compare with the stored results; write nothing"),
                  flag_option("index", "also make DIR/README.md, which shows these experiments")},
      .examples = {"run experiments/a034216.toml", "run experiments/*.toml --quick --check",
                   "run my-table.toml --out paper/tables --force"},
      .run = std::bind_front(run_experiment_files, commands)};
}

}  // namespace isodeck
