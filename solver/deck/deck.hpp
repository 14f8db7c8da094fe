// Decks, cards and hands.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/integer.hpp"
#include "core/random.hpp"

namespace isodeck {

inline constexpr int kMaxValues = 65536;
inline constexpr int kMaxAttributes = 10000;
// Digits are written 0 to 9, then a to z.
inline constexpr int kMaxWrittenValues = 36;
// A card of points:N is the one digit kFirstPoint + 0, 1, 2, ..., and is written 1, 2, 3, ...
inline constexpr int kFirstPoint = 1 << 15;

using Card = std::vector<Digit>;
using Hand = std::vector<Card>;

enum class DeckKind { kPlain, kMixed, kWeight, kAffine, kProjective, kPoints };

// Which strings of digits are the cards of a deck other than K^D. There is one object for each such
// deck, and it lives as long as the program.
class DeckShape {
 public:
  virtual ~DeckShape() = default;
  // Whether the digits, which are within the radices, spell a card. If so, they are brought to the
  // card's usual spelling, as when a projective point is scaled.
  virtual bool normalise(std::span<Digit> /*card*/) const { return true; }
  // These two are for a deck whose size fits in 62 bits.
  virtual int64_t number_of(std::span<const Digit> card) const;
  virtual void spell(int64_t number, std::span<Digit> card) const;
  virtual Card draw(Random& random) const;

  DeckKind kind = DeckKind::kMixed;
  std::string name;
  std::string card_form;  // for errors: "8 bits of which 3 are ones"
  mpz_class size;
  std::vector<int> radices;
  int weight = 0;  // of a card of weight:V,W
};

// Its cards are strings of `attributes` digits below `values`, numbered in lexicographic order.
struct Deck {
  int values = 3;
  int attributes = 4;
  const DeckShape* shape = nullptr;  // null for K^D, which has every such string

  DeckKind kind() const { return shape != nullptr ? shape->kind : DeckKind::kPlain; }
  bool is_plain() const { return shape == nullptr; }
  // Whether it has the cards of K^D, in the same order.
  bool is_full() const { return is_plain() || kind() == DeckKind::kAffine; }
  // Whether every string of digits in range is a card.
  bool has_every_string() const { return is_full() || kind() == DeckKind::kMixed; }
  // Whether a digit says something of the card by itself, so that cards have distances.
  bool has_attributes() const {
    return kind() != DeckKind::kProjective && kind() != DeckKind::kPoints;
  }
  bool is_geometry() const {
    return kind() == DeckKind::kAffine || kind() == DeckKind::kProjective;
  }
  int values_of(int attribute) const { return is_plain() ? values : shape->radices[attribute]; }
  mpz_class size() const { return is_plain() ? power(values, attributes) : shape->size; }
  std::string name() const;
  // What a card looks like, for errors.
  std::string card_form() const;

  // Whether the digits spell a card. If so, they are brought to its usual spelling.
  bool normalise(Card& card) const;
  // These two are for a deck whose size fits in 62 bits.
  int64_t number_of(std::span<const Digit> card) const {
    if (!is_plain()) return shape->number_of(card);
    int64_t number = 0;
    for (const Digit digit : card) number = number * values + digit;
    return number;
  }
  void spell(int64_t number, std::span<Digit> card) const;
  // A uniformly random card.
  Card draw(Random& random) const;

  bool operator==(const Deck&) const = default;
};

// Reads `set`, `evenquads`, `quarto`, K^D, or one of the decks of shapes.cpp.
Deck parse_deck(std::string_view text);
// The same, for a command that has a meaning only on K^D.
Deck parse_plain_deck(std::string_view text);
// Throws InputError unless it is K^D. `what` is a command or an option.
void require_plain(Deck deck, std::string_view what);
// Throws InputError if the deck's cards cannot be written as digits.
void require_written_cards(Deck deck);

constexpr char digit_char(int digit) { return "0123456789abcdefghijklmnopqrstuvwxyz"[digit]; }
constexpr std::optional<Digit> char_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  if (c >= 'a' && c <= 'z') return c - 'a' + 10;
  if (c >= 'A' && c <= 'Z') return c - 'A' + 10;
  return std::nullopt;
}

std::string format_card(const Card& card);
// Digit strings with spaces between.
std::string format_hand(const Hand& hand);
// Plain digit strings only; users' files go through the reader of hands.
Card parse_card(Deck deck, std::string_view text);
Hand parse_hand(Deck deck, std::string_view text);
// The position of the first card that repeats an earlier one.
std::optional<size_t> repeated_card(const Hand& cards);
int distance(const Card& a, const Card& b);

}  // namespace isodeck
