// An OEIS b-file: the first count of each row, under consecutive indices.
#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/tables/formats/formats.hpp"

namespace isodeck {
namespace {

class BfileFormat final : public Format {
 public:
  explicit BfileFormat(const Table& table) : Format(table) {
    const auto first_of = [&](ColumnKind kind) -> size_t {
      return std::ranges::find(columns_, kind, &Column::kind) - columns_.begin();
    };
    const size_t index = first_of(ColumnKind::kInteger);
    value_ = first_of(ColumnKind::kCount);
    bool fits = value_ < columns_.size() && !table.rows.empty();
    if (table.bfile_offset) {
      next_ = *table.bfile_offset;
    } else if (fits && index < columns_.size()) {
      next_ = to_integer(table.rows[0][index]).value_or(0);
      for (size_t i = 0; i < table.rows.size(); ++i) {
        fits = fits && to_integer(table.rows[i][index]) == next_ + static_cast<int64_t>(i);
      }
    } else {
      fits = false;
    }
    if (!fits && (table.caveat.empty() || !table.rows.empty())) {
      throw InputError(
          "the format bfile needs one count for each of consecutive indices, and this result is "
          "no such sequence: use table, csv, json, markdown or latex");
    }
  }

  // This needs no lock, since a stream cannot be a b-file and a whole table is written by one
  // thread.
  void append_row(std::string& out, Cells cells) const override {
    out += fmt::format("{} {}\n", next_++, cells[value_]);
  }

 private:
  size_t value_ = 0;
  mutable int64_t next_ = 0;
};

}  // namespace

std::unique_ptr<Format> make_bfile_format(const Table& table) {
  return std::make_unique<BfileFormat>(table);
}

}  // namespace isodeck
