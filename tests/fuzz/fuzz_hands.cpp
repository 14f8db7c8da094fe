#include <algorithm>

#include "harness.hpp"
#include "io/cards/reader.hpp"

namespace isodeck::fuzz {
namespace {

void check_hand(const ReadHand& hand) {
  require(parse_hand(hand.deck, format_hand(hand.cards)) == hand.cards,
          "the cards are distinct, and of the deck");
  require(hand.lines.size() == hand.cards.size(), "each card has its line");
}

int read_each(const std::string& path, const ReadOptions& options) {
  HandList list(path, options);
  int hands = 0;
  for (HandText text; list.next(text); ++hands) {
    if_accepted([&] { return list.parse(text); },
                [](const auto& read) { std::ranges::for_each(read, check_hand); });
  }
  return hands;
}

}  // namespace

void try_input(const std::string& input) {
  const std::string path = as_file(input);
  for (const ReadOptions& options :
       {ReadOptions{}, ReadOptions{.deck = Deck{4, 3}},
        ReadOptions{.deck = Deck{12, 2}, .one_based = true}, ReadOptions{.columns = true},
        ReadOptions{.deck = Deck{2, 8}, .base = 16}, ReadOptions{.header = true}}) {
    if_accepted([&] { return read_hand(path, options); }, check_hand);
    if_accepted([&] { return read_each(path, options); }, [](int) {});
  }
}

}  // namespace isodeck::fuzz
