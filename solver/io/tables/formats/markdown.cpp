// A Markdown pipe table.
#include "io/tables/formats/formats.hpp"

namespace isodeck {
namespace {

class MarkdownFormat final : public Format {
 public:
  using Format::Format;

  std::string header(const Provenance& /*provenance*/) const override {
    std::string text;
    append_row(text, column_names(columns_));
    for (const Column& column : columns_) text += is_numeric(column.kind) ? "|---:" : "|---";
    return text + "|\n";
  }

  void append_row(std::string& out, Cells cells) const override {
    for (const std::string_view cell : cells) {
      out += "| ";
      for (const char c : cell) {
        if (std::string_view("\\|*`<[$").find(c) != std::string_view::npos) out += '\\';
        out += c == '\n' || c == '\r' ? ' ' : c;
      }
      out += ' ';
    }
    out += "|\n";
  }

  std::string footer(const std::string& caveat, const Provenance& /*provenance*/) const override {
    return caveat_line("\n", caveat);
  }
};

}  // namespace

std::unique_ptr<Format> make_markdown_format(const Table& table) {
  return std::make_unique<MarkdownFormat>(table);
}

}  // namespace isodeck
