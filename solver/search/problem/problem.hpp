// What the solver is asked: which classes of hands to find. Nothing here says how.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "deck/blocks/block_family.hpp"
#include "search/problem/measure.hpp"
#include "search/problem/restriction.hpp"

namespace isodeck::search {

inline constexpr int kMaxCards = 65536;
// The most cards in a hand, or in its complement where that is walked instead.
inline constexpr int kMaxDepth = 2048;

struct Complement;
class Constraint;
using ConstraintPtr = std::shared_ptr<const Constraint>;

// With a goal, only the best hands are wanted.
struct Goal {
  int sense = 0;    // 1 for the most, -1 for the fewest, and 0 for no goal
  Pattern pattern;  // whose matches count, in hands of one size; if it is empty, the cards count
  bool wants_ties = false;       // every class of the most cards, and not one hand alone
  std::optional<int64_t> known;  // the value of a hand that is known; worse ones are not sought

  bool is_set() const { return sense != 0; }
  bool counts_cards() const { return is_set() && pattern.empty(); }
  bool is_most_cards() const { return sense > 0 && pattern.empty(); }
  // The worst value that is still sought, once a hand has this one.
  int64_t sought_after(int64_t value) const { return wants_ties ? value : value + sense; }
};

struct Problem {
  ActionPtr action;
  int min_n = 0;
  std::optional<int> max_n;  // nothing: every size that occurs
  Pattern avoid;
  bool maximal = false;     // keeps only hands to which `avoid` and `meet` let no card be added
  std::vector<Measure> by;  // the classes are tallied by all these together
  std::vector<Condition> where;
  RestrictionPtr restriction;  // made for this action and `avoid`; may be null
  std::vector<Meet> meet;
  Goal goal;
  // The planner derives these from `where` and `meet`. They rule out no answer, so a method may
  // ignore them.
  std::vector<ConstraintPtr> constraints;
  // If this is set, the hands that were asked for are the complements of these.
  std::shared_ptr<const Complement> complement;

  Deck deck() const { return action->deck(); }
  bool is_symmetric() const { return restriction && restriction->is_symmetric(); }
  // Whether some sets of the tree's cards are not hands of the problem.
  bool is_constrained() const {
    return !avoid.empty() || !meet.empty() || is_symmetric() || !constraints.empty();
  }
  bool has_floors() const { return std::ranges::any_of(meet, &Meet::has_floor); }
  bool has_ceilings() const { return std::ranges::any_of(meet, &Meet::has_ceiling); }
  bool has_condition_on_stabiliser() const {
    return std::ranges::any_of(where, &Measure::is_stabiliser, &Condition::measure);
  }
  // How many cards every hand is given, and how many it may have at most.
  int given() const { return restriction ? static_cast<int>(restriction->given.size()) : 0; }
  int most_cards() const;
  Packing packing() const { return {by, deck(), most_cards()}; }

  // The group that the classes are under.
  const ActionPtr& class_action() const { return restriction ? restriction->action : action; }
  // What a tree walks: the hands of the deck, or the sets of a restriction's units.
  const ActionPtr& tree_action() const { return restriction ? restriction->on_units : action; }
  const Pattern& tree_avoid() const { return restriction ? restriction->units_avoid : avoid; }

  // The ascending cards of the hand that has these of the tree's own.
  std::vector<int> cards_of(std::span<const int> units) const;

  // The packed values of `by`, worked out afresh; nothing if one of `where` fails. Throws Stopped.
  std::optional<uint64_t> values_of(const Hand& hand, const mpz_class& stabiliser,
                                    const Packing& packing, const Control& control) const;
};

// Throws InputError for a deck of more than kMaxCards.
void require_enumerable(Deck deck);
// Throws InputError for a problem that is ill-formed or past a limit.
void require_valid(const Problem& problem);

}  // namespace isodeck::search
