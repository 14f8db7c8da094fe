#include "io/files/json_file.hpp"

#include <iterator>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "io/files/text_file.hpp"

namespace isodeck {
namespace {

constexpr int kMaxJsonDepth = 16;
constexpr size_t kMaxJsonValues = 4'000'000;
constexpr size_t kMaxJsonLine = size_t{64} << 20;

// The characters of a text file, as an input iterator; a default one is the end.
class JsonCharacters {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  JsonCharacters() = default;
  explicit JsonCharacters(TextFile& file) : file_(&file) { next_line(); }

  reference operator*() const { return line_[at_]; }
  JsonCharacters& operator++() {
    if (++at_ == line_.size()) next_line();
    return *this;
  }
  bool operator==(const JsonCharacters& other) const { return file_ == other.file_; }

 private:
  void next_line() {
    if (!file_->read_line(line_)) file_ = nullptr;
    line_ += '\n';
    at_ = 0;
  }

  TextFile* file_ = nullptr;
  std::string line_;
  size_t at_ = 0;
};

}  // namespace

nlohmann::json read_json_file(const std::string& path, const JsonRowVisitor& visit_row) {
  using nlohmann::json;
  using Event = json::parse_event_t;
  TextFile file(path, kMaxJsonLine);
  bool in_rows = false;
  size_t values = 0;
  Row row;
  const auto keep = [&](int depth, Event event, json& parsed) {
    if (depth == 1 && event == Event::key) in_rows = visit_row && parsed == "rows";
    const bool in_row = in_rows && depth >= 2;
    if (depth > kMaxJsonDepth || (in_row ? row.size() : ++values) > kMaxJsonValues) {
      throw InputError(
          "{}:{}: this is no file of isodeck's: at most {} values, {} deep, are allowed",
          file.name(), file.line_number(), kMaxJsonValues, kMaxJsonDepth);
    }
    if (!in_row) return true;
    if (event == Event::value)
      row.push_back(parsed.is_string() ? parsed.get<std::string>() : parsed.dump());
    if (depth > 2 || event == Event::object_start) return true;
    visit_row(row);
    row.clear();
    return false;
  };
  try {
    return json::parse(JsonCharacters(file), JsonCharacters(), keep);
  } catch (const json::exception&) {
    throw InputError("{}:{}: the file is damaged, cut short or not JSON", file.name(),
                     file.line_number());
  }
}

}  // namespace isodeck
