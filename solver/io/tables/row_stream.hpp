// Writes rows as they are found, in any format, from any number of threads.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "io/files/output.hpp"
#include "io/tables/format.hpp"

namespace isodeck {

struct Style {
  std::string format = "table";
  bool names = false;  // cards in words
};

// A whole table in a style.
std::string render(Table table, const Style& style, const Provenance& provenance);

class RowStream {
 public:
  RowStream(Style style, Output& output) : style_(std::move(style)), output_(&output) {}

  // `heading` gives the columns and has no rows.
  void open(const Table& heading, const Provenance& provenance);
  // Carries on a stream whose header and perhaps rows are already there.
  void reopen(const Table& heading, bool has_rows);
  const Table& heading() const { return heading_; }

  // Thread-safe: a thread formats rows into a block of its own, then writes the block.
  void format_row(std::string& block, Cells cells) const;
  void write(std::string_view block);
  // For one thread: formats a row and writes it in good time.
  void add(const Row& row);

  void close(const std::string& caveat, const Provenance& provenance);

 private:
  Style style_;
  Output* output_;
  Table heading_;
  std::unique_ptr<Format> format_;
  std::mutex mutex_;
  bool has_rows_ = false;
  std::string pending_;
};

}  // namespace isodeck
