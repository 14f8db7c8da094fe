// --group, --generators and --on.
#pragma once

#include "command/arguments.hpp"
#include "symmetry/action.hpp"

namespace isodeck {

// Adds those three options, after any --deck. With `default_help`, the command picks its own
// default, as that text says.
std::vector<Option> with_group_options(std::vector<Option> options,
                                       const std::string& default_help = "");

// Lets --group be `auto` too, in a command that states a problem.
std::vector<Option> with_automatic_group(std::vector<Option> options);
bool wants_automatic_group(const Arguments& arguments);

// Whether the user gave --generators, or a --group other than `auto`.
bool names_group(const Arguments& arguments);
// The group that they name, or else the deck's default. Throws InputError if the deck has none.
ActionPtr group_argument(const Arguments& arguments, Deck deck);
// The same, but by default the quickest group for the pattern.
ActionPtr group_argument(const Arguments& arguments, Deck deck, const Pattern& pattern);

// One MAP of the arguments, read as --on says.
Map map_argument(const Arguments& arguments, const std::string& text, Deck deck);

// A stored problem has its permutations on the cards. This adds the option that says so.
Arguments::Values acting_on_cards(Arguments::Values stored);
// The option and the value that give this group again, with no need of a file.
std::pair<std::string, std::string> group_setting(const Action& action);
// The group that such an option and value give.
ActionPtr action_from_setting(Deck deck, const std::string& option, const std::string& value,
                              const Control* control = nullptr);

}  // namespace isodeck
