// Cells as LaTeX, with the room that they take.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "io/tables/latex/latex.hpp"

namespace isodeck::latex {
namespace {

constexpr double kDigit = 0.5;
constexpr double kSmallDigit = 0.45;  // in an exponent or a fraction
constexpr double kSpace = 0.34;
constexpr double kThinSpace = 0.17;
constexpr double kTimes = 1.23;  // with its spaces
constexpr double kMonospaced = 0.53;
// A word or a card of more characters may be broken anywhere.
constexpr size_t kLongestWord = 20;

bool is_decimal(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

double text_width(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 7> kWidths{{{"il.,;:!'`|[]", 0.28},
                                                                        {" fj-", kSpace},
                                                                        {"rst()", 0.4},
                                                                        {"acez", 0.45},
                                                                        {"0123456789go/*", kDigit},
                                                                        {"bdhknpquvxy_", 0.56},
                                                                        {"MW", 1.03}}};
  constexpr double kOtherWidth = 0.84;
  double width = 0;
  for (const char c : text) {
    const auto* found = std::ranges::find_if(
        kWidths, [c](const auto& entry) { return entry.first.find(c) != std::string_view::npos; });
    width += found == kWidths.end() ? kOtherWidth : found->second;
  }
  return width;
}

// 3^4, 2^5x3^2 or 4x4x4.
std::optional<Piece> product_of_powers(std::string_view word) {
  if (word.find_first_of("^x") == word.npos) return std::nullopt;
  std::vector<std::string> factors;
  double width = -kTimes;
  for (const std::string_view factor : split(word, 'x')) {
    const auto parts = split(factor, '^');
    if (parts.size() > 2 || !std::ranges::all_of(parts, is_decimal)) return std::nullopt;
    factors.emplace_back(parts[0]);
    width += kTimes + (kDigit * parts[0].size());
    if (parts.size() == 1) continue;
    factors.back() += fmt::format("^{{{}}}", parts[1]);
    width += kSmallDigit * parts[1].size();
  }
  return Piece{"$" + join(factors, " \\times ") + "$", width};
}

std::optional<Piece> deck_in_maths(std::string_view word) {
  const auto halves = split(word, ':');
  if (halves.size() != 2) return product_of_powers(word);
  const auto numbers = split(halves[1], ',');
  if (!std::ranges::all_of(numbers, is_decimal)) return std::nullopt;
  if (halves[0] == "points" && numbers.size() == 1)
    return Piece{fmt::format("$[{}]$", halves[1]), text_width(halves[1]) + text_width("[]")};
  static const std::map<std::string_view, std::string_view> kNames{
      {"ag", "\\mathrm{AG}"}, {"pg", "\\mathrm{PG}"}, {"weight", "J"}};
  if (!kNames.contains(halves[0]) || numbers.size() != 2) return std::nullopt;
  return Piece{fmt::format("${}({})$", kNames.at(halves[0]), halves[1]),
               text_width("PG()") + text_width(halves[1])};
}

// A long word's parts end after punctuation if they can, and never within a character of UTF-8.
std::vector<std::string_view> parts_of_word(std::string_view word) {
  constexpr size_t kLongestPart = 12;
  if (word.size() <= kLongestWord) return {word};
  std::vector<std::string_view> parts;
  while (!word.empty()) {
    size_t length = std::min({word.find_first_of("_+;,)"), kLongestPart - 1, word.size() - 1}) + 1;
    while (length < word.size() && (word[length] & 0xc0) == 0x80) ++length;
    parts.push_back(word.substr(0, length));
    word.remove_prefix(length);
  }
  return parts;
}

TypesetCell typeset_words(std::string_view text, bool is_monospaced = false) {
  TypesetCell cell{.is_monospaced = is_monospaced};
  for (const std::string_view word : split_words(text)) {
    const size_t first = cell.pieces.size();
    if (const auto deck = is_monospaced ? std::nullopt : deck_in_maths(word)) {
      cell.pieces.push_back(*deck);
    } else {
      for (const std::string_view part : parts_of_word(word)) {
        cell.pieces.push_back(
            {escaped(part), is_monospaced ? kMonospaced * part.size() : text_width(part)});
      }
    }
    // TeX widens the space after punctuation.
    if (first > 0) cell.pieces[first].space_before = is_monospaced ? kMonospaced : 1.35 * kSpace;
  }
  return cell;
}

// In threes from the right. Four digits are not grouped, as is the custom.
TypesetCell typeset_digits(std::string_view digits, bool grouped) {
  const bool has_gaps = grouped && digits.size() > 4;
  TypesetCell cell;
  for (size_t length = ((digits.size() - 1) % 3) + 1; !digits.empty(); length = 3) {
    const bool follows_gap = has_gaps && !cell.pieces.empty();
    cell.pieces.push_back(
        {std::string(digits.substr(0, length)), kDigit * length, follows_gap ? kThinSpace : 0});
    digits.remove_prefix(length);
  }
  return cell;
}

TypesetCell typeset_fraction(std::string_view above, std::string_view below, bool grouped) {
  constexpr double kBarMargins = 0.3;
  TypesetCell top = typeset_digits(above, grouped);
  const TypesetCell bottom = typeset_digits(below, grouped);
  if (std::max(above.size(), below.size()) <= kLongestWord) {
    const double width = std::max(top.width(), bottom.width()) * kSmallDigit / kDigit;
    return {{{fmt::format("$\\frac{{{}}}{{{}}}$", top.latex(false), bottom.latex(false)),
              width + kBarMargins}}};
  }
  top.pieces.push_back({"$/$", kDigit});
  top.pieces.insert(top.pieces.end(), bottom.pieces.begin(), bottom.pieces.end());
  return top;
}

// The point and the digits after it, of a number that has no exponent.
size_t decimal_tail(std::string_view cell) {
  const size_t point = cell.find('.');
  return point == cell.npos || cell.find('e') != cell.npos ? 0 : cell.size() - point;
}

// Blank digits after it bring the points of a column into line.
TypesetCell typeset_real(std::string_view text, size_t longest_tail) {
  const auto parts = split(text, 'e');
  if (parts.size() == 2) {
    const std::string exponent =
        std::to_string(to_integer(parts[1].substr(parts[1].starts_with('+') ? 1 : 0)).value_or(0));
    return {{{fmt::format("${} \\times 10^{{{}}}$", parts[0], exponent),
              text_width(parts[0]) + kTimes + (kDigit * (2.5 + exponent.size()))}}};
  }
  std::string blank(longest_tail - decimal_tail(text), '0');
  if (blank.empty()) return {{{std::string(text), text_width(text)}}};
  if (decimal_tail(text) == 0) blank[0] = '.';
  return {{{fmt::format("{}\\hphantom{{{}}}", text, blank), text_width(text) + text_width(blank)}}};
}

TypesetCell typeset_number(std::string_view text, ColumnKind kind, size_t longest_tail,
                           bool grouped) {
  const bool is_negative = text.starts_with('-');
  const std::string_view size = text.substr(is_negative ? 1 : 0);
  const auto parts = split(size, '/');
  TypesetCell cell;
  if (kind == ColumnKind::kReal && to_real(size)) {
    cell = typeset_real(size, longest_tail);
  } else if (parts.size() <= 2 && std::ranges::all_of(parts, is_decimal)) {
    cell = parts.size() == 1 ? typeset_digits(size, grouped)
                             : typeset_fraction(parts[0], parts[1], grouped);
  } else {
    return typeset_words(text);
  }
  if (is_negative) {
    cell.pieces[0].latex.insert(0, "${-}$");
    cell.pieces[0].width += text_width("+");
  }
  return cell;
}

// chance_without becomes "Chance without". Any other name, such as a pattern's, is left as it is.
TypesetCell typeset_heading(std::string name, const PaperLook& look) {
  if (look.headings.contains(name)) {
    name = look.headings.at(name);
  } else if (name.size() > 1 &&
             name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == name.npos) {
    std::ranges::replace(name, '_', ' ');
    if (name[0] != ' ') name[0] += 'A' - 'a';
  }
  TypesetCell heading = typeset_words(name);
  for (Piece& piece : heading.pieces) {
    if (piece.latex != "n" && piece.latex != "=") continue;
    piece = {"$" + piece.latex + "$", text_width("="), piece.space_before};
  }
  return heading;
}

}  // namespace

std::string escaped(std::string_view text) {
  // A leading [ or * would be read as an argument of the row end before it.
  static const std::map<char, std::string_view> kSpelled{{'\\', "\\textbackslash{}"},
                                                         {'^', "\\textasciicircum{}"},
                                                         {'~', "\\textasciitilde{}"},
                                                         {'<', "\\textless{}"},
                                                         {'>', "\\textgreater{}"},
                                                         {'|', "\\textbar{}"},
                                                         {'"', "\\texttt{\\char34}"},
                                                         {'[', "{[}"},
                                                         {'*', "{*}"},
                                                         {'\n', " "}};
  std::string latex;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    // TeX would join these characters with their neighbours, into dashes and quotation marks.
    if (i > 0 && (c == '`' || ((c == '-' || c == '\'') && text[i - 1] == c))) latex += "{}";
    if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) latex += '\\';
    if (kSpelled.contains(c)) {
      latex += kSpelled.at(c);
    } else if (static_cast<unsigned char>(c) >= ' ' && c != '\x7f') {
      latex += c;
    }
  }
  return latex;
}

