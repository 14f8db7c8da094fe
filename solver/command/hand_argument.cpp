#include "command/hand_argument.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "command/options.hpp"

namespace isodeck {
namespace {

constexpr std::array<std::array<const char*, 2>, 8> kReaderFlags{
    {{"one-based", "digits, numbers of cards, points or symbols in the input run from 1"},
     {"zero-based", "they run from 0"},
     {"header", "the input's first row holds labels"},
     {"no-header", "it holds cards"},
     {"columns", "the input is a matrix with a card in each column"},
     {"span", "the hand is the linear code that the rows generate"},
     {"paragraphs", "blank lines part the hands of a list"},
     {"lines", "each line of a list is a hand, whatever else it could be"}}};

// The enum's first value if neither flag is given, and else its second or third.
template <class Choice>
Choice one_of_flags(const Arguments& arguments, const char* first, const char* second) {
  if (arguments.flag(first) && arguments.flag(second))
    throw InputError("--{} and --{} contradict each other: give only one", first, second);
  return static_cast<Choice>(arguments.flag(first) ? 1 : arguments.flag(second) ? 2 : 0);
}

// A deck's own groups renumber points and symbols in every way, so their numbers matter only with
// an option that names particular ones.
bool depends_on_labels(const Arguments& arguments) {
  return std::ranges::any_of(arguments.values(), [](const auto& given) {
    const auto& [name, texts] = given;
    const auto lists_hands = [](const std::string& text) { return text.starts_with("file:"); };
    return name == "generators" || name == "within" || name == "symmetry" || name == "map" ||
           std::ranges::any_of(texts, lists_hands);
  });
}

}  // namespace

Option hand_option(std::string name, std::string help) {
  return {.name = std::move(name),
          .help = std::move(help) + ": a file, - for standard input, or the cards in one argument",
          .value_name = "HAND",
          .positional = true,
          .required = true,
          .is_input_file = true};
}

std::vector<Option> with_reader_options(std::vector<Option> options) {
  if (!has_option(options, "deck")) {
    options.push_back(deck_option(""));
    options.back().help += "; by default K is 3 and D is the length of the cards";
  }
  options.push_back(
      {.name = "as",
       .help = "how hands are written: cards as digits, or as their numbers in lexicographic "
               "order; blocks of points on weight:V,W; graphs on weight:V,2; a grid on K^3",
       .choices = readable_forms()});
  for (const auto& [name, help] : kReaderFlags) options.push_back(flag_option(name, help));
  options.push_back({.name = "take",
                     .help = "the column, or the member of JSON, that holds the cards",
                     .value_name = "NAME"});
  return options;
}

ReadOptions reader_arguments(const Arguments& arguments) {
  ReadOptions options{.form = form_named(arguments.text("as")),
                      .origin = one_of_flags<Origin>(arguments, "zero-based", "one-based"),
                      .first_row = one_of_flags<FirstRow>(arguments, "header", "no-header"),
                      .parting = one_of_flags<Parting>(arguments, "lines", "paragraphs"),
                      .take = arguments.text("take"),
                      .columns = arguments.flag("columns"),
                      .span = arguments.flag("span"),
                      .labels_matter = depends_on_labels(arguments)};
  if (arguments.given("deck")) options.deck = deck_argument(arguments);
  return options;
}

ReadHand hand_argument(const Arguments& arguments, const std::string& name, const Control& control,
                       std::optional<Deck> deck) {
  ReadOptions options = reader_arguments(arguments);
  if (deck) options.deck = deck;
  return read_noted_hand(arguments.text(name), options, control);
}

ReadHand read_noted_hand(const std::string& argument, const ReadOptions& options,
                         const Control& control) {
  ReadHand hand = read_hand(argument, options);
  pass_on_notes(hand, control);
  return hand;
}

ReadHand read_hand_of_deck(const std::string& argument, const ReadOptions& options) {
  std::error_code ignored;
  const bool may_be_plain =
      options.form <= HandForm::kDigits && options.origin == Origin::kUnsaid &&
      options.first_row != FirstRow::kLabels && !options.columns && !options.span &&
      argument.find(',') == argument.npos && !std::filesystem::exists(argument, ignored);
  if (!may_be_plain) return read_hand(argument, options);
  try {
    return {.deck = *options.deck, .cards = parse_hand(*options.deck, argument)};
  } catch (const InputError&) {
    return read_hand(argument, options);
  }
}

Hand naming_owner(std::string_view owner, const std::function<Hand()>& read) try {
  return read();
} catch (const InputError& error) {
  throw InputError("in the hand of {}: {}", owner, error.what());
}

void pass_on_notes(const ReadHand& hand, const Control& control) {
  for (const std::string& note : hand.notes) {
    control.note(hand.source.empty() ? note : hand.source + ": " + note);
  }
}

}  // namespace isodeck
