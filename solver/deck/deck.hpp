// Decks, cards and hands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/integer.hpp"

namespace isodeck {

inline constexpr int kMaxValues = 65536;
inline constexpr int kMaxAttributes = 10000;
// Digits are written 0 to 9, then a to z.
inline constexpr int kMaxWrittenValues = 36;

using Card = std::vector<Digit>;
using Hand = std::vector<Card>;

// The deck K^D: one card for each string of D digits below K.
struct Deck {
  int values = 3;
  int attributes = 4;

  mpz_class size() const { return power(values, attributes); }
  std::string name() const;
  bool operator==(const Deck&) const = default;
};

// Reads `set`, `evenquads`, `quarto` or K^D.
Deck parse_deck(std::string_view text);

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
