#include "batch/results/table_tools.hpp"

#include <algorithm>
#include <set>

#include "core/suggestion.hpp"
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

// A size with no hand has a row with no value to split by, and a count of 0.
bool is_placeholder(const Row& row, size_t across, size_t cells) {
  return row[across].empty() && is_zero(row, {cells});
}

// The values that each get a column. Numbers ascend, and names keep their order. An empty value,
// such as an infinite distance, comes last.
std::vector<std::string> values_across(const Table& table, size_t across, size_t cells) {
  std::vector<std::string> values;
  for (const Row& row : table.rows) {
    if (!is_placeholder(row, across, cells) && std::ranges::count(values, row[across]) == 0)
      values.push_back(row[across]);
  }
  const auto filled_end = std::stable_partition(
      values.begin(), values.end(), [](const std::string& value) { return !value.empty(); });
  const auto is_number = [](const std::string& value) { return cell_number(value).has_value(); };
  if (std::all_of(values.begin(), filled_end, is_number))
    std::ranges::stable_sort(values.begin(), filled_end, {}, cell_number);
  return values;
}

Table pivoted(const Table& table, const Pivot& pivot) {
  const Table keys = select_columns(table, pivot.down, pivot.place);
  const size_t across = column_index(table, pivot.across, pivot.place);
  const size_t cells = column_index(table, pivot.cells, pivot.place);
  Table result{.columns = keys.columns, .caveat = table.caveat, .deck = table.deck};
  std::map<std::string, size_t> column_of_value;
  for (const std::string& value : values_across(table, across, cells)) {
    // A bare number would not say what it counts, and might pass for a cell.
    const bool is_name = !cell_number(value) && !keys.find_column(value);
    const std::string name = value.empty() ? "no " + pivot.across
                             : is_name     ? value
                                           : pivot.across + " = " + value;
    column_of_value[value] = result.columns.size();
    result.columns.push_back({name, table.columns[cells].kind});
  }
  std::map<Row, size_t> row_of_key;
  std::set<std::pair<size_t, size_t>> filled;
  for (size_t i = 0; i < table.rows.size(); ++i) {
    const size_t row = row_of_key.emplace(keys.rows[i], row_of_key.size()).first->second;
    if (row == result.rows.size())
      result.rows.emplace_back(keys.rows[i]).resize(result.columns.size());
    if (is_placeholder(table.rows[i], across, cells)) continue;
    const std::string& value = table.rows[i][across];
    const size_t column = column_of_value.at(value);
    if (!filled.emplace(row, column).second) {
      throw InputError("{}: several rows have {} and {}: `down` and `across` must tell rows apart",
                       pivot.place, in_quotes(join(keys.rows[i], ", ")), in_quotes(value));
    }
    result.rows[row][column] = table.rows[i][cells];
  }
  // A later column may begin at a smaller size than the first.
  if (std::ranges::all_of(keys.columns, is_numeric, &Column::kind))
    sort_rows(result, pivot.down, pivot.place);
  return result;
}

void drop_rows_of_zeros(Table& table, const std::vector<std::string>& names,
                        const std::string& place) {
  const std::vector<size_t> judged =
      names.empty() ? count_columns(table) : column_indices(table, names, place);
  if (judged.empty())
    throw InputError("{}: the table has no counts: give drop_zeros a list of columns", place);
  const size_t dropped =
      std::erase_if(table.rows, [&](const Row& row) { return is_zero(row, judged); });
  if (dropped > 0) table.bfile_offset.reset();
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
                   join(names, ", ") + did_you_mean(name, names));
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

std::vector<size_t> count_columns(const Table& table) {
  std::vector<size_t> counts;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    if (table.columns[i].kind == ColumnKind::kCount) counts.push_back(i);
  }
  return counts;
}

bool is_zero(const Row& row, const std::vector<size_t>& columns) {
  return std::ranges::all_of(columns, [&](size_t i) { return row[i].empty() || row[i] == "0"; });
}

void sort_rows(Table& table, const std::vector<std::string>& columns, const std::string& place) {
  const std::vector<size_t> keys = column_indices(table, columns, place);
  std::stable_sort(table.rows.begin(), table.rows.end(), [&](const Row& a, const Row& b) {
    for (const size_t key : keys) {
      if (a[key] == b[key]) continue;
      return is_numeric(table.columns[key].kind) ? cell_number(a[key]) < cell_number(b[key])
                                                 : a[key] < b[key];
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

Table shown_table(const ExperimentJob& job, const Table& table) {
  Table shown =
      select_columns(job.pivot ? pivoted(table, *job.pivot) : table, job.columns, job.place);
  if (job.drop_zeros) drop_rows_of_zeros(shown, *job.drop_zeros, job.place);
  if (job.paper) {
    for (const auto& heading : job.paper->headings) column_index(shown, heading.first, job.place);
  }
  return shown;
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