double TypesetCell::width() const {
  double sum = 0;
  for (const Piece& piece : pieces) sum += piece.space_before + piece.width;
  return sum;
}

double TypesetCell::widest_piece() const {
  return pieces.empty() ? 0 : std::ranges::max(pieces, {}, &Piece::width).width;
}

std::vector<TypesetCell> TypesetCell::lines(double most_width) const {
  constexpr double kRounding = 1e-6;
  std::vector<TypesetCell> lines;
  double used = 0;
  for (const Piece& piece : pieces) {
    used += piece.space_before + piece.width;
    if (lines.empty() || used > most_width + kRounding) {
      lines.push_back({.is_monospaced = is_monospaced});
      used = piece.width;
    }
    lines.back().pieces.push_back(piece);
  }
  return lines;
}

std::string TypesetCell::latex(bool may_break) const {
  std::string text;
  for (const Piece& piece : pieces) {
    if (!text.empty() && piece.space_before > kThinSpace) {
      text += ' ';
    } else if (!text.empty() && piece.space_before > 0) {
      text += may_break ? "\\hspace{.16667em}" : "\\,";
    } else if (!text.empty() && may_break) {
      text += "\\allowbreak{}";
    }
    text += piece.latex;
  }
  return is_monospaced && !text.empty() ? "\\texttt{" + text + "}" : text;
}

TypesetCell typeset_cell(std::string_view text, ColumnKind kind) {
  if (is_numeric(kind)) return typeset_number(text, kind, decimal_tail(text), false);
  // A card such as 1x2 is no product.
  if (kind == ColumnKind::kHand) return TypesetCell{{{escaped(text)}}};
  return typeset_words(text);
}

TypesetColumn typeset_column(const Table& table, size_t index, const PaperLook& look) {
  const ColumnKind kind = table.columns[index].kind;
  size_t longest_tail = 0;
  for (const Row& row : table.rows) longest_tail = std::max(longest_tail, decimal_tail(row[index]));
  TypesetColumn column{kind, typeset_heading(table.columns[index].name, look)};
  for (const Row& row : table.rows) {
    std::string_view text = row[index];
    if (kind == ColumnKind::kBoolean && !text.empty()) text = text == "true" ? "yes" : "no";
    column.cells.push_back(is_numeric(kind)
                               ? typeset_number(text, kind, longest_tail, look.group_digits)
                               : typeset_words(text, kind == ColumnKind::kHand));
  }
  return column;
}

}  // namespace isodeck::latex
