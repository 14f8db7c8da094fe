// Cards typed in words. Each word sets one attribute, and a card is done when all are set.
#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "io/cards/card_names.hpp"
#include "io/cards/steps.hpp"

namespace isodeck::cards {
namespace {

constexpr std::string_view kNameSeparators = " \t\n,;|/&\\\"'`()[]{}-_.:=";
// Enough to tell names from digits, and one deck's names from another's.
constexpr size_t kNameSampleBytes = 400;

constexpr Digit kUnset = UINT16_MAX;

// The words that are no numbers, and the deck that knows the most of them.
struct NameTally {
  Deck deck;
  size_t known = 0;
  size_t words = 0;
};

NameTally tally_names(std::string_view text) {
  const std::string lowered = lower_case(trim(text).substr(0, kNameSampleBytes));
  std::vector<std::string_view> words = split_words(lowered, kNameSeparators);
  std::erase_if(words, [](std::string_view word) { return word[0] < 'a' || word == "and"; });
  NameTally best{.words = words.size()};
  for (const Deck deck : named_decks()) {
    const size_t known = std::ranges::count_if(
        words, [&](auto word) { return trait_of_word(deck, word).has_value(); });
    if (known > best.known) best = {deck, known, words.size()};
  }
  return best;
}

}  // namespace

bool looks_like_names(std::string_view text) {
  const NameTally tally = tally_names(text);
  return tally.known >= 2 && 2 * tally.known > tally.words;
}

Listed read_names(const Rows& rows, const ReadOptions& options) {
  if (options.deck && !has_names(*options.deck)) {
    rows.refuse(rows.words[0].line, "the cards of {} have no names: write them as digits",
                options.deck->name());
  }
  const Deck deck = options.deck.value_or(tally_names(rows.text(rows.rows[0])).deck);
  Listed read{{.deck = deck}};
  const Card blank(deck.attributes, kUnset);
  for (const Rows::Row& row : rows.rows) {
    const size_t line = rows.of(row)[0].line;
    Card card = blank;
    const auto refuse_unfinished = [&] {
      rows.refuse(line, "a card in {} has no {}", in_quotes(rows.text(row)),
                  describe_attribute(deck, std::ranges::find(card, kUnset) - card.begin()));
    };
    std::string text = lower_case(rows.text(row));
    // A spreadsheet may write the number 2 as 2.0.
    for (size_t at = text.find(".0"); at != text.npos; at = text.find(".0", at)) text[++at] = ' ';
    for (const std::string_view word : split_words(text, kNameSeparators)) {
      if (word == "and" || word == "piece" || word == "pieces") continue;
      const auto trait = trait_of_word(deck, word == "a" || word == "an" ? "one" : word);
      if (!trait) {
        std::vector<std::string> allowed;
        for (int a = 0; a < deck.attributes; ++a) allowed.push_back(describe_attribute(deck, a));
        rows.refuse(line, "{} is no word for a card of {}: use a {}", in_quotes(word), deck.name(),
                    join(allowed, ", a "));
      }
      if (card[trait->attribute] != kUnset) refuse_unfinished();
      card[trait->attribute] = trait->value;
      if (std::ranges::count(card, kUnset) == 0)
        read.add(rows, std::exchange(card, blank), line, row.list);
    }
    if (card != blank) refuse_unfinished();
  }
  return read;
}

}  // namespace isodeck::cards
