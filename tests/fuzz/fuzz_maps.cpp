#include "harness.hpp"
#include "symmetry/map.hpp"

void isodeck::fuzz::try_input(const std::string& input) {
  for (const Deck deck : {Deck{3, 4}, Deck{4, 2}, Deck{6, 2}, Deck{11, 1}}) {
    if_accepted([&] { return parse_map(input, deck); },
                [&](const Map& map) {
                  require(parse_map(format_map(map), deck) == map, "a map reads back");
                  require(compose(inverse(map), map) == map.identity(), "a map is a bijection");
                });
  }
}
