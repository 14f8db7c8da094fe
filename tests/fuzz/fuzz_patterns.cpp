#include "deck/patterns/pattern.hpp"
#include "harness.hpp"

void isodeck::fuzz::try_input(const std::string& input) {
  for (const Deck deck : {Deck{3, 4}, Deck{4, 3}, Deck{2, 6}, Deck{40, 2}}) {
    if_accepted([&] { return parse_rule(deck, input); },
                [&](const RulePtr& rule) {
                  require(rule->size() > 0, "a match has cards");
                  require(parse_rule(deck, rule->name())->name() == rule->name(),
                          "a pattern reads back");
                });
  }
}
