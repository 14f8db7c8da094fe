// The decks. A card is a string of digits, and the cards are numbered from 0 in lexicographic
// order.
#pragma once

#include <algorithm>
#include <map>

#include "text.hpp"

namespace checker {

// Digit by digit, modulo the prime.
inline int add_digits(int prime, int a, int b) {
  return a + b == 0 ? 0 : (a + b) % prime + prime * add_digits(prime, a / prime, b / prime);
}

inline int least_factor(int number) {
  int factor = 2;
  while (factor < number && number % factor != 0) ++factor;
  return factor;
}

// GF(p^e). The base-p digits of an element are its coefficients over the Conway polynomial.
struct Field {
  explicit Field(int of_size) : size(within(of_size, 2, 64)), prime(least_factor(size)) {
    const std::map<int, int> x_to_the_e{{4, 3},  {8, 3},  {9, 4},   {16, 3}, {25, 8},
                                        {27, 5}, {32, 5}, {49, 11}, {64, 27}};
    expect(size == prime || x_to_the_e.contains(size), "a field's size must be a prime power");
    const auto times_x = [&](int a) {
      int sum = a * prime % size;
      for (int i = 0; i < a * prime / size; ++i) sum = add(sum, x_to_the_e.at(size));
      return sum;
    };
    for (int a = 0; a < size; ++a) {
      Numbers& row = times.emplace_back(size);
      for (int b = 1; b < size; ++b)
        row[b] = b % prime != 0 ? add(row[b - 1], a) : times_x(row[b / prime]);
    }
  }
  int add(int a, int b) const { return add_digits(prime, a, b); }

  int size;
  int prime;
  std::vector<Numbers> times;
};

struct Deck {
  enum Kind { kStrings, kWeight, kAffine, kProjective, kPoints };

  Deck(std::string_view name, int most_cards) {
    Text text{name};
    kind = text.skip("weight:")   ? kWeight
           : text.skip("ag:")     ? kAffine
           : text.skip("pg:")     ? kProjective
           : text.skip("points:") ? kPoints
                                  : kStrings;
    const int first = text.number(1, most_cards);
    if (kind == kPoints) {
      radices = {first};
    } else if (kind == kStrings) {
      for (int radix = first;; radix = text.number(1, most_cards)) {
        radices.insert(radices.end(), text.skip("^") ? text.number(1, 64) : 1, radix);
        if (radices.size() > 64 || !text.skip("x")) break;
      }
    } else {
      expect(text.skip(","), "the deck needs two numbers");
      weight = text.number(0, 64);
      radices.assign(first + (kind == kProjective ? 1 : 0),
                     kind == kWeight ? 2 : Field(weight).size);
    }
    expect(text.rest.empty() && radices.size() <= 64, "the deck is unknown, or past 64 digits");
    list_cards({}, most_cards);
    expect(!cards.empty(), "the deck has no card");
    for (int card = 0; card < size(); ++card) numbers[cards[card]] = card;
    if (kind != kProjective) return;
    const Field scalars = field();
    for (int card = 0; card < size(); ++card) {
      for (int factor = 2; factor < scalars.size; ++factor)
        numbers[combination(scalars, factor, card, 0, card)] = card;
    }
  }

  int size() const { return static_cast<int>(cards.size()); }
  int length() const { return static_cast<int>(radices.size()); }
  // Whether it is K^D or ag:D,K.
  bool is_full() const {
    return (kind == kStrings || kind == kAffine) &&
           std::ranges::count(radices, radices[0]) == length();
  }
  Field field() const {
    const bool is_prime = is_full() && least_factor(radices[0]) == radices[0];
    expect(kind == kAffine || kind == kProjective || is_prime, "the deck is no geometry");
    return Field(radices[0]);
  }
  // The digits of s a + t b.
  Numbers combination(const Field& over, int s, int a, int t, int b) const {
    Numbers sum(length());
    for (int i = 0; i < length(); ++i)
      sum[i] = over.add(over.times[s][cards[a][i]], over.times[t][cards[b][i]]);
    return sum;
  }

  Kind kind;
  Numbers radices;
  int weight = 0;
  std::vector<Numbers> cards;
  std::map<Numbers, int> numbers;  // of every spelling of a card

 private:
  void list_cards(Numbers digits, int most_cards) {
    const auto ones = std::ranges::count(digits, 1);
    const auto left = length() - std::ssize(digits);
    const auto lead = std::ranges::find_if(digits, [](int digit) { return digit != 0; });
    if (kind == kWeight && (ones > weight || ones + left < weight)) return;
    if (kind == kProjective && (lead == digits.end() ? left == 0 : *lead != 1)) return;
    if (left == 0) {
      expect(size() < most_cards, "this checker takes at most 4096 cards");
      return cards.push_back(digits);
    }
    for (digits.push_back(0); digits.back() < radices[digits.size() - 1]; ++digits.back())
      list_cards(digits, most_cards);
  }
};

}  // namespace checker
