// The points of blocks and the symbols of a grid run from 0, from 1 or from a.
#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "io/cards/forms/forms.hpp"

namespace isodeck::cards {
namespace {

constexpr int kFirstLetter = 10;

// The value of a whole number or of one letter, and -1 for any other text.
int symbol_number(std::string_view text) {
  if (text.size() == 1) return char_digit(text[0]) ? *char_digit(text[0]) : -1;
  const double value = to_real(text).value_or(-1);
  return value >= 0 && value <= kMaxValues && value == std::floor(value) ? static_cast<int>(value)
                                                                         : -1;
}

}  // namespace

Origin usual_origin(HandForm form) {
  return form == HandForm::kBlocks ? Origin::kOne
         : form == HandForm::kGrid ? Origin::kZero
                                   : Origin::kUnsaid;
}

bool is_in_letters(const HandText& line, const std::vector<std::string>& words) {
  if (usual_origin(line.form) == Origin::kUnsaid || !line.deck ||
      !form_suits(line.form, *line.deck))
    return false;
  const bool is_grid = line.form == HandForm::kGrid;
  const Deck deck = *line.deck;
  const size_t length = is_grid ? deck.values_of(1) : deck.shape->weight;
  const int count = is_grid ? deck.values_of(2) : deck.attributes;
  return std::ranges::all_of(words, [&](std::string word) {
    const size_t size = word.size();
    if (is_grid) std::ranges::replace(word, '.', '0');
    return is_digits(word, kFirstLetter + count) &&
           ((size == 1 && words.size() >= length) || size == length ||
            (is_grid && size == length * deck.values_of(0)));
  });
}

std::vector<int> symbol_values(const Rows& rows, std::span<const Symbol> symbols, int count,
                               const ReadOptions& options, bool is_own, ReadHand& hand) {
  const char* const noun = options.form == HandForm::kBlocks ? "points" : "symbols";
  std::vector<int> values;
  for (const Symbol& symbol : symbols) values.push_back(symbol_number(symbol.text));
  if (values.empty()) return values;
  const auto [least, most] = std::ranges::minmax(values);
  const auto is_letter = [](const Symbol& symbol) {
    return symbol.text.size() == 1 && symbol.text[0] > '9';
  };
  const bool from_a = most >= count && std::ranges::all_of(symbols, is_letter);
  const bool has_zero = std::ranges::count(values, 0) > 0;
  Origin origin = options.origin;
  if (origin == Origin::kUnsaid)
    origin = has_zero ? Origin::kZero : most >= count ? Origin::kOne : usual_origin(options.form);
  hand.one_based = origin == Origin::kOne;
  const int first = from_a ? kFirstLetter : hand.one_based ? 1 : 0;
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] -= first;
    if (values[i] >= 0 && values[i] < count) continue;
    const bool is_off_by_one =
        least >= 0 && !from_a && (values[i] == -1 || (values[i] == count && first == 0));
    rows.refuse(symbols[i].line, "{} is not allowed: the {} of {} run from {} to {}{}",
                in_quotes(symbols[i].text), noun, hand.deck.name(), first, first + count - 1,
                !is_off_by_one ? ""
                : options.origin == Origin::kUnsaid
                    ? ", since 0 occurs"
                    : ", as an option or the first hands of the list have it");
  }
  if (options.origin != Origin::kUnsaid || has_zero || most >= count || is_own) return values;
  // The groups of weight:V,W renumber its points, but a grid's symbols may be elements of a field.
  if (options.labels_matter || options.form == HandForm::kGrid) {
    rows.refuse(symbols[0].line,
                "neither 0 nor {} occurs, so the {} could run from 0 or from 1: give --zero-based "
                "or --one-based",
                count, noun);
  }
  hand.notes.emplace_back("read the points from 1; the hand's class is the same from 0");
  return values;
}

}  // namespace isodeck::cards
