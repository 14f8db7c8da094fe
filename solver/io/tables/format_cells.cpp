// Bare cells between ASCII separators: how one job reads back the rows that another streams.
#include "core/text.hpp"
#include "io/tables/formats.hpp"

namespace isodeck {
namespace {

constexpr char kCellEnd = '\x1f';
constexpr char kRowEnd = '\x1e';

class CellsFormat final : public Format {
 public:
  std::string header(const Provenance& /*provenance*/) const override { return ""; }

  void append_row(std::string& out, Cells cells) const override {
    for (const std::string_view cell : cells) out.append(cell).push_back(kCellEnd);
    out += kRowEnd;
  }

  std::string footer(const std::string& /*caveat*/,
                     const Provenance& /*provenance*/) const override {
    return "";
  }
};

}  // namespace

std::unique_ptr<Format> make_cells_format() { return std::make_unique<CellsFormat>(); }

std::vector<Row> read_cells(std::string_view text) {
  std::vector<Row> rows;
  for (const std::string_view line : split_words(text, {&kRowEnd, 1})) {
    const auto cells = split(line, kCellEnd);
    rows.emplace_back(cells.begin(), cells.end() - 1);
  }
  return rows;
}

}  // namespace isodeck
