// Maps as users write them.
#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "symmetry/map.hpp"

namespace isodeck {
namespace {

constexpr std::string_view kMapSeparators = " ,\t\r\n";

std::string digit_text(std::span<const Digit> digits) {
  return format_card(Card(digits.begin(), digits.end()));
}

// Reads exactly as many digits below `base` as `digits` has room for.
bool read_digits(std::string_view word, int base, std::span<Digit> digits) {
  if (word.size() != digits.size()) return false;
  for (size_t i = 0; i < word.size(); ++i) {
    digits[i] = char_digit(word[i]).value_or(kMaxWrittenValues);
    if (digits[i] >= base) return false;
  }
  return true;
}

template <class... Args>
[[noreturn]] void refuse_map(std::string_view text, Deck deck, fmt::format_string<Args...> reason,
                             Args&&... args) {
  throw InputError("{} is no map of {}: {}", in_quotes(text), deck.name(),
                   fmt::format(reason, std::forward<Args>(args)...));
}

WreathMap parse_wreath_map(std::string_view text, Deck deck) {
  const auto items = split_words(text, kMapSeparators);
  if (items.size() != deck.attributes) {
    refuse_map(text, deck, "it needs {} items a:p, one for each attribute, and has {}",
               deck.attributes, items.size());
  }
  const WreathMap identity = WreathMap::identity(deck);
  WreathMap map = identity;
  std::vector<bool> taken(items.size());
  for (size_t j = 0; j < items.size(); ++j) {
    const auto halves = split(items[j], ':');
    const int64_t source = to_integer(halves.front()).value_or(-1);
    if (halves.size() != 2 || source < 0 || source >= deck.attributes) {
      refuse_map(text, deck, "{} must be a:p, with an attribute a from 0 to {}",
                 in_quotes(items[j]), deck.attributes - 1);
    }
    if (taken[source]) refuse_map(text, deck, "it takes attribute {} twice", source);
    taken[source] = true;
    map.source[j] = static_cast<int>(source);
    if (!read_digits(halves.back(), deck.values, map.values[j]) ||
        !std::is_permutation(map.values[j].begin(), map.values[j].end(),
                             identity.values[j].begin())) {
      refuse_map(text, deck, "{} must have each of the digits {} once after its colon",
                 in_quotes(items[j]), digit_text(identity.values[j]));
    }
  }
  return map;
}

AffineMap parse_affine_map(std::string_view text, Deck deck) {
  const AffineSpace space(deck);
  const auto halves = split(text, '+');
  const auto rows = split_words(halves.front(), kMapSeparators);
  if (halves.size() != 2 || rows.size() != space.dimension) {
    refuse_map(text, deck, "an affine map is the {} rows of a matrix, then + and a vector",
               space.dimension);
  }
  const auto read_row = [&](std::string_view word, std::span<Digit> digits) {
    if (read_digits(word, space.prime, digits)) return;
    refuse_map(text, deck, "{} must be {} digits below {}", in_quotes(word), space.dimension,
               space.prime);
  };
  AffineMap map{space.prime, Matrix(0, space.dimension), Vector(space.dimension)};
  Vector row(space.dimension);
  for (const std::string_view word : rows) {
    read_row(word, row);
    map.matrix.append(row);
  }
  read_row(trim(halves.back()), map.shift);
  if (!try_inverse(map)) refuse_map(text, deck, "its matrix is singular modulo {}", space.prime);
  return map;
}

}  // namespace

std::string format_map(const Map& map) {
  std::string text;
  if (!map.is_wreath() && !map.is_affine()) return cycle_notation(map.deck_permutation());
  if (map.is_wreath()) {
    const WreathMap& form = map.wreath();
    for (size_t j = 0; j < form.source.size(); ++j) {
      text.append(j == 0 ? "" : " ").append(std::to_string(form.source[j])).append(":");
      text += digit_text(form.values[j]);
    }
    return text;
  }
  const AffineMap& form = map.affine();
  for (size_t i = 0; i < form.dimension(); ++i) text.append(digit_text(form.matrix[i])).append(" ");
  return text.append("+ ").append(digit_text(form.shift));
}

Map parse_map(std::string_view text, Deck deck) {
  require_written_cards(deck);
  if (text.find(':') != text.npos) return {deck, parse_wreath_map(text, deck)};
  if (text.find('+') != text.npos) return {deck, parse_affine_map(text, deck)};
  refuse_map(text, deck,
             "write items a:p, as in '0:012 1:012 2:012 3:012', or a matrix and a vector, as in "
             "'1000 0100 0010 0001 + 0000'");
}

}  // namespace isodeck
