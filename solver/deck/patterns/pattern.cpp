#include "deck/patterns/pattern.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "deck/patterns/rules.hpp"

namespace isodeck {
namespace {

std::optional<TripleSymbol> to_symbol(std::string_view text) {
  const auto halves = split(text, ';');
  auto fields = split(halves.back(), ',');
  if (halves.size() != 2 || fields.size() != 3) return std::nullopt;
  fields.insert(fields.begin(), halves.front());
  TripleSymbol symbol{};
  for (size_t i = 0; i < symbol.size(); ++i) {
    const auto value = to_integer(trim(fields[i]));
    if (!value || *value < 0 || *value > kMaxAttributes) return std::nullopt;
    symbol[i] = static_cast<int>(*value);
  }
  return symbol;
}

}  // namespace

Pattern::Pattern(std::vector<RulePtr> rules) : rules_(std::move(rules)) {
  // One order and no repeats, so that equal unions have equal names.
  std::sort(rules_.begin(), rules_.end(),
            [](const RulePtr& a, const RulePtr& b) { return a->name() < b->name(); });
  const auto same = [](const RulePtr& a, const RulePtr& b) { return a->name() == b->name(); };
  rules_.erase(std::unique(rules_.begin(), rules_.end(), same), rules_.end());
}

std::vector<std::string> Pattern::names() const {
  std::vector<std::string> names;
  for (const RulePtr& rule : rules_) names.push_back(rule->name());
  return names;
}

std::string Pattern::name() const { return join(names(), " or "); }

std::vector<int> Pattern::sizes() const {
  std::set<int> sizes;
  for (const RulePtr& rule : rules_) sizes.insert(rule->size());
  return {sizes.begin(), sizes.end()};
}

bool Pattern::matches(CardRefs cards) const {
  return std::any_of(rules_.begin(), rules_.end(), [&](const RulePtr& rule) {
    return rule->size() == cards.size() && rule->matches(cards);
  });
}

bool Pattern::matches(const Hand& hand) const {
  std::vector<const Card*> cards;
  for (const Card& card : hand) cards.push_back(&card);
  return matches(cards);
}

bool Pattern::is_wreath_invariant() const {
  return std::ranges::all_of(rules_, &Rule::is_wreath_invariant);
}

bool Pattern::is_affine_invariant() const {
  return std::ranges::all_of(rules_, &Rule::is_affine_invariant);
}

RulePtr parse_rule(Deck deck, std::string_view text, const HandParser& read_hand) {
  text = trim(text);
  const std::string name = lower_case(text);
  if (name == "set") return set_rule(deck);
  if (name == "stun") return stun_rule();
  if (name == "soot") return symbol_rule(deck, {0, 0, 1, 2}, name);
  if (name == "quad") return quad_rule(deck);
  if (name.starts_with("like:")) return like_rule(read_hand(deck, text.substr(5)));
  if (name.starts_with("closer:")) {
    if (const auto least = to_integer(text.substr(7))) return closer_rule(deck, *least);
  }
  if (const auto symbol = to_symbol(name))
    return symbol_rule(deck, *symbol, format_symbol(*symbol));
  throw InputError(
      "the pattern {} is not allowed: use set, stun, soot, quad, a symbol such as '0;0,1,2', "
      "closer:R or like:HAND",
      in_quotes(text));
}

Pattern parse_pattern(Deck deck, const std::vector<std::string>& texts,
                      const HandParser& read_hand) {
  std::vector<RulePtr> rules;
  for (const std::string& text : texts) rules.push_back(parse_rule(deck, text, read_hand));
  return Pattern(std::move(rules));
}

}  // namespace isodeck
