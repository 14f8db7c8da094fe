// Arguments whose value is a HAND, and the options that say how to read it.
#pragma once

#include "command/arguments.hpp"
#include "core/control.hpp"
#include "io/cards/reader.hpp"

namespace isodeck {

// A required positional HAND. Clear `positional` or `required` for one such as --start.
Option hand_option(std::string name = "hand", std::string help = "the hand");

// Appends --as and the other options of the reader, and --deck unless `options` has one.
std::vector<Option> with_reader_options(std::vector<Option> options);

// A --deck with a default counts only if the user gave it.
ReadOptions reader_arguments(const Arguments& arguments);

// Reads the hand, and passes the reader's notes on to the user. `deck` overrides --deck, for a
// command that has settled its deck already.
ReadHand hand_argument(const Arguments& arguments, const std::string& name, const Control& control,
                       std::optional<Deck> deck = std::nullopt);

ReadHand read_noted_hand(const std::string& argument, const ReadOptions& options,
                         const Control& control);
// Takes cards that are written just as isodeck writes them with no guess at their layout, as a
// stored run needs. The options must have a deck.
ReadHand read_hand_of_deck(const std::string& argument, const ReadOptions& options);
// Does the reading. A command may take several hands, so an error says which `owner` has this one,
// such as "--avoid".
Hand naming_owner(std::string_view owner, const std::function<Hand()>& read);
void pass_on_notes(const ReadHand& hand, const Control& control);

}  // namespace isodeck
