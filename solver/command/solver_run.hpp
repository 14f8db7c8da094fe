// A command's run of the solver: the options that choose a method and keep its work, and the files
// that they name. It is the same for every command and every method.
#pragma once

#include "command/command.hpp"
#include "search/solve.hpp"
#include "store/certificate_parts.hpp"
#include "store/checkpoint.hpp"

namespace isodeck {

Option rule_option();
Option proof_option();
bool wants_proof(const Arguments& arguments);
Option confirm_option();
Option stages_option();
Option certificate_option();
// --shard, --checkpoint and --checkpoint-every.
std::vector<Option> keeping_options();

// Reads --rule, --proof, --confirm, --certificate and the option that names an engine.
search::Choice choice_argument(const Arguments& arguments, const std::string& engine_option);

// Adds what every result says of itself: its rule, its checks, its remarks and any stages. With
// `as_proof`, the stages take the place of the table.
void report_method(const search::Result& result, bool as_proof, Outcome& outcome);

// Throws InputError or WriteError if --certificate is given, and cannot be written for the problem.
void require_certificate_allowed(const search::Problem& problem, const Arguments& arguments);
// Writes the certificate of a finished run from the parts of its shards, and says so.
void report_certificate(const search::Problem& problem, const search::Result& result,
                        const std::vector<std::string>& parts, const Arguments& arguments,
                        Outcome& outcome);

// How long --estimate samples the work.
inline constexpr double kEstimateSeconds = 2;
// How many shards of about an hour that work needs. It may be far more than a run can have.
double shards_of_an_hour(double cpu_seconds);
// Adds each candidate's forecast to the summary and the JSON of an estimate.
void report_candidates(const search::Plan& plan, Outcome& outcome);

// The checkpoint in the folder of --stages for a run that this text tells from all others.
std::string checkpoint_among_stages(const Arguments& arguments, const std::string& identity);

class SolverRun {
 public:
  // Plans the run; a checkpoint that is there already names its rule. `fresh` has the problem's
  // options and any list's format. Nothing is written yet.
  SolverRun(const search::Problem& problem, search::Choice choice, RunRecord fresh,
            const Arguments& arguments, Context& context);

  // The same for a plan of the problem that is made already. The checkpoint is `checkpoint`, unless
  // that is empty.
  SolverRun(const search::Problem& problem, search::Plan plan, RunRecord fresh,
            const std::string& checkpoint, const Arguments& arguments, Context& context);

  const search::Candidate& chosen() const { return plan_.chosen(); }
  bool is_shard() const { return options.shard.has_value(); }
  bool has_checkpoint() const { return checkpoint_.has_value(); }

  // `advice` ends the warning of a long job. `before_save` is called with the sinks flushed.
  search::Result solve(const search::SinkMaker& sinks, const std::string& advice,
                       const std::function<void()>& before_save = {});
  // Marks the outcome of a shard, and says how a stopped run goes on. With `is_whole`, this shard
  // alone has given the answer.
  void finish(const search::Result& result, Outcome& outcome, bool is_whole = false);

  RunRecord record;
  search::Options options;
  Control* control;  // that the solver runs under; at first the command's own

 private:
  SolverRun(search::Problem problem, RunRecord fresh, const Arguments& arguments, Context& context);
  void resume(const std::string& path);
  void follow_earlier_stages();
  void keep_work_among_stages();
  void start_certificate();
  void finish_certificate(const search::Result& result, Outcome& outcome);

  const search::Problem stated_;
  const Arguments& arguments_;
  Context& context_;
  search::Plan plan_;
  std::optional<Checkpoint> checkpoint_;
  std::optional<CertificateParts> parts_;
  std::string own_checkpoint_;  // one that the user did not name, and that goes once it has served
};

}  // namespace isodeck
