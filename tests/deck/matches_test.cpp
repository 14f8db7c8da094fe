#include "deck/patterns/matches.hpp"

#include "support/catch.hpp"
#include "support/hands.hpp"

namespace isodeck {
namespace {

TEST_CASE("the quick searches for matches agree with trying every subset") {
  struct Search {
    Deck deck;
    size_t cards;
    std::vector<std::string> patterns;
  };
  const std::vector<Search> searches{
      {{3, 4}, 81, {"set"}},         {{3, 7}, 120, {"set"}},
      {{4, 3}, 40, {"set"}},         {{5, 2}, 22, {"set"}},
      {{4, 3}, 30, {"quad"}},        {{8, 3}, 40, {"quad"}},
      {{3, 4}, 50, {"stun", "set"}}, {{3, 4}, 45, {"soot"}},
      {{2, 24}, 40, {"6;6,6,6"}},    {{4, 3}, 20, {"set", "quad", "closer:2"}}};
  Random random(1);
  for (const auto& [deck, cards, patterns] : searches) {
    INFO(deck.name() << " " << patterns[0]);
    const Pattern pattern = parse_pattern(deck, patterns);
    const Hand hand = testing::random_hand(deck, cards, random);
    std::vector<int> found;
    const auto keep = [&](std::span<const int> match) {
      found.insert(found.end(), match.begin(), match.end());
      return true;
    };
    CHECK(for_each_match_plain(pattern, hand, keep));
    const std::vector<int> plain = std::move(found);
    found = {};
    CHECK(for_each_match(pattern, hand, keep));
    CHECK((found == plain && !plain.empty()));
    CHECK(!for_each_match(pattern, hand, [](std::span<const int>) { return false; }));
  }
}

}  // namespace
}  // namespace isodeck
