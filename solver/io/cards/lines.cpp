// What is done to a line before it becomes tokens.
#include <algorithm>

#include "core/text.hpp"
#include "io/cards/steps.hpp"
#include "io/tables/latex/latex.hpp"

namespace isodeck::cards {

bool is_rule(std::string_view line, std::optional<Deck> deck) {
  if (line.find_first_not_of("-=|+: \t") != line.npos) return false;
  if (line.find_first_of("=:") != line.npos) return line.size() > 2;
  const std::vector<std::string_view> words = split_words(line, "| \t");
  const auto is_card = [&](std::string_view word) { return word.size() == deck->attributes; };
  const bool is_markdown = line.find("|-") != line.npos && line.find('+') == line.npos;
  if (deck && deck->values == 2 && !is_markdown && std::ranges::all_of(words, is_card))
    return false;
  if (line.empty()) return false;
  // Where K is not 2, signs are no cards, so the boxes of a drawn table may be of any width.
  if (deck && deck->values != 2 && line.find("-+") != line.npos && line.find(' ') == line.npos &&
      line.size() != deck->attributes)
    return true;
  const bool is_framed = line.front() != '-' && line.back() != '-';
  if (line.find('+') != line.npos && !is_framed) return line.find("---+---") != line.npos;
  return line.find("---") != line.npos || line.find("|--") != line.npos ||
         line.find("|-|") != line.npos;
}

void expand_ranges(std::string_view source, HandText& entry) {
  const std::string_view text = entry.text;
  constexpr std::string_view kInRange = "0123456789, \n";
  std::string expanded;
  size_t done = 0;
  for (size_t dots = text.find(".."); dots != text.npos; dots = text.find("..", dots + 2)) {
    const size_t open = dots == 0 ? text.npos : text.find_last_not_of(kInRange, dots - 1);
    const size_t close = text.find_first_not_of(kInRange, dots + 2);
    if (open == text.npos || close == text.npos || (text[open] != '[' && text[open] != '{') ||
        text[close] != text[open] + 2)
      continue;
    const auto before = split_words(text.substr(open + 1, dots - open - 1), ", \n");
    const auto after = split_words(text.substr(dots + 2, close - dots - 2), ", \n");
    if (before.empty() || before.size() > 2 || after.size() != 1) continue;
    const auto number = [](std::string_view word) {
      return std::min<int64_t>(to_integer(word).value_or(INT64_MAX), INT64_MAX / 4);
    };
    const int64_t first = number(before[0]);
    const int64_t step = before.size() == 2 ? number(before[1]) - first : 1;
    const int64_t span = number(after[0]) - first;
    if (step == 0 || span % step != 0 || span / step < -1 || first == INT64_MAX / 4) continue;
    if (span / step >= kMostHandCards || expanded.size() > kMostHandBytes) {
      refuse_input(source, entry.line, "{} is too long: at most {} cards, in {} bytes, are allowed",
                   in_quotes(text.substr(open, close + 1 - open)), kMostHandCards, kMostHandBytes);
    }
    expanded += text.substr(done, open + 1 - done);
    for (int64_t i = 0; i <= span / step; ++i)
      expanded.append(i == 0 ? "" : ",").append(std::to_string(first + (i * step)));
    expanded.append(std::count(&text[open], &text[close], '\n'), '\n');
    done = close;
  }
  if (done > 0) entry.text = expanded.append(text.substr(done));
}

std::string without_escapes(const std::string& line) {
  const bool is_markdown = line.starts_with("| ");
  if (!is_markdown && !line.ends_with(" \\\\")) return line;
  static const std::vector<std::pair<std::string, char>> kLatex = [] {
    std::vector<std::pair<std::string, char>> escapes;
    for (const char c : std::string_view("\\^~|[_{}"))
      escapes.emplace_back(latex::escaped({&c, 1}), c);
    return escapes;
  }();
  std::string plain;
  for (std::string_view rest = line; !rest.empty();) {
    // Empty braces keep TeX from joining a backquote to its neighbour.
    if (!is_markdown && rest.starts_with("{}`")) rest.remove_prefix(2);
    const auto escape =
        std::ranges::find_if(kLatex, [&](auto& pair) { return rest.starts_with(pair.first); });
    const bool is_latex = !is_markdown && escape != kLatex.end();
    const size_t length = is_latex                                            ? escape->first.size()
                          : is_markdown && rest[0] == '\\' && rest.size() > 1 ? 2
                                                                              : 1;
    plain += is_latex ? escape->second : rest[length - 1];
    rest.remove_prefix(length);
  }
  return plain;
}

}  // namespace isodeck::cards
