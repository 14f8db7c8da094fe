// `enumerate`: a run, with its list, its shard and its checkpoint.
#include "command/options.hpp"
#include "command/solver_run.hpp"
#include "store/list_file.hpp"
#include "subjects/classes/commands.hpp"
#include "subjects/classes/enumerate_list.hpp"
#include "subjects/classes/enumerate_request.hpp"

namespace isodeck {
namespace {

void require_usable_output(const EnumerateRequest& request, const Arguments& arguments,
                           const Context& context) {
  const Style& style = context.style();
  const bool is_shard = arguments.given("shard");
  if (style.format == "bfile" && (request.list || arguments.given("by")))
    throw InputError("a b-file has one count for each size: leave out --list and --by");
  if (request.by_stabiliser && arguments.given("certificate"))
    throw InputError("--certificate is not allowed with --by: that has no certificate yet");
  if (style.names && is_shard)
    throw InputError("a shard's cards are digits: give --names to merge");
  if (is_shard && style.format != "json" && !context.path().empty())
    context.control.note("note: merge reads only JSON, and this shard is written as " +
                         style.format);
  if (!arguments.given("checkpoint")) return;
  if (request.choice.lists && context.path().empty()) {
    throw InputError(
        "--list with --checkpoint needs -o FILE, so that a resumed run can go on with it");
  }
  if (request.list && style.paper) {
    throw InputError(
        "a list for a paper is written all at once, so it cannot have a --checkpoint: use "
        "--format latex");
  }
}

// A resumed list must go on in the same style.
std::string style_text(const Style& style) {
  std::string text = style.format + (style.names ? " with names" : "");
  if (style.form != HandForm::kUnsaid) text += fmt::format(" as {}", form_name(style.form));
  return text;
}

// A checkpoint's list grows from run to run in `file`. A method with stages keeps its classes in
// those, and writes the whole list again; its shards leave the list to the merge.
search::SinkMaker open_list(const EnumerateRequest& request, SolverRun& run, Context& context,
                            std::shared_ptr<ListFile>& file) {
  const search::Candidate& chosen = run.chosen();
  const bool has_stages = chosen.method->traits.has_stages;
  if (has_stages && run.is_shard()) return {};
  RunRecord& record = run.record;
  RowsDigest* const digest = run.is_shard() ? &record.digest : nullptr;
  const Table heading = class_list_heading(request, context.style());
  if (has_stages || !run.has_checkpoint())
    return class_list_sinks(request, context.stream(heading), digest);
  file = std::make_shared<ListFile>(context.path(), record.list, record.state.undone.empty());
  search::Findings listed;
  chosen.method->read_tally(chosen.problem, record.state.tally, listed);
  return class_list_sinks(
      request, context.stream_into(file, heading, record.list.bytes > 0, !listed.classes.empty()),
      digest);
}

Outcome run_enumerate(const Arguments& arguments, Context& context) {
  EnumerateRequest request = read_enumerate_request(arguments, context.control);
  if (arguments.flag("estimate"))
    return estimate_enumeration(request, context.style(), context.control);
  search::SinkMaker sinks = context.class_sinks();
  if (sinks) std::tie(request.list, request.choice.lists) = std::pair(false, true);
  require_usable_output(request, arguments, context);

  RunRecord fresh{.problem = canonical_values(request)};
  if (request.list && arguments.given("checkpoint"))
    fresh.list_format = style_text(context.style());
  const search::Problem& problem = request.problem;
  SolverRun run(problem, request.choice, fresh, arguments, context);
  std::shared_ptr<ListFile> file;
  if (request.list) sinks = open_list(request, run, context, file);

  const bool can_be_counted =
      !problem.is_constrained() && problem.by.empty() && problem.where.empty();
  const char* const advice =
      can_be_counted
          ? "see --checkpoint, or isodeck count, which gives the number of classes at once"
          : "see --estimate, --checkpoint and --shard";
  // The list reaches the disk first, so a checkpoint never refers to rows that are not there.
  const search::Result result = run.solve(sinks, advice, [&] {
    if (file) run.record.list = file->sync();
  });
  Outcome outcome = enumerate_outcome(request, result);
  run.finish(result, outcome);
  return outcome;
}

}  // namespace

Command enumerate_command() {
  std::vector<Option> options = enumerate_problem_options();
  std::ranges::copy(keeping_options(), std::back_inserter(options));
  options.push_back(stages_option());
  options.push_back(certificate_option());
  options.push_back(confirm_option());
  options.push_back(
      flag_option("estimate", "predict the classes, CPU time, size of a list and shards"));
  return {.name = "enumerate",
          .summary = "Visit one hand of each class, and count or list them",
          .options = options,
          .examples = {"enumerate -n 0..10", "enumerate -n 3 --list --format csv",
                       "enumerate --deck evenquads -n 6 --by stabiliser",
                       "enumerate --group affine --avoid set --maximal",
                       "enumerate --group affine -n 12 --by set --where 'set>=12'",
                       "enumerate --deck pg:2,13 --avoid collinear --maximal",
                       "enumerate --deck 2^5x3 --avoid closer:3 --by radius",
                       "enumerate --deck 2^8 --avoid closer:3 -n 18..21 --proof",
                       "enumerate -n 13 --shard 0/64 --checkpoint 0.checkpoint -o 0.json"},
          .run = run_enumerate};
}

}  // namespace isodeck
