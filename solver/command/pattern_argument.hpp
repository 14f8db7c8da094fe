// Options whose value is a PATTERN.
#pragma once

#include "command/arguments.hpp"
#include "deck/patterns/pattern.hpp"

namespace isodeck {

// Repeating the option gives a union.
Option pattern_option(std::string name, const std::string& help, std::string fallback = "");

// As parse_pattern, where the HAND of like:HAND is any that a command takes.
Pattern read_pattern(Deck deck, const std::vector<std::string>& texts);

inline Pattern pattern_argument(const Arguments& arguments, const std::string& name, Deck deck) {
  return read_pattern(deck, arguments.texts(name));
}

}  // namespace isodeck
