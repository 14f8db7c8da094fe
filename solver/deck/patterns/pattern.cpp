#include "deck/patterns/pattern.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace isodeck {

Pattern::Pattern(std::vector<RulePtr> rules) : rules_(std::move(rules)) {
  for (const RulePtr& rule : rules_) {
    if (rule->size() < 2) throw InputError("the pattern {} needs 2 or more cards", rule->name());
  }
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
  std::vector<int> sizes;
  for (const RulePtr& rule : rules_) sizes.push_back(rule->size());
  std::ranges::sort(sizes);
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

Pattern Pattern::of_size(int size) const {
  Pattern part = *this;
  std::erase_if(part.rules_, [&](const RulePtr& rule) { return rule->size() != size; });
  return part;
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

Pattern parse_pattern(Deck deck, const std::vector<std::string>& texts,
                      const HandParser& read_hand) {
  std::vector<RulePtr> rules;
  for (const std::string& text : texts) rules.push_back(parse_rule(deck, text, read_hand));
  return Pattern(std::move(rules));
}

}  // namespace isodeck
