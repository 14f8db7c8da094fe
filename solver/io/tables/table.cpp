#include "io/tables/table.hpp"

#include <fmt/format.h>

namespace isodeck {

std::string to_cell(mpq_class value) {
  value.canonicalize();
  return value.get_str();
}

std::string to_cell(double value) { return fmt::format("{:.6g}", value); }

std::optional<size_t> Table::find_column(std::string_view name) const {
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].name == name) return i;
  }
  return std::nullopt;
}

}  // namespace isodeck
