#include "io/tables/row_stream.hpp"

#include <utility>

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

RowStream::RowStream(const Table& heading, const Style& style, Output& output, bool has_rows)
    : heading_(heading),
      output_(&output),
      format_(make_format(style.format, heading)),
      names_(style.names),
      has_rows_(has_rows) {}

RowStream::RowStream(const Table& heading, RowSink& sink) : heading_(heading), sink_(&sink) {
  sink.open(heading);
}

void RowStream::write_header(const Provenance& provenance) {
  if (format_) output_->write(format_->header(provenance));
}

void RowStream::append(RowBlock& block, Cells cells) const {
  if (format_ && !names_) return format_->append_row(block.text, cells);
  append(block, Row(cells.begin(), cells.end()));
}

void RowStream::append(RowBlock& block, Row row) const {
  if (!format_) return block.rows.push_back(std::move(row));
  if (names_) put_hands_in_words(heading_, row);
  format_->append_row(block.text, std::vector<std::string_view>(row.begin(), row.end()));
}

void RowStream::write(RowBlock& block) {
  if (block.text.empty() && block.rows.empty()) return;
  const std::lock_guard lock(mutex_);
  if (!format_) return sink_->take(std::exchange(block.rows, {}));
  const size_t dropped = std::exchange(has_rows_, true) ? 0 : format_->separator().size();
  output_->write(std::string_view(block.text).substr(dropped));
  block.text.clear();
}

void RowStream::add(Row row) {
  append(pending_, std::move(row));
  if (pending_.is_full()) write(pending_);
}

void RowStream::close(const std::string& caveat, const Provenance& provenance) {
  write(pending_);
  if (format_) output_->write(format_->footer(caveat, provenance));
}

}  // namespace isodeck
