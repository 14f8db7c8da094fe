#include "batch/results/table_tools.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace isodeck {
namespace {

std::vector<size_t> column_indices(const Table& table, const std::vector<std::string>& names,
                                   const std::string& place) {
  std::vector<size_t> indices;
  for (const std::string& name : names) indices.push_back(column_index(table, name, place));
  return indices;
}

template <class Item>
std::vector<Item> items_at(const std::vector<Item>& items, const std::vector<size_t>& indices) {
  std::vector<Item> picked;
  for (const size_t index : indices) picked.push_back(items[index]);
  return picked;
}

}  // namespace

std::optional<mpq_class> cell_number(const std::string& cell) {
  mpq_class number;
  if (cell.find_first_not_of("-/0123456789") == std::string::npos &&
      number.set_str(cell, 10) == 0) {
    if (number.get_den() == 0) return std::nullopt;
    number.canonicalize();
    return number;
  }
  if (const auto real = to_real(cell)) return mpq_class(*real);
  return std::nullopt;
}

size_t column_index(const Table& table, const std::string& name, const std::string& place) {
  if (const auto index = table.find_column(name)) return *index;
  std::vector<std::string> names;
  for (const Column& column : table.columns) names.push_back(column.name);
  throw InputError("{}: the table has no column {}: use {}", place, in_quotes(name),
                   join(names, ", "));
}

std::vector<std::string> cells_of(const ColumnSource& source, const TablesByJob& tables) {
  const Table& table = tables.at(source.job);
  const size_t column = column_index(table, source.column, source.place);
  std::vector<std::string> cells;
  for (const Row& row : table.rows) cells.push_back(row[column]);
  return cells;
}

std::vector<size_t> rows_where(const Table& table, const NamedCells& where,
                               const std::string& place) {
  std::vector<size_t> rows(table.rows.size());
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = i;
  for (const auto& condition : where) {
    const size_t column = column_index(table, condition.first, place);
    std::erase_if(rows, [&](size_t row) { return table.rows[row][column] != condition.second; });
  }
  return rows;
}

void sort_rows(Table& table, const std::vector<std::string>& columns, const std::string& place) {
  const std::vector<size_t> keys = column_indices(table, columns, place);
  std::stable_sort(table.rows.begin(), table.rows.end(), [&](const Row& a, const Row& b) {
    for (const size_t key : keys) {
      if (a[key] == b[key]) continue;
      const ColumnKind kind = table.columns[key].kind;
      const bool is_text =
          kind == ColumnKind::kText || kind == ColumnKind::kHand || kind == ColumnKind::kBoolean;
      return is_text ? a[key] < b[key] : cell_number(a[key]) < cell_number(b[key]);
    }
    return false;
  });
}

Table select_columns(const Table& table, const std::vector<std::string>& columns,
                     const std::string& place) {
  if (columns.empty()) return table;
  const std::vector<size_t> kept = column_indices(table, columns, place);
  Table selected = table;
  selected.columns = items_at(table.columns, kept);
  for (Row& row : selected.rows) row = items_at(row, kept);
  return selected;
}

void append_table(Table& whole, const Table& part) {
  if (whole.columns.empty()) {
    whole = part;
    return;
  }
  if (whole.deck != part.deck) whole.deck.reset();
  whole.bfile_offset.reset();
  std::vector<size_t> places;
  for (const Column& column : part.columns) {
    places.push_back(whole.find_column(column.name).value_or(whole.columns.size()));
    if (places.back() < whole.columns.size()) continue;
    whole.columns.push_back(column);
    for (Row& row : whole.rows) row.emplace_back();
  }
  for (const Row& row : part.rows) {
    Row& added = whole.rows.emplace_back(whole.columns.size());
    for (size_t i = 0; i < row.size(); ++i) added[places[i]] = row[i];
  }
}

Table join_tables(const ExperimentJob& job, const TablesByJob& tables) {
  Table joined;
  std::map<Row, size_t> row_of_key;
  for (size_t i = 0; i < job.join.size(); ++i) {
    const ColumnSource& source = job.join[i];
    const Table& table = tables.at(source.job);
    const std::vector<size_t> keys = column_indices(table, job.join_on, source.place);
    const size_t column = column_index(table, source.column, source.place);
    if (i == 0) joined = {.columns = items_at(table.columns, keys), .deck = table.deck};
    if (joined.find_column(source.name)) {
      throw InputError("{}: {} is already a column: use another name", source.place,
                       in_quotes(source.name));
    }
    joined.columns.push_back({source.name, table.columns[column].kind});
    std::set<Row> seen;
    for (const Row& row : table.rows) {
      const Row key = items_at(row, keys);
      if (!seen.insert(key).second) {
        throw InputError("{}: the job {} has several rows for {}: `on` must tell its rows apart",
                         source.place, source.job, in_quotes(join(key, ", ")));
      }
      const auto [found, is_new] = row_of_key.emplace(key, joined.rows.size());
      if (is_new) joined.rows.emplace_back(key).resize(keys.size() + job.join.size());
      joined.rows[found->second][keys.size() + i] = row[column];
    }
  }
  return joined;
}

}  // namespace isodeck
