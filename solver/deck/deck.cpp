#include "deck/deck.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "deck/shapes.hpp"
#include "deck/spelling.hpp"

namespace isodeck {

std::string Deck::name() const {
  return is_plain() ? fmt::format("{}^{}", values, attributes) : shape->name;
}

std::string Deck::card_form() const {
  return is_plain() ? fmt::format("{} digits below {}", attributes, values) : shape->card_form;
}

bool Deck::normalise(Card& card) const {
  if (std::ssize(card) != attributes) return false;
  for (int a = 0; a < attributes; ++a) {
    if (card[a] >= values_of(a)) return false;
  }
  return is_plain() || shape->normalise(card);
}

void Deck::spell(int64_t number, std::span<Digit> card) const {
  if (!is_plain()) return shape->spell(number, card);
  for (size_t a = card.size(); a-- > 0; number /= values) card[a] = number % values;
}

Card Deck::draw(Random& random) const {
  if (!is_plain()) return shape->draw(random);
  Card card(attributes);
  for (Digit& digit : card) digit = random.below(values);
  return card;
}

namespace {

// Papers write PG(2,7) for pg:2,7.
std::string nearest_deck(std::string_view name) {
  return did_you_mean(name.substr(0, name.find('(')),
                      {"set", "evenquads", "quarto", "weight:V,W", "ag:D,Q", "pg:D,Q", "points:N"});
}

}  // namespace

Deck parse_deck(std::string_view text) {
  const std::string name = lower_case(trim(text));
  if (name == "set") return {3, 4};
  if (name == "evenquads") return {4, 3};
  if (name == "quarto") return {2, 4};
  if (const std::optional<Deck> shaped = parse_shaped_deck(name)) return *shaped;
  const auto parts = split(name, '^');
  const int64_t values = to_integer(parts.front()).value_or(0);
  const int64_t attributes = to_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || values < 2 || values > kMaxValues || attributes < 1 ||
      attributes > kMaxAttributes) {
    throw InputError(
        "the deck {} is not allowed: use set, evenquads, quarto, K^D with K from 2 to {} and D "
        "from 1 to {}, a mixed deck such as 2^5x3^2, weight:V,W, ag:D,Q, pg:D,Q or points:N{}",
        in_quotes(text), kMaxValues, kMaxAttributes, nearest_deck(name));
  }
  return {static_cast<int>(values), static_cast<int>(attributes)};
}

Deck parse_plain_deck(std::string_view text) {
  const Deck deck = parse_deck(text);
  require_plain(deck, "this command");
  return deck;
}

void require_plain(Deck deck, std::string_view what) {
  if (!deck.is_plain())
    throw InputError("{} has no meaning on the deck {}: it needs a deck K^D", what, deck.name());
}

void require_written_cards(Deck deck) {
  if (deck.values > kMaxWrittenValues && deck.is_plain()) {
    throw InputError("the cards of {} cannot be written: digits allow K up to {}", deck.name(),
                     kMaxWrittenValues);
  }
}

std::string format_card(const Card& card) {
  if (card.size() == 1 && card[0] >= kFirstPoint) return std::to_string(card[0] - kFirstPoint + 1);
  std::string text;
  for (const Digit digit : card) {
    if (digit >= kMaxWrittenValues) return fmt::to_string(fmt::join(card, ":"));
    text += digit_char(digit);
  }
  return text;
}

std::string format_hand(const Hand& hand) {
  std::string text;
  for (const Card& card : hand) text.append(text.empty() ? "" : " ").append(format_card(card));
  return text;
}

std::string format_digits(Deck deck, std::span<const Digit> digits) {
  return has_wide_digits(deck) ? fmt::to_string(fmt::join(digits, ":"))
                               : format_card(Card(digits.begin(), digits.end()));
}

Card parse_digits(Deck deck, std::string_view text) {
  constexpr int64_t kNoDigit = kMaxValues - 1;
  const bool is_number = deck.values > kMaxWrittenValues && deck.attributes == 1 && text.size() > 1;
  Card digits;
  if (!is_number && text.find(':') == text.npos) {
    digits.reserve(text.size());
    for (const char c : text) digits.push_back(char_digit(c).value_or(kNoDigit));
    return digits;
  }
  for (const std::string_view part : split(text, ':')) {
    const int64_t number = to_integer(part).value_or(kNoDigit);
    digits.push_back(number < 0 ? kNoDigit : std::min(number, kNoDigit));
  }
  return digits;
}

Card parse_card(Deck deck, std::string_view text) {
  Card card;
  if (deck.kind() == DeckKind::kPoints) {
    const int64_t number = to_integer(text).value_or(0);
    if (number >= 1 && number <= deck.size()) card.push_back(kFirstPoint + number - 1);
  } else {
    card = parse_digits(deck, text);
  }
  if (!deck.normalise(card)) {
    throw InputError("{} is no card of {}: a card is {}", in_quotes(text), deck.name(),
                     deck.card_form());
  }
  return card;
}

Hand parse_hand(Deck deck, std::string_view text) {
  Hand hand;
  for (const std::string_view word : split_words(text, " ,\t\r\n"))
    hand.push_back(parse_card(deck, word));
  if (const auto repeat = repeated_card(hand)) {
    throw InputError("the card {} is repeated: a hand holds each card once",
                     in_quotes(format_card(hand[*repeat])));
  }
  return hand;
}

std::optional<size_t> repeated_card(const Hand& cards) {
  // Equal cards have equal hashes, and those are much quicker to sort.
  std::vector<uint64_t> hashes(cards.size());
  for (size_t i = 0; i < cards.size(); ++i) {
    for (const Digit digit : cards[i]) hashes[i] = (hashes[i] * 1'000'003) + digit;
  }
  std::ranges::sort(hashes);
  if (std::ranges::adjacent_find(hashes) == hashes.end()) return std::nullopt;
  std::set<Card> seen;
  const auto repeat =
      std::ranges::find_if(cards, [&](auto& card) { return !seen.insert(card).second; });
  return repeat == cards.end() ? std::nullopt : std::optional(repeat - cards.begin());
}

int distance(const Card& a, const Card& b) {
  int differing = 0;
  for (size_t i = 0; i < a.size(); ++i) differing += a[i] != b[i];
  return differing;
}

}  // namespace isodeck
