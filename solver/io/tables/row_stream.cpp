#include "io/tables/row_stream.hpp"

#include "io/cards/card_names.hpp"

namespace isodeck {
namespace {

void put_hands_in_words(const Table& table, Row& row) {
  for (size_t i = 0; table.deck && i < row.size(); ++i) {
    if (table.columns[i].kind == ColumnKind::kHand) row[i] = hand_in_words(*table.deck, row[i]);
  }
}

}  // namespace

std::string render(Table table, const Style& style, const Provenance& provenance) {
  if (style.names) {
    for (Row& row : table.rows) put_hands_in_words(table, row);
  }
  return render(table, style.format, provenance);
}

void RowStream::open(const Table& heading, const Provenance& provenance) {
  reopen(heading, false);
  output_->write(format_->header(provenance));
}

void RowStream::reopen(const Table& heading, bool has_rows) {
  heading_ = heading;
  format_ = make_format(style_.format, heading);
  has_rows_ = has_rows;
}

void RowStream::format_row(std::string& block, Cells cells) const {
  if (!style_.names) return format_->append_row(block, cells);
  Row row(cells.begin(), cells.end());
  put_hands_in_words(heading_, row);
  format_->append_row(block, std::vector<std::string_view>(row.begin(), row.end()));
}

void RowStream::write(std::string_view block) {
  if (block.empty()) return;
  const std::lock_guard lock(mutex_);
  if (!has_rows_) block.remove_prefix(format_->separator().size());
  has_rows_ = true;
  output_->write(block);
}

void RowStream::add(const Row& row) {
  format_row(pending_, std::vector<std::string_view>(row.begin(), row.end()));
  if (pending_.size() < (1 << 14)) return;
  write(pending_);
  pending_.clear();
}

void RowStream::close(const std::string& caveat, const Provenance& provenance) {
  write(pending_);
  pending_.clear();
  output_->write(format_->footer(caveat, provenance));
}

}  // namespace isodeck
