#include "command/limit_arguments.hpp"

#include <algorithm>

#include "command/group_argument.hpp"
#include "command/hand_argument.hpp"
#include "core/text.hpp"

namespace isodeck {
namespace {

Option limiting_hand_option(std::string name, std::string help) {
  Option option = hand_option(std::move(name), std::move(help));
  option.positional = option.required = false;
  return option;
}

std::string sorted_hand_text(Hand hand) {
  std::ranges::sort(hand);
  return hand.empty() ? "[]" : format_hand(hand);
}

}  // namespace

Option within_option() { return limiting_hand_option("within", "only the cards of this hand"); }

std::vector<Option> with_limit_options(std::vector<Option> options) {
  options.push_back(limiting_hand_option("containing", "only hands that hold this one"));
  options.push_back(within_option());
  return has_option(options, "as") ? options : with_reader_options(std::move(options));
}

Option symmetry_option(std::string help) {
  return {.name = "symmetry",
          .help = std::move(help) + "; repeat for a group",
          .value_name = "MAP",
          .repeatable = true};
}

search::Limits limit_arguments(const Arguments& arguments, Deck deck, const Control& control) {
  const auto read = [&](const std::string& name) {
    ReadOptions options = reader_arguments(arguments);
    options.deck = deck;
    return naming_owner("--" + name, [&] {
      const ReadHand hand = read_hand_of_deck(arguments.text(name), options);
      pass_on_notes(hand, control);
      return hand.cards;
    });
  };
  search::Limits limits;
  if (arguments.given("containing")) limits.containing = read("containing");
  if (arguments.given("within")) limits.within = read("within");
  if (!arguments.given("symmetry")) return limits;
  for (const std::string& text : arguments.texts("symmetry"))
    limits.symmetries.push_back(map_argument(arguments, text, deck));
  return limits;
}

Arguments::Values limit_values(const search::Limits& limits) {
  Arguments::Values values;
  if (!limits.containing.empty()) values["containing"] = {sorted_hand_text(limits.containing)};
  if (limits.within) values["within"] = {sorted_hand_text(*limits.within)};
  for (const Map& map : limits.symmetries) values["symmetry"].push_back(format_map(map));
  if (!limits.symmetries.empty()) std::ranges::sort(values["symmetry"]);
  return values;
}

std::string describe_limits(const search::Limits& limits) {
  const auto cards = [](const Hand& hand) { return counted(hand.size(), "given card"); };
  std::string text;
  if (!limits.containing.empty()) text += ", holding " + cards(limits.containing);
  if (limits.within) text += ", within " + cards(*limits.within);
  if (!limits.symmetries.empty()) text += ", with the given symmetry";
  return text;
}

}  // namespace isodeck
