// Options whose value is a PATTERN, or a condition on a pattern or a statistic.
#pragma once

#include "command/arguments.hpp"
#include "search/problem/measure.hpp"

namespace isodeck {

// Repeating the option gives a union.
Option pattern_option(std::string name, const std::string& help);
// The same, with the deck's usual pattern as its default.
Option usual_pattern_option(std::string name, const std::string& help);

// A HAND is any that a command takes, and the group is that of the arguments, which must outlive
// the result. The hands of a file need so many cards each.
PatternSources pattern_sources(const Arguments& arguments, Deck deck, size_t fewest_cards);
// An error in a HAND names the `owner` of the texts, such as "--avoid".
Pattern read_pattern(const Arguments& arguments, Deck deck, const std::vector<std::string>& texts,
                     std::string_view owner = "the pattern");
Pattern pattern_argument(const Arguments& arguments, const std::string& name, Deck deck);
Pattern usual_pattern_argument(const Arguments& arguments, const std::string& name, Deck deck);

// `stabiliser`, a statistic or a pattern.
search::Measure read_measure(const Arguments& arguments, Deck deck, const std::string& text,
                             std::string_view owner);
// What reads back as a measure that is no union.
std::string measure_text(const search::Measure& measure);

// An infinite value is an empty cell.
inline std::string statistic_cell(uint64_t value) {
  return value == Statistic::kInfinite ? "" : std::to_string(value);
}

// The parts of set>=12.
struct ComparisonText {
  std::string subject;
  search::Comparison comparison;
  mpz_class bound;
};
std::optional<ComparisonText> split_comparison(std::string_view text);

// --where. `subject` is what it keeps.
Option where_option(const std::string& subject);
// Sorted, since a stored tally refers to each by its position.
std::vector<search::Condition> where_argument(const Arguments& arguments, Deck deck);
std::string condition_text(const search::Condition& condition);

}  // namespace isodeck
