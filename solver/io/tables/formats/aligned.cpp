// The table format, for people.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/tables/formats/formats.hpp"

namespace isodeck {
namespace {

class AlignedFormat final : public Format {
 public:
  explicit AlignedFormat(const Table& table) : Format(table), bare_(table.bare) {
    if (table.rows.empty() || columns_.size() == 1) return;
    for (size_t i = 0; i < columns_.size(); ++i) {
      size_t width = bare_ ? 0 : columns_[i].name.size();
      for (const Row& row : table.rows) width = std::max(width, shown(i, row[i]).size());
      widths_.push_back(width);
    }
  }

  std::string header(const Provenance& /*provenance*/) const override {
    std::string line;
    if (!bare_) append_row(line, column_names(columns_));
    return line;
  }

  void append_row(std::string& out, Cells cells) const override {
    const size_t start = out.size();
    for (size_t i = 0; i < cells.size(); ++i) {
      if (i > 0) out += widths_.empty() ? "\t" : "  ";
      if (widths_.empty()) {
        out += columns_[i].kind == ColumnKind::kFraction ? shown(i, cells[i]) : cells[i];
        continue;
      }
      const std::string text = shown(i, cells[i]);
      const std::string padding(widths_[i] - std::min(widths_[i], text.size()), ' ');
      out += is_numeric(columns_[i].kind) ? padding + text : text + padding;
    }
    while (out.size() > start && out.back() == ' ') out.pop_back();
    out += '\n';
  }

 private:
  std::string shown(size_t column, std::string_view cell) const {
    std::string text(cell);
    mpq_class value;
    if (columns_[column].kind != ColumnKind::kFraction || text.find('/') == std::string::npos ||
        value.set_str(text, 10) != 0) {
      return text;
    }
    if (std::isnormal(value.get_d())) return fmt::format("{} ({:.6g})", text, value.get_d());
    std::array<char, 64> decimal{};
    gmp_snprintf(decimal.data(), decimal.size(), "%.6Fg", mpf_class(value).get_mpf_t());
    return fmt::format("{} ({})", text, decimal.data());
  }

  bool bare_;
  std::vector<size_t> widths_;
};

}  // namespace

std::unique_ptr<Format> make_aligned_format(const Table& table) {
  return std::make_unique<AlignedFormat>(table);
}

}  // namespace isodeck
