#include "batch/results/stored_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "io/files/output.hpp"

namespace isodeck {
namespace {

// In the order of ColumnKind.
constexpr std::array<std::string_view, 7> kStoredKinds{"text",     "integer", "count", "real",
                                                       "fraction", "boolean", "hand"};

nlohmann::ordered_json describe_result(const JobResult& result, const std::string& key) {
  nlohmann::ordered_json about{
      {"key", key}, {"content", content_fingerprint(result)}, {"pictures", result.pictures.size()}};
  about["columns"] = nlohmann::ordered_json::object();
  for (const Column& column : result.table.columns)
    about["columns"][column.name] = kStoredKinds.at(static_cast<size_t>(column.kind));
  if (result.table.deck) about["deck"] = result.table.deck->name();
  if (result.table.bfile_offset) about["offset"] = *result.table.bfile_offset;
  if (!result.noes.empty()) about.update({{"version", 2}, {"no", result.noes}});
  return about;
}

// Keeps every value as it is written: a real number must read back digit for digit.
class StoredRowReader final : public nlohmann::json_sax<nlohmann::json> {
 public:
  std::vector<Row> rows;

  bool null() override { return add(""); }
  bool boolean(bool value) override { return add(to_cell(value)); }
  bool number_integer(number_integer_t value) override { return add(to_cell(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(to_cell(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return add(text); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_array(size_t /*size*/) override { return true; }
  bool end_array() override { return true; }
  bool start_object(size_t /*size*/) override {
    if (++depth_ == 2 && in_rows_) rows.emplace_back();
    return true;
  }
  bool end_object() override { return --depth_ >= 0; }
  bool key(string_t& name) override {
    if (depth_ == 1) in_rows_ = name == "rows";
    return true;
  }
  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  bool add(std::string cell) {
    if (in_rows_ && depth_ == 2) rows.back().push_back(std::move(cell));
    return true;
  }

  int depth_ = 0;
  bool in_rows_ = false;
};

Table stored_table(const nlohmann::ordered_json& about, const std::string& text) {
  StoredRowReader reader;
  nlohmann::json::sax_parse(text, &reader);
  Table table{.rows = std::move(reader.rows)};
  for (const auto& column : about.at("columns").items()) {
    const auto* kind =
        std::find(kStoredKinds.begin(), kStoredKinds.end(), column.value().get<std::string>());
    table.columns.push_back({column.key(), static_cast<ColumnKind>((kind - kStoredKinds.begin()) %
                                                                   kStoredKinds.size())});
  }
  if (about.contains("deck")) table.deck = parse_deck(about.at("deck").get<std::string>());
  if (about.contains("offset")) table.bfile_offset = about.at("offset").get<int64_t>();
  return table;
}

Provenance stored_provenance(const nlohmann::ordered_json& json) {
  const auto& made = json.at("provenance");
  Provenance provenance{.command = json.at("command"),
                        .isa = made.at("isa"),
                        .threads = made.at("threads"),
                        .seconds = made.at("seconds"),
                        .checks = made.at("checks")};
  for (const auto& param : json.at("params").items())
    provenance.params[param.key()] = param.value().dump();
  return provenance;
}

}  // namespace

std::string fingerprint(std::string_view text) {
  uint64_t hash = text.size();
  for (const unsigned char byte : text) hash = mix_bits(hash + byte + 1);
  return fmt::format("{:016x}", hash);
}

std::optional<std::string> file_content(const std::filesystem::path& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return std::nullopt;
  std::string content(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(content.data(), std::ssize(content)))
    return std::nullopt;
  return content;
}

std::string picture_name(const std::string& name, size_t index, size_t pictures) {
  return pictures == 1 ? name + ".svg" : fmt::format("{}.{}.svg", name, index + 1);
}

std::string content_fingerprint(const JobResult& result) {
  std::string content = result.table.columns.empty() ? "" : render(result.table, "cells");
  for (const Column& column : result.table.columns) content += column.name + '\n';
  for (const std::string& picture : result.pictures) content += fingerprint(picture);
  return fingerprint(content);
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
  const auto text = file_content(folder / (name + ".json"));
  if (!text) return std::nullopt;
  const auto json = nlohmann::ordered_json::parse(*text);
  const auto& about = json.at("experiment");
  if (about.at("key") != key || json.at("complete") != true) return std::nullopt;
  JobResult result{.table = stored_table(about, *text), .provenance = stored_provenance(json)};
  result.noes = about.value("no", result.noes);
  const size_t pictures = about.at("pictures");
  for (size_t i = 0; i < pictures; ++i) {
    const auto picture = file_content(folder / picture_name(name, i, pictures));
    if (!picture) return std::nullopt;
    result.pictures.push_back(*picture);
  }
  if (about.at("content") != content_fingerprint(result)) return std::nullopt;
  return result;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

}  // namespace isodeck
