#include "command/pattern_argument.hpp"

#include "deck/patterns/pattern_list.hpp"
#include "io/cards/reader.hpp"

namespace isodeck {

Option pattern_option(std::string name, const std::string& help, std::string fallback) {
  return {.name = std::move(name),
          .help = fmt::format("{}: {}; repeat for a union", help, describe_patterns()),
          .value_name = "PATTERN",
          .fallback = std::move(fallback),
          .repeatable = true};
}

Pattern read_pattern(Deck deck, const std::vector<std::string>& texts) {
  return parse_pattern(deck, texts, [](Deck of, std::string_view hand) {
    ReadHand read = read_hand(std::string(hand), {.deck = of});
    // A pattern has no way to pass a note on, and must not lose a card in silence.
    for (const std::string& note : read.notes) {
      if (note.ends_with("could hold a card"))
        throw InputError("like:{}: {}; make it a comment with #", hand, note);
    }
    return std::move(read.cards);
  });
}

}  // namespace isodeck
