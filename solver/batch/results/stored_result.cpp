#include "batch/results/stored_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "batch/results/table_tools.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "io/files/json_file.hpp"
#include "io/files/output.hpp"

namespace isodeck {
namespace {

// In the order of ColumnKind.
constexpr std::array<std::string_view, 7> kStoredKinds{"text",     "integer", "count", "real",
                                                       "fraction", "boolean", "hand"};

nlohmann::ordered_json describe_result(const JobResult& result, const std::string& key) {
  nlohmann::ordered_json about{{"version", kResultVersion},
                               {"key", key},
                               {"content", content_fingerprint(result)},
                               {"pictures", result.pictures.size()}};
  about["columns"] = nlohmann::ordered_json::object();
  for (const Column& column : result.table.columns)
    about["columns"][column.name] = kStoredKinds.at(static_cast<size_t>(column.kind));
  if (result.table.deck) about["deck"] = result.table.deck->name();
  if (result.table.bfile_offset) about["offset"] = *result.table.bfile_offset;
  if (!result.no_answers.empty()) about["no"] = result.no_answers;
  if (!result.rules.empty()) about["rules"] = result.rules;
  return about;
}

// The library would cast a real number, even one that is out of range.
int64_t whole_member(const nlohmann::ordered_json& object, const char* name) {
  if (!object.at(name).is_number_integer()) throw InputError("{} is no whole number", name);
  return object.at(name);
}

void read_heading(const nlohmann::ordered_json& about, Table& table) {
  for (const auto& column : about.at("columns").items()) {
    const auto* kind =
        std::find(kStoredKinds.begin(), kStoredKinds.end(), column.value().get<std::string>());
    table.columns.push_back({column.key(), static_cast<ColumnKind>((kind - kStoredKinds.begin()) %
                                                                   kStoredKinds.size())});
  }
  if (about.contains("deck")) table.deck = parse_deck(about.at("deck").get<std::string>());
  if (about.contains("offset")) table.bfile_offset = whole_member(about, "offset");
}

}  // namespace

std::string fingerprint(std::string_view text) {
  uint64_t hash = text.size();
  for (const unsigned char byte : text) hash = mix_bits(hash + byte + 1);
  return fmt::format("{:016x}", hash);
}

std::string picture_name(const std::string& name, size_t index, size_t pictures) {
  return pictures == 1 ? name + ".svg" : fmt::format("{}.{}.svg", name, index + 1);
}

std::string content_fingerprint(const JobResult& result) {
  // Stored results hold the fingerprint, so this text can never change.
  std::string content;
  for (const Row& row : result.table.rows) {
    for (const std::string& cell : row) content.append(cell).push_back('\x1f');
    content += '\x1e';
  }
  for (const Column& column : result.table.columns) content += column.name + '\n';
  for (const std::string& picture : result.pictures) content += fingerprint(picture);
  return fingerprint(content);
}

bool confirms(const JobResult& fresh, const JobResult& stored) {
  const Table& table = fresh.table;
  std::vector<std::string> names;
  for (const Column& column : stored.table.columns) {
    if (!table.find_column(column.name)) return false;
    // Whether a stage of a proof was computed or loaded is no part of its value. Nor is which of
    // the best hands a pursuit met first.
    const bool is_any_best = column.name == "example" && table.find_column("bound");
    if (column.name != "origin" && !is_any_best) names.push_back(column.name);
  }
  const std::vector<Row> rows = select_columns(table, names, "").rows;
  const std::vector<Row> stored_rows = select_columns(stored.table, names, "").rows;
  const std::vector<size_t> counts = count_columns(table);
  auto next = stored_rows.begin();
  for (size_t i = 0; i < rows.size(); ++i) {
    if (next != stored_rows.end() && *next == rows[i]) {
      ++next;
    } else if (stored.version == kResultVersion || counts.empty() ||
               !is_zero(table.rows[i], counts)) {
      return false;
    }
  }
  return next == stored_rows.end() && fresh.pictures == stored.pictures;
}

void store_result(const JobResult& result, const std::string& key,
                  const std::filesystem::path& folder, const std::string& name) {
  for (size_t i = 0; i < result.pictures.size(); ++i) {
    write_file(folder / picture_name(name, i, result.pictures.size()), result.pictures[i]);
  }
  Provenance provenance = result.provenance;
  // A summary may name a file whose name is not UTF-8.
  constexpr auto kLenient = nlohmann::ordered_json::error_handler_t::replace;
  provenance.attachments = {
      {"experiment", describe_result(result, key).dump(-1, ' ', false, kLenient)}};
  write_file(folder / (name + ".json"), render(result.table, "json", provenance));
}

std::optional<JobResult> load_result(const std::string& key, const std::filesystem::path& folder,
                                     const std::string& name) try {
  const std::filesystem::path path = folder / (name + ".json");
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return std::nullopt;
  JobResult result;
  const auto json = read_json_file<nlohmann::ordered_json>(
      path, [&](const Row& row) { result.table.rows.push_back(row); });
  const auto& about = json.at("experiment");
  if (about.at("key") != key || json.at("complete") != true) return std::nullopt;
  read_heading(about, result.table);
  const auto is_ragged = [&](const Row& row) { return row.size() != result.table.columns.size(); };
  if (std::ranges::any_of(result.table.rows, is_ragged)) return std::nullopt;
  const auto& made = json.at("provenance");
  result.provenance = {.command = json.at("command"),
                       .isa = made.at("isa"),
                       .threads = static_cast<int>(whole_member(made, "threads")),
                       .seconds = made.at("seconds"),
                       .checks = made.at("checks")};
  result.no_answers = about.value("no", result.no_answers);
  result.version = about.contains("version") ? static_cast<int>(whole_member(about, "version")) : 1;
  result.rules = about.value("rules", result.rules);
  const size_t pictures = whole_member(about, "pictures");
  for (size_t i = 0; i < pictures; ++i) {
    const auto picture = file_content(folder / picture_name(name, i, pictures));
    if (!picture) return std::nullopt;
    result.pictures.push_back(*picture);
  }
  if (about.at("content") != content_fingerprint(result)) return std::nullopt;
  return result;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace isodeck
