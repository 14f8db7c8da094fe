#include "command/pattern_argument.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "command/group_argument.hpp"
#include "command/hand_argument.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "deck/patterns/pattern_list.hpp"
#include "symmetry/general/orbit_motif.hpp"

namespace isodeck {
namespace {

// In the order of search::Comparison.
constexpr std::array<std::string_view, 5> kComparisonSigns{"<", "<=", "=", ">=", ">"};

// The hands of a pattern are in digits, or else in the form of the field that --as names. No text
// is both, since a block is shorter than a card, and a matrix is all of a hand.
template <class Read>
auto in_digits_or_form(const Arguments& arguments, Deck deck, const Read& read) {
  ReadOptions options{.deck = deck, .parting = Parting::kLines};
  if (!deck.has_attributes() && arguments.given("zero-based"))
    options.origin = reader_arguments(arguments).origin;
  try {
    return read(options);
  } catch (const InputError&) {
    if (!arguments.given("as") || form_named(arguments.text("as")) < HandForm::kBlocks) throw;
  }
  const ReadOptions given = reader_arguments(arguments);
  std::tie(options.form, options.origin, options.labels_matter) =
      std::tie(given.form, given.origin, given.labels_matter);
  return read(options);
}

std::vector<Hand> read_match_list(std::string_view path, size_t fewest_cards,
                                  const ReadOptions& options) {
  constexpr size_t kMostListedCards = 2'000'000;
  // A name with a slash in it is always a file.
  HandList list((path.find('/') == path.npos && path != "-" ? "./" : "") + std::string(path),
                options);
  std::vector<Hand> hands;
  size_t cards = 0;
  for (HandText text; list.next(text);) {
    for (ReadHand& hand : list.parse(text)) {
      cards += hand.cards.size();
      if (cards > kMostListedCards)
        refuse_input(hand.source, text.line, "at most {} cards in all are allowed",
                     kMostListedCards);
      if (hand.cards.empty() && fewest_cards == 1)
        refuse_input(hand.source, text.line, "a block needs a card");
      if (hand.cards.size() < fewest_cards)
        refuse_input(hand.source, text.line,
                     "a match needs 2 or more cards; --within leaves single cards out");
      hands.push_back(std::move(hand.cards));
    }
  }
  if (list.incomplete())
    throw InputError("{} says that it is incomplete, so it cannot be a pattern", path);
  return hands;
}

ComparisonText split_condition(std::string_view text) {
  if (std::optional<ComparisonText> parts = split_comparison(text)) return *std::move(parts);
  throw InputError(
      "--where {} is not allowed: use a pattern, distance, radius, rank or stabiliser, one of < "
      "<= = >= >, and a whole number, such as 'set>=12'",
      in_quotes(text));
}

}  // namespace

// The sign is the last one, since an equation has one of its own.
std::optional<ComparisonText> split_comparison(std::string_view text) {
  const size_t end = text.find_last_of("<=>") + 1;
  const size_t start = end == 0 ? 0 : text.find_last_not_of("<=>", end - 1) + 1;
  const std::string_view sign = text.substr(start, end - start);
  const auto* const found = std::ranges::find(kComparisonSigns, sign == "==" ? "=" : sign);
  const std::string bound(trim(text.substr(end)));
  if (found == kComparisonSigns.end() || bound.empty() ||
      bound.find_first_not_of("0123456789") != std::string::npos)
    return std::nullopt;
  return ComparisonText{std::string(trim(text.substr(0, start))),
                        static_cast<search::Comparison>(found - kComparisonSigns.begin()),
                        mpz_class(bound, 10)};
}

Option pattern_option(std::string name, const std::string& help) {
  return {.name = std::move(name),
          .help = fmt::format("{}: {}; repeat for a union", help, describe_patterns()),
          .value_name = "PATTERN",
          .repeatable = true};
}

Option usual_pattern_option(std::string name, const std::string& help) {
  Option option = pattern_option(std::move(name), help);
  option.help += " (default set, or collinear on ag:D,Q and pg:D,Q)";
  option.implied = [](const Arguments& arguments) {
    return usual_pattern(arguments.given("deck") ? parse_deck(arguments.text("deck")) : Deck{});
  };
  return option;
}

PatternSources pattern_sources(const Arguments& arguments, Deck deck, size_t fewest_cards) {
  return {.read_hand =
              [&](Deck of, std::string_view hand) {
                return in_digits_or_form(arguments, of, [&](const ReadOptions& options) {
                  return read_hand_of_deck(std::string(hand), options).cards;
                });
              },
          .read_list =
              [&arguments, fewest_cards](Deck of, std::string_view path) {
                return in_digits_or_form(arguments, of,
                                         std::bind_front(read_match_list, path, fewest_cards));
              },
          .orbit_motif =
              [&arguments, deck](const Hand& hand) {
                if (wants_automatic_group(arguments) && deck.kind() == DeckKind::kPoints) {
                  throw InputError(
                      "orbit:HAND needs a group before --group auto can find one, and the deck {} "
                      "has none of its own: give --generators, or list the matches with file:PATH",
                      deck.name());
                }
                return orbit_motif(group_argument(arguments, deck), hand, {arguments.control});
              }};
}

Pattern read_pattern(const Arguments& arguments, Deck deck, const std::vector<std::string>& texts,
                     std::string_view owner) {
  PatternSources sources = pattern_sources(arguments, deck, 2);
  sources.read_hand = [owner, read = sources.read_hand](Deck of, std::string_view hand) {
    return naming_owner(owner, [&] { return read(of, hand); });
  };
  return parse_pattern(deck, texts, sources);
}

Pattern pattern_argument(const Arguments& arguments, const std::string& name, Deck deck) {
  return read_pattern(arguments, deck, arguments.texts(name), "--" + name);
}

// The deck may have come from the input, and so be unknown to the option's default.
Pattern usual_pattern_argument(const Arguments& arguments, const std::string& name, Deck deck) {
  return arguments.given(name) ? pattern_argument(arguments, name, deck)
                               : parse_pattern(deck, {usual_pattern(deck)});
}

search::Measure read_measure(const Arguments& arguments, Deck deck, const std::string& text,
                             std::string_view owner) {
  if (text == "stabiliser" || text == "stabilizer") return {};
  if (const Statistic* statistic = find_statistic(deck, text)) return {.statistic = statistic};
  try {
    return {read_pattern(arguments, deck, {text}, owner)};
  } catch (const InputError&) {
    std::vector<std::string> names{"stabiliser"};
    for (const Statistic& statistic : statistics()) names.emplace_back(statistic.name);
    const std::string nearest = did_you_mean(text, names);
    if (nearest.empty()) throw;
    throw InputError("{} {} is not allowed: use a pattern, or {}{}", owner, in_quotes(text),
                     join(names, ", "), nearest);
  }
}

std::string measure_text(const search::Measure& measure) {
  if (measure.is_stabiliser()) return "stabiliser";
  return measure.statistic != nullptr ? std::string(measure.statistic->name)
                                      : measure.pattern.texts().front();
}

Option where_option(const std::string& subject) {
  return {
      .name = "where",
      .help = fmt::format("keep the {} whose matches of a pattern, or `distance`, `radius`, `rank` "
                          "or `stabiliser`, compare so; repeat for several that must all hold",
                          subject),
      .value_name = "'set>=12'",
      .repeatable = true,
      .check = split_condition};
}

std::vector<search::Condition> where_argument(const Arguments& arguments, Deck deck) {
  std::map<std::string, search::Condition> sorted;
  for (const std::string& text : arguments.texts("where")) {
    const auto [subject, comparison, bound] = split_condition(text);
    const search::Condition condition{read_measure(arguments, deck, subject, "--where"), comparison,
                                      bound};
    sorted.emplace(condition_text(condition), condition);
  }
  std::vector<search::Condition> conditions;
  for (const auto& [text, condition] : sorted) conditions.push_back(condition);
  return conditions;
}

std::string condition_text(const search::Condition& condition) {
  return fmt::format("{}{}{}", measure_text(condition.measure),
                     kComparisonSigns[static_cast<int>(condition.comparison)],
                     condition.bound.get_str());
}

}  // namespace isodeck
