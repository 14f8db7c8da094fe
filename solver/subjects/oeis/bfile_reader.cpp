#include "subjects/oeis/bfile_reader.hpp"

#include <algorithm>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/files/text_file.hpp"

namespace isodeck {
namespace {

std::optional<std::string> bfile_value(std::string_view word) {
  const bool negative = word.starts_with('-');
  if (negative || word.starts_with('+')) word.remove_prefix(1);
  if (word.empty() || word.find_first_not_of("0123456789") != word.npos) return std::nullopt;
  word.remove_prefix(std::min(word.find_first_not_of('0'), word.size() - 1));
  return (negative && word != "0" ? "-" : "") + std::string(word);
}

}  // namespace

std::vector<BfileTerm> read_bfile(const std::string& path, size_t most_terms) {
  constexpr size_t kMostBytes = size_t{256} << 20;
  TextFile file(path);
  std::vector<BfileTerm> terms;
  size_t bytes = 0;
  for (std::string line; file.read_line(line);) {
    const auto refuse = [&](const std::string& reason) {
      throw InputError("{}:{}: {}", file.name(), file.line_number(), reason);
    };
    bytes += line.size() + 1;
    if (bytes > kMostBytes)
      refuse(fmt::format("the file is too large: at most {} MiB are allowed", kMostBytes >> 20));
    // Text copied from a web page has no-break spaces.
    for (size_t at = 0; (at = line.find("\xc2\xa0", at)) != line.npos;) line.replace(at, 2, "  ");
    const auto words = split_words(std::string_view(line).substr(0, line.find('#')));
    if (words.empty()) continue;
    const auto index = to_integer(words.front());
    auto value = bfile_value(words.back());
    if (words.size() != 2 || !index || !value) {
      refuse(in_quotes(line) +
             (line.starts_with('<')
                  ? " belongs to a web page: save the b-file as plain text"
                  : " is not allowed: use two whole numbers, `index value`, or # for a comment"));
    }
    if (!terms.empty() && *index <= terms.back().index) {
      refuse(fmt::format("the index {} comes after {}: the indices must increase", *index,
                         terms.back().index));
    }
    if (terms.size() == most_terms)
      refuse(fmt::format("too many terms: at most {} are allowed", most_terms));
    terms.push_back({*index, std::move(*value), file.line_number()});
  }
  return terms;
}

}  // namespace isodeck
