// The input as a pattern, as a file of matches, as a condition of --where and as --meet.
#include "command/meet_argument.hpp"
#include "command/pattern_argument.hpp"
#include "harness.hpp"

namespace isodeck::fuzz {
namespace {

void try_pattern(Deck deck, const std::string& text) {
  static const Arguments kDefaultGroup({}, {});
  if_accepted([&] { return read_pattern(kDefaultGroup, deck, {text}); },
              [&](const Pattern& pattern) {
                require(pattern.sizes().front() > 1, "a match has cards");
                require(
                    read_pattern(kDefaultGroup, deck, pattern.texts()).texts() == pattern.texts(),
                    "a pattern reads back");
              });
}

search::Condition read_condition(Deck deck, const std::string& text) {
  return where_argument(Arguments({where_option("hands")}, {{"where", {text}}}), deck).at(0);
}

void try_condition(Deck deck, const std::string& text) {
  if_accepted([&] { return condition_text(read_condition(deck, text)); },
              [&](const std::string& written) {
                require(condition_text(read_condition(deck, written)) == written,
                        "a condition reads back");
              });
}

std::vector<std::string> read_meet(Deck deck, const std::vector<std::string>& texts) {
  return meet_argument(Arguments({meet_option()}, {{"meet", texts}}), deck).at(0).texts();
}

void try_meet(Deck deck, const std::string& text) {
  if_accepted([&] { return read_meet(deck, {text}); },
              [&](const std::vector<std::string>& written) {
                require(read_meet(deck, written) == written, "a bound on blocks reads back");
              });
}

}  // namespace

void try_input(const std::string& input) {
  const std::string file = "file:" + as_file(input);
  for (const char* name :
       {"3^4", "4^3", "2^6", "40^2", "2^2x3", "weight:5,2", "ag:2,4", "pg:2,3", "points:7"}) {
    const Deck deck = parse_deck(name);
    try_pattern(deck, file);
    try_meet(deck, file + ">=1");
    // It could name any file of this machine.
    if (input.find('/') != input.npos) continue;
    try_pattern(deck, input);
    try_condition(deck, input);
    // To list the matches of a pattern in a larger deck takes many seconds.
    if (deck.size() < 100) try_meet(deck, input);
  }
}

}  // namespace isodeck::fuzz
