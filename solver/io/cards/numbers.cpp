// Cards written as their numbers in lexicographic order.
#include "core/text.hpp"
#include "io/cards/steps.hpp"

namespace isodeck {

cards::Listed cards::read_numbers(const Rows& rows, const ReadOptions& options) {
  const Deck deck = options.deck.value_or(Deck{});
  Listed read{{.deck = deck, .base = options.base, .one_based = options.one_based}};
  if (!options.deck) read.hand.notes = {"read the numbers as cards of 3^4, for lack of --deck"};
  for (const Rows::Row& row : rows.rows) {
    for (const Rows::Word& word : rows.of(row)) {
      const std::string text(
          word.text.substr(word.text.starts_with("0x") && options.base == 16 ? 2 : 0));
      mpz_class number = is_digits(text, options.base) ? mpz_class(text, options.base) : -1;
      number -= options.one_based ? 1 : 0;
      Card card(deck.attributes);
      for (int a = deck.attributes - 1; a >= 0; --a)
        card[a] = mpz_fdiv_q_ui(number.get_mpz_t(), number.get_mpz_t(), deck.values);
      if (number != 0) {
        rows.refuse(word.line, "{} is not allowed: the cards of {} are numbered from {:d} to {}",
                    in_quotes(word.text), deck.name(), options.one_based,
                    read.hand.written(Card(deck.attributes, deck.values - 1)));
      }
      read.add(rows, std::move(card), word.line, row.bracket);
    }
  }
  return read;
}

std::string ReadHand::written(Card card) const {
  mpz_class number = 0;
  for (Digit& digit : card) {
    number = number * deck.values + digit;
    digit += one_based && deck.values < kMaxWrittenValues ? 1 : 0;
  }
  return base == 0 ? format_card(card) : mpz_class(number + (one_based ? 1 : 0)).get_str(base);
}

}  // namespace isodeck
