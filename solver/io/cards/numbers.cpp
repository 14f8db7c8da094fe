// Cards written as their numbers in lexicographic order.
#include <cmath>

#include "core/text.hpp"
#include "io/cards/steps.hpp"

namespace isodeck {
namespace {

// NumPy saves 12 as 1.200000000000000000e+01. A spreadsheet's 1.2E+07 may have lost digits.
std::string whole_number_text(std::string_view text) {
  const size_t exponent = text.find_first_of("eE");
  const double value = exponent == text.npos ? -1 : to_real(text).value_or(-1);
  constexpr double kMostExact = 1e15;
  if (value < 0 || value > kMostExact || value != std::floor(value))
    return std::string(cards::without_zero_fraction(text));
  const std::string digits = fmt::format("{:.0f}", value);
  const size_t given = exponent - (text.find('.') < exponent ? 1 : 0);
  return given >= digits.size() ? digits : std::string(text);
}

void refuse_thousands(const cards::Rows& rows, const cards::Rows::Word& word,
                      const mpz_class& size) {
  const std::string_view start = (&word - 1)->text;
  const auto joined = to_integer(fmt::format("{}{}", start, word.text));
  if (!joined || *joined > size) return;
  rows.refuse(word.line,
              "{} and {} could be two cards, or the one card {}: write numbers without thousands "
              "separators, and part them by plain spaces",
              in_quotes(start), in_quotes(word.text), *joined);
}

}  // namespace

cards::Listed cards::read_numbers(const Rows& rows, const ReadOptions& options) {
  const Deck deck = options.deck.value_or(Deck{});
  const mpz_class size = deck.size();
  require_form_suits(HandForm::kIntegers, deck, "--as");
  const int base = options.form == HandForm::kHex ? 16 : 10;
  // The cards of points:N are numbers as they stand, and run from 1 unless 0 is among them.
  const bool are_points = options.form <= HandForm::kDigits;
  const auto is_zero = [](const Rows::Word& word) { return whole_number_text(word.text) == "0"; };
  const bool is_shifted = are_points && options.origin == Origin::kUnsaid && options.may_shift &&
                          std::ranges::any_of(rows.words, is_zero);
  const bool one_based = options.origin == Origin::kUnsaid ? are_points && !is_shifted
                                                           : options.origin == Origin::kOne;
  Listed read{{.deck = deck,
               .form = are_points ? HandForm::kIntegers : options.form,
               .one_based = one_based}};
  if (!options.deck) read.hand.notes = {"read the numbers as cards of 3^4, for lack of --deck"};
  if (is_shifted)
    read.hand.notes = {
        fmt::format("read the points from 0, since 0 occurs and {} does not", size.get_str())};
  for (const Rows::Row& row : rows.rows) {
    for (const Rows::Word& word : rows.of(row)) {
      if (word.may_end_thousands && base == 10) refuse_thousands(rows, word, size);
      const std::string text =
          base == 10 ? whole_number_text(word.text)
                     : std::string(word.text.substr(word.text.starts_with("0x") ? 2 : 0));
      mpz_class number = is_digits(text, base) ? mpz_class(text, base) : -1;
      number -= one_based ? 1 : 0;
      Card card(deck.attributes);
      if (number < 0 || number >= size) {
        rows.refuse(word.line, "{} is not allowed: the cards of {} are numbered from {:d} to {}{}",
                    in_quotes(word.text), deck.name(), one_based,
                    mpz_class(size - (one_based ? 0 : 1)).get_str(base),
                    is_shifted ? ", since 0 occurs"
                    : number == -1 && is_zero(word) && are_points
                        ? "; if they start at 0, give --zero-based"
                        : "");
      }
      if (!deck.has_every_string()) deck.spell(number.get_si(), card);
      for (int a = deck.attributes - 1; a >= 0 && deck.has_every_string(); --a)
        card[a] = mpz_fdiv_q_ui(number.get_mpz_t(), number.get_mpz_t(), deck.values_of(a));
      read.add(rows, std::move(card), word.line, row.bracket);
    }
  }
  return read;
}

mpz_class cards::card_number(Deck deck, const Card& card) {
  if (!deck.has_every_string()) return deck.number_of(card);
  mpz_class number = 0;
  for (int a = 0; a < deck.attributes; ++a) number = number * deck.values_of(a) + card[a];
  return number;
}

}  // namespace isodeck
