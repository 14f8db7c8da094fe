// CSV as in RFC 4180, with LF ends.

#include "io/tables/formats/formats.hpp"

namespace isodeck {
namespace {

// A spreadsheet would run such text as a formula. A lone dash or a negative number is harmless.
bool looks_like_formula(std::string_view text) {
  if (text.empty()) return false;
  if (text[0] == '-') return text.find_first_of("=+@(|!", 1) != text.npos;
  return text[0] == '=' || text[0] == '+' || text[0] == '@';
}

void append_csv_text(std::string& out, std::string_view text) {
  const bool needs_quotes = text.find_first_of(",\"\r\n") != text.npos;
  if (needs_quotes) out += '"';
  if (looks_like_formula(text)) out += '\'';
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  if (needs_quotes) out += '"';
}

// A partial table gains the column `complete`, so that it still parses and no row of it can be
// taken for a whole count. A stream learns of a stop too late for that, and ends with a comment.
class CsvFormat final : public Format {
 public:
  explicit CsvFormat(const Table& table)
      : Format(table), marks_rows_(!table.caveat.empty() && !table.rows.empty()) {}

  std::string header(const Provenance& /*provenance*/) const override {
    std::string line;
    for (const Column& column : columns_) {
      if (!line.empty()) line += ',';
      append_csv_text(line, column.name);
    }
    return line + (marks_rows_ ? ",complete\n" : "\n");
  }

  void append_row(std::string& out, Cells cells) const override {
    for (size_t i = 0; i < cells.size(); ++i) {
      if (i > 0) out += ',';
      const bool plain = is_numeric(columns_[i].kind) || (columns_[i].kind == ColumnKind::kHand &&
                                                          cells[i].find(',') == std::string::npos);
      if (plain) {
        out += cells[i];
      } else {
        append_csv_text(out, cells[i]);
      }
    }
    if (cells.size() == 1 && cells[0].empty()) out += "\"\"";
    out += marks_rows_ ? ",false\n" : "\n";
  }

  std::string footer(const std::string& caveat, const Provenance& /*provenance*/) const override {
    return marks_rows_ ? "" : caveat_line("# ", caveat);
  }

 private:
  bool marks_rows_;
};

}  // namespace

std::unique_ptr<Format> make_csv_format(const Table& table) {
  return std::make_unique<CsvFormat>(table);
}

}  // namespace isodeck
