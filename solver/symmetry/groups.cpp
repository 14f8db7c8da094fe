#include "symmetry/groups.hpp"

#include "core/text.hpp"
#include "symmetry/affine/affine_action.hpp"
#include "symmetry/general/generated_action.hpp"
#include "symmetry/wreath/wreath_action.hpp"

namespace isodeck {

std::vector<NamedGroup>& named_groups() {
  static std::vector<NamedGroup> groups{{"wreath", wreath_action}, {"affine", affine_action}};
  return groups;
}

ActionPtr make_action(Deck deck, std::string_view name) {
  std::vector<std::string> names;
  for (const NamedGroup& group : named_groups()) {
    if (group.name == name) return group.action(deck);
    names.push_back(group.name);
  }
  throw InputError("the group {} is not allowed: use {}", in_quotes(name), join(names, " or "));
}

ActionPtr wreath_action(Deck deck) { return std::make_shared<WreathAction>(deck); }
ActionPtr affine_action(Deck deck) { return std::make_shared<AffineAction>(deck); }

ActionPtr quickest_action(Deck deck, const Pattern& pattern) {
  return prime_deck(deck) && pattern.is_affine_invariant() ? affine_action(deck)
                                                           : wreath_action(deck);
}

ActionPtr action_of(const Map& map) {
  if (map.is_wreath()) return wreath_action(map.deck());
  if (map.is_affine()) return affine_action(map.deck());
  return generated_action(map.deck(), "cyclic", {map});
}

}  // namespace isodeck
