#include "command/command.hpp"

#include "core/text.hpp"

namespace isodeck {
namespace {

// Keeps a runaway list from filling the memory.
class GatheredOutput final : public Output {
 public:
  void write(std::string_view bytes) override {
    constexpr size_t kMostBytes = size_t{64} << 20;
    if (text.size() + bytes.size() > kMostBytes) {
      throw InputError("the list passes the {} MiB allowed in a table: run the command with -o",
                       kMostBytes >> 20);
    }
    text.append(bytes);
  }
  std::string text;
};

}  // namespace

Context::Context(const Command& job, const Arguments& arguments, Control& run_control, Style style,
                 Output& screen, std::string path)
    : control(run_control),
      job_(job),
      arguments_(arguments),
      style_(std::move(style)),
      screen_(screen),
      path_(std::move(path)) {
  if (path_.empty()) return;
  // A path that cannot be written should fail now, not after a day's work.
  require_writable(path_);
  const std::string source = job.rewritable.empty() ? "" : arguments.text(job.rewritable);
  in_place_ = is_same_file(source == "-" ? "/dev/stdin" : source, path_);
  // A hand that comes through a pipe may be from that file too.
  if (!in_place_ && source != "-") claim_.emplace(path_);
}

void Context::require_own_checkpoint(const std::string& checkpoint) const {
  const bool clashes =
      !path_.empty() && (is_same_file(checkpoint, path_) ||
                         is_same_file(checkpoint, resolved_path(path_) + ".part") ||
                         is_same_file(resolved_path(checkpoint) + ".lock", path_));
  if (!checkpoint.empty() && !clashes) return;
  throw InputError("--checkpoint {} needs a file of its own, apart from that of -o and its .part",
                   in_quotes(checkpoint));
}

void Context::write_result(std::string_view text) const {
  AtomicFile file(path_);
  file.write(text);
  file.commit();
}

RowStream& Context::stream(const Table& heading) {
  if (!path_.empty()) file_ = std::make_unique<AtomicFile>(path_);
  stream_ = std::make_unique<RowStream>(style_, file_ ? *file_ : screen_);
  // The deck may have come from the input, and whoever reads the rows back needs it.
  Provenance start = provenance({});
  if (heading.deck) start.params.emplace("deck", json_string(heading.deck->name()));
  stream_->open(heading, start);
  return *stream_;
}

RowStream& Context::stream_into(std::shared_ptr<Output> file, const Table& heading, bool has_header,
                                bool has_rows) {
  file_ = std::move(file);
  file_outlives_stop_ = true;
  stream_ = std::make_unique<RowStream>(style_, *file_);
  if (has_header) {
    stream_->reopen(heading, has_rows);
  } else {
    stream_->open(heading, provenance({}));
  }
  return *stream_;
}

void Context::publish(const Outcome& outcome) const {
  if (!path_.empty()) write_result(render(outcome.table, style_, provenance(outcome)));
}

Provenance Context::provenance(const Outcome& outcome) const {
  Provenance provenance{
      job_.name,          arguments_.as_json(),      std::string(isa_name(control.isa)),
      control.threads,    control.elapsed_seconds(), outcome.checks,
      outcome.attachments};
  for (const auto& [name, value] : outcome.params) provenance.params[name] = value;
  return provenance;
}

void Context::finish(const Outcome& outcome) {
  if (file_outlives_stop_ && outcome.exit == ExitCode::kStopped) return;
  if (stream_) {
    if (in_place_ && outcome.exit == ExitCode::kStopped) {
      return control.note(path_ + " is left as it was, since not all of it was rewritten");
    }
    stream_->close(outcome.table.caveat, provenance(outcome));
    if (file_) file_->commit();
    return;
  }
  if (outcome.document) {
    if (path_.empty()) return screen_.write(*outcome.document);
    write_result(*outcome.document);
  }
  if (outcome.table.columns.empty()) return;
  if (!path_.empty() && !outcome.document) return publish(outcome);
  screen_.write(render(outcome.table, style_, provenance(outcome)));
}

Outcome run_command(const Command& job, const Arguments& arguments, Control& control) {
  GatheredOutput gathered;
  Context context(job, arguments, control, {"cells"}, gathered);
  Outcome outcome = job.run(arguments, context);
  if (const Table* heading = context.streamed()) {
    context.finish(outcome);
    const std::string caveat = outcome.table.caveat;
    outcome.table = *heading;
    outcome.table.caveat = caveat;
    outcome.table.rows = read_cells(gathered.text);
  }
  return outcome;
}

}  // namespace isodeck
