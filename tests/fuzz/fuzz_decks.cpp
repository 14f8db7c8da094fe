#include "deck/deck.hpp"
#include "harness.hpp"
#include "subjects/quarto/rules/game.hpp"

void isodeck::fuzz::try_input(const std::string& input) {
  if_accepted([&] { return parse_deck(input); },
              [](Deck deck) { require(parse_deck(deck.name()) == deck, "a deck reads back"); });
  if_accepted([&] { return quarto::parse_board(input); },
              [](quarto::Board board) {
                require(quarto::parse_board(board.name()).cells() == board.cells(),
                        "a board reads back");
              });
}
