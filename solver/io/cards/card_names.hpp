// Cards in words, for the three decks that have them: SET, EvenQuads and Quarto.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "deck/deck.hpp"

namespace isodeck {

inline constexpr Deck kSetDeck{3, 4};
inline constexpr Deck kEvenQuadsDeck{4, 3};
inline constexpr Deck kQuartoDeck{2, 4};

std::span<const Deck> named_decks();
bool has_names(Deck deck);

// "2 striped red ovals". Throws InputError if the deck has no names.
std::string card_in_words(Deck deck, const Card& card);
// Turns a cell of digit strings into words, for --names.
std::string hand_in_words(Deck deck, std::string_view digits);

// What a word says about a card.
struct Trait {
  int attribute = 0;
  Digit value = 0;
};

// These take words in lower case, and know plurals and synonyms.
std::optional<Trait> trait_of_word(Deck deck, std::string_view word);
// The positions of the names that are a named deck's attributes, in the deck's order; or none.
std::vector<size_t> attribute_columns(const std::vector<std::string>& names);

// "shading (empty, striped, filled)"
std::string describe_attribute(Deck deck, int attribute);

}  // namespace isodeck
