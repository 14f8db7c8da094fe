// A job is one command: its declared options, and a function from their values to a table.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "command/arguments.hpp"
#include "core/control.hpp"
#include "core/error.hpp"
#include "io/tables/row_stream.hpp"
#include "io/tables/table.hpp"

namespace isodeck {

struct Outcome {
  Table table;  // of a job that streamed its rows, only the caveat counts
  ExitCode exit = ExitCode::kDone;
  std::string summary;                             // for standard error
  std::vector<std::string> checks;                 // the self-checks that passed
  std::map<std::string, std::string> params;       // JSON text that adds to the arguments' own
  std::map<std::string, std::string> attachments;  // further members of the JSON
  // A picture. With -o it goes to the file, and the table, if any, to standard output.
  std::optional<std::string> document;

  void mark_stopped(std::string caveat = "stopped early") {
    table.caveat = std::move(caveat);
    exit = ExitCode::kStopped;
  }
};

struct Command;

// What a running job is given besides its arguments, and where its outcome goes.
class Context {
 public:
  // Results go to the file `path`, or if that is empty to `screen`.
  Context(const Command& job, const Arguments& arguments, Control& run_control, Style style,
          Output& screen, std::string path = "");

  Control& control;

  const Style& style() const { return style_; }
  const std::string& path() const { return path_; }
  // For a dialogue with the user, as in a game.
  Output& screen() { return screen_; }

  // Throws InputError if the checkpoint, or its lock, would share a file with the result.
  void require_own_checkpoint(const std::string& checkpoint) const;

  // Starts a stream of rows in place of the outcome's table.
  RowStream& stream(const Table& heading);
  // Streams into a file that outlives a stop, and is ended and committed only if the job is done.
  RowStream& stream_into(std::shared_ptr<Output> file, const Table& heading, bool has_header,
                         bool has_rows);
  // Puts an interim outcome in the -o file, if there is one. One thread at a time.
  void publish(const Outcome& outcome) const;

  Provenance provenance(const Outcome& outcome) const;
  // Writes the final outcome.
  void finish(const Outcome& outcome);
  // The heading of the rows that were streamed, if any were.
  const Table* streamed() const { return stream_ ? &stream_->heading() : nullptr; }

 private:
  void write_result(std::string_view text) const;

  const Command& job_;
  const Arguments& arguments_;
  Style style_;
  Output& screen_;
  std::string path_;
  bool in_place_ = false;
  std::optional<OutputClaim> claim_;
  std::shared_ptr<Output> file_;
  bool file_outlives_stop_ = false;
  std::unique_ptr<RowStream> stream_;
};

struct Command {
  std::string name;  // "count", or two words such as "hand info"
  std::string summary;
  std::vector<Option> options;
  std::vector<std::string> examples;  // command lines, without the leading "isodeck"
  std::function<Outcome(const Arguments&, Context&)> run;
  std::string default_format = "table";
  // The option whose file -o may name too, since the result is a new form of the same hand.
  std::string rewritable;
};

// Runs a job for another job or an experiment. Rows that it streams are gathered in the table.
Outcome run_command(const Command& job, const Arguments& arguments, Control& control);

}  // namespace isodeck
