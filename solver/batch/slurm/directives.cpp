#include "batch/slurm/directives.hpp"

#include <regex>
#include <utility>

#include "core/text.hpp"

namespace isodeck {
namespace {

void add_directive_words(std::string_view line, std::vector<std::string>& words) {
  std::string word;
  char quote = 0;
  for (size_t i = 0; i < line.size() && (quote != 0 || line[i] != '#'); ++i) {
    const char c = line[i];
    if (c == '\\' && i + 1 < line.size()) {
      word += line[++i];
    } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else if (quote != 0 || (c != ' ' && c != '\t')) {
      word += c;
    } else if (!word.empty()) {
      words.push_back(std::exchange(word, ""));
    }
  }
  if (!word.empty()) words.push_back(word);
}

}  // namespace

std::vector<std::string> sbatch_options(std::string_view script) {
  constexpr std::string_view kMark = "#SBATCH";
  std::vector<std::string> words;
  for (const std::string_view line : split(script, '\n')) {
    if (line.starts_with(kMark)) add_directive_words(line.substr(kMark.size()), words);
    if (!trim(line).empty() && !trim(line).starts_with('#')) break;
  }
  return words;
}

std::string named_cluster(const std::vector<std::string>& options) {
  static const std::regex kOption("(?:--clusters?(?:=|$)|-M)(.*)");
  std::string cluster;
  for (size_t i = 0; i < options.size(); ++i) {
    std::smatch match;
    if (!std::regex_match(options[i], match, kOption)) continue;
    cluster = match.length(1) == 0 && i + 1 < options.size() ? options[i + 1] : match.str(1);
  }
  return cluster;
}

}  // namespace isodeck
