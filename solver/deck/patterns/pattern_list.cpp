#include "deck/patterns/pattern_list.hpp"

#include <bit>
#include <ranges>

#include "core/error.hpp"
#include "core/text.hpp"
#include "deck/patterns/rules.hpp"

namespace isodeck {
namespace {

RulePtr read_symbol(const RuleRequest& request) {
  const auto halves = split(request.argument, ';');
  auto fields = split(halves.back(), ',');
  if (halves.size() != 2 || fields.size() != 3) return nullptr;
  fields.insert(fields.begin(), halves.front());
  TripleSymbol symbol{};
  for (size_t i = 0; i < symbol.size(); ++i) {
    const auto value = to_integer(trim(fields[i]));
    if (!value || *value < 0 || *value > kMaxAttributes) return nullptr;
    symbol[i] = static_cast<int>(*value);
  }
  return symbol_rule(request.deck, symbol, format_symbol(symbol));
}

RulePtr read_closer(const RuleRequest& request) {
  const auto least = to_integer(request.argument);
  return least ? closer_rule(request.deck, *least) : nullptr;
}

std::vector<PatternKind>& pattern_kinds() {
  static std::vector<PatternKind> kinds{
      {.name = "set",
       .make = [](auto& request) { return set_rule(request.deck); },
       .has_column = [](Deck deck) { return deck.values >= 3; }},
      {.name = "stun",
       .make = [](auto&) { return stun_rule(); },
       .has_column = [](Deck) { return true; }},
      {.name = "soot",
       .make = [](auto& request) { return symbol_rule(request.deck, {0, 0, 1, 2}, "soot"); },
       .has_column =
           [](Deck deck) { return deck.values > 2 ? deck.attributes >= 3 : deck.attributes == 3; }},
      {.name = "quad",
       .make = [](auto& request) { return quad_rule(request.deck); },
       .has_column = [](Deck deck) { return std::has_single_bit<unsigned>(deck.values); },
       .usual_deck = parse_deck("evenquads")},
      {.name = "a symbol", .make = read_symbol, .example = "0;0,1,2"},
      {.name = "closer", .argument = "R", .make = read_closer},
      {.name = "like", .argument = "HAND", .make = [](auto& request) {
         return like_rule(request.read_hand(request.deck, request.argument));
       }}};
  return kinds;
}

// Nothing if the text does not name this kind.
std::optional<std::string_view> argument_for(const PatternKind& kind, std::string_view text) {
  if (!kind.example.empty()) return text;
  const bool is_bare = kind.argument.empty();
  const std::string start = lower_case(kind.name) + (is_bare ? "" : ":");
  if (lower_case(is_bare ? text : text.substr(0, start.size())) != start) return std::nullopt;
  return text.substr(start.size());
}

}  // namespace

bool register_pattern(PatternKind kind) {
  pattern_kinds().push_back(std::move(kind));
  return true;
}

std::string describe_patterns(bool with_examples) {
  std::string text;
  for (const PatternKind& kind : pattern_kinds()) {
    if (!text.empty()) text += &kind == &pattern_kinds().back() ? " or " : ", ";
    text += kind.argument.empty() ? kind.name : kind.name + ":" + kind.argument;
    if (with_examples && !kind.example.empty()) text += " such as " + in_quotes(kind.example);
  }
  return text;
}

std::vector<Pattern> patterns_with_columns(Deck deck) {
  std::vector<Pattern> patterns;
  for (const PatternKind& kind : pattern_kinds()) {
    if (kind.has_column && kind.has_column(deck))
      patterns.push_back(parse_pattern(deck, {kind.name}));
  }
  return patterns;
}

Deck usual_deck(const std::vector<std::string>& texts) {
  for (const PatternKind& kind : pattern_kinds()) {
    for (const std::string& text : texts) {
      if (kind.usual_deck && argument_for(kind, trim(text))) return *kind.usual_deck;
    }
  }
  return {};
}

size_t length_before_hand(std::string_view text) {
  for (const PatternKind& kind : pattern_kinds()) {
    if (kind.argument == "HAND" && argument_for(kind, text)) return kind.name.size() + 1;
  }
  return 0;
}

RulePtr parse_rule(Deck deck, std::string_view text, const HandParser& read_hand) {
  text = trim(text);
  // The newest come first, so that a new name may look like a symbol.
  for (const PatternKind& kind : std::views::reverse(pattern_kinds())) {
    const auto argument = argument_for(kind, text);
    if (RulePtr rule = argument ? kind.make({deck, *argument, read_hand}) : nullptr) return rule;
  }
  throw InputError("the pattern {} is not allowed: use {}", in_quotes(text),
                   describe_patterns(true));
}

}  // namespace isodeck
