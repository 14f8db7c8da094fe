#include "search/methods/card_tree/card_tree.hpp"

#include <algorithm>

#include "search/constraints/match_bounds.hpp"
#include "search/methods/card_tree/columns/column_tree.hpp"
#include "search/methods/card_tree/general/general_tables.hpp"
#include "search/methods/card_tree/lightest/lightest_card_tree.hpp"
#include "search/methods/card_tree/plain_canoniser.hpp"
#include "search/methods/card_tree/tuned_canoniser-inl.hpp"
#include "search/methods/card_tree/usual_tables.hpp"
#include "search/methods/card_tree/walkers.hpp"

namespace isodeck::search {
namespace {

// The groups that have canonisers of their own.
enum class Family { kWreath, kAffine, kGeneral };

Family family_of(const Action& action) {
  return action.kind() == GroupKind::kWreath   ? Family::kWreath
         : action.kind() == GroupKind::kAffine ? Family::kAffine
                                               : Family::kGeneral;
}

std::string obstacle_to_tuning(const TreePlan& plan) {
  return plan.deck.size() <= kMaxTunedCards
             ? ""
             : fmt::format("it takes at most {} cards", kMaxTunedCards);
}

class TunedCardTree : public TreeMethod {
 public:
  TunedCardTree(std::string rule, std::optional<Family> family, bool is_offered = true)
      : TreeMethod({"the card tree", std::move(rule), Engine::kCards, is_offered}),
        family_(family) {}

  WalkerMaker walkers(const Action& action, Isa isa) const override {
    require_available(isa);
    const AnyTables tables = tables_for(action, isa);
    return isa == Isa::kScalar ? HWY_NAMESPACE::walkers_with<ScalarKernels>(tables)
                               : vector_walkers(tables, isa);
  }

 protected:
  virtual AnyTables tables_for(const Action& action, Isa isa) const {
    return usual_tables(action, isa);
  }

  std::string own_obstacle(const TreePlan& plan) const override {
    const bool suits = !family_ || family_ == family_of(plan.action);
    return suits ? obstacle_to_tuning(plan) : "it is for another group";
  }

  TreeRates rates(const TreePlan& plan, const Survey& /*survey*/) const override {
    const double cards = plan.deck.size();
    const Deck deck = plan.problem.deck();
    const Family family = family_of(plan.action);
    if (family == Family::kAffine) {
      const double symmetric = (2e4 + 100 * cards) * (deck.values == 2 ? 4 : 1);
      return {.parent = 300 + 4 * cards, .leaf = 15, .symmetric = symmetric};
    }
    if (plan.action.geometry() != nullptr)
      return {.parent = 300 + 3 * cards, .leaf = 100, .symmetric = 3e4 + 60 * cards};
    return {
        .parent = 10 + cards / 4,
        .leaf = 2.5,
        .symmetric = (1000 + 20 * cards) * (family == Family::kWreath ? wreath_symmetry(deck) : 4)};
  }

 private:
  std::optional<Family> family_;
};

// The tuned tree under the first ceiling alone. It only finishes stored work that names it, since
// the planner can prune any tree by all the bounds.
class FewMatchesTree final : public TunedCardTree {
 public:
  FewMatchesTree() : TunedCardTree("few-matches-1", std::nullopt, false) {}

 private:
  static std::optional<MatchBounds> first_ceiling(const Problem& problem) {
    for (const MatchBounds& bounds : match_bounds(problem)) {
      if (bounds.ceiling != UINT64_MAX) return bounds;
    }
    return std::nullopt;
  }

  std::string own_obstacle(const TreePlan& plan) const override {
    return first_ceiling(plan.problem) ? obstacle_to_tuning(plan)
                                       : "it needs a most for some pattern's matches in --where";
  }

  TreePlan plan_for(const Problem& problem) const override {
    Problem pruned = problem;
    const MatchBounds bounds = first_ceiling(problem).value();
    pruned.constraints.push_back(bounded_matches(problem, bounds.pattern, bounds.ceiling));
    return TreePlan(pruned);
  }
};

// The tuned tree in a plane, scored as a larger space is. The secants of a crowded hand cover the
// plane, so their scores tie, while the numbers of its cards on the lines still differ.
class LineTree final : public TunedCardTree {
 public:
  LineTree() : TunedCardTree("tuned-lines-1", Family::kGeneral) {}

 private:
  AnyTables tables_for(const Action& action, Isa /*isa*/) const override {
    return hyperplane_tables(*action.geometry());
  }

  std::string own_obstacle(const TreePlan& plan) const override {
    const Geometry* geometry = plan.action.geometry();
    if (geometry == nullptr || geometry->dimension() != 2) return "it is for another group";
    return TunedCardTree::own_obstacle(plan);
  }

  // The lines say nothing of an arc, and a pattern or a ceiling may allow little else.
  TreeRates rates(const TreePlan& plan, const Survey& survey) const override {
    TreeRates rate = TunedCardTree::rates(plan, survey);
    const bool is_crowded =
        !plan.is_constrained() && plan.depth > plan.action.geometry()->field.size() + 1;
    const double factor = is_crowded ? 0.4 : 10;
    rate.parent *= factor;
    rate.leaf *= factor;
    return rate;
  }
};

// The tuned tree under the affine group, with scores that are cheap to keep up.
class ParallelogramTree final : public TunedCardTree {
 public:
  ParallelogramTree() : TunedCardTree("tuned-parallelograms-1", Family::kAffine) {}

 private:
  AnyTables tables_for(const Action& action, Isa isa) const override {
    return std::make_shared<const ParallelogramTables>(action.deck(), isa);
  }

  std::string own_obstacle(const TreePlan& plan) const override {
    if (family_of(plan.action) != Family::kAffine) return "it is for another group";
    if (prime_deck(plan.action.deck())->values <= 3 && plan.deck.size() <= kMostParallelogramCards)
      return "";
    return fmt::format("it takes at most {} cards, over a field of characteristic 2 or 3",
                       kMostParallelogramCards);
  }

  // The scores tie unless a card is in many parallelograms, and a pattern may leave it in none.
  TreeRates rates(const TreePlan& plan, const Survey& survey) const override {
    constexpr int kFewParallelograms = 8;
    const int shapes = prime_deck(plan.action.deck())->values == 2 ? 1 : 3;
    const bool is_dense =
        !plan.is_constrained() &&
        shapes * binomial(std::max(plan.depth - 1, 0), 3) > kFewParallelograms * plan.deck.size();
    TreeRates rate = TunedCardTree::rates(plan, survey);
    rate.parent *= is_dense ? 0.5 : 4;
    return rate;
  }
};

class PlainCardTree final : public TreeMethod {
 public:
  PlainCardTree(std::string rule, Family family)
      : TreeMethod({"the plain card tree", std::move(rule), Engine::kNauty}), family_(family) {}

  WalkerMaker walkers(const Action& action, Isa /*isa*/) const override {
    CardInvariants invariants = family_ == Family::kWreath   ? distance_invariants(action.deck())
                                : family_ == Family::kAffine ? sum_invariants(action.deck())
                                                             : colour_invariants(action);
    return [invariants = std::move(invariants)](const TreePlan& plan, ClassSink* sink,
                                                const Control& control) {
      return std::make_unique<HWY_NAMESPACE::CardWalker<PlainCanoniser>>(plan, sink, control,
                                                                         invariants);
    };
  }

 private:
  std::string own_obstacle(const TreePlan& plan) const override {
    return family_ == family_of(plan.action) ? "" : "it is for another group";
  }

  TreeRates rates(const TreePlan& plan, const Survey& /*survey*/) const override {
    const double leaf = family_ == Family::kWreath ? 1e4 : 1e5;
    const double parent = leaf + 100.0 * plan.deck.size();
    return {.parent = parent, .leaf = leaf, .symmetric = 10 * parent};
  }

  Family family_;
};

}  // namespace

const std::vector<MethodPtr>& card_tree_rules() {
  static const std::vector<MethodPtr> rules{
      std::make_shared<TunedCardTree>("tuned-wreath-1", Family::kWreath),
      std::make_shared<TunedCardTree>("tuned-affine-1", Family::kAffine),
      std::make_shared<TunedCardTree>("tuned-general-1", Family::kGeneral),
      std::make_shared<PlainCardTree>("plain-wreath-1", Family::kWreath),
      std::make_shared<PlainCardTree>("plain-affine-1", Family::kAffine),
      std::make_shared<PlainCardTree>("plain-general-1", Family::kGeneral),
      std::make_shared<FewMatchesTree>(),
      lightest_card_tree(false),
      column_tree(),
      std::make_shared<LineTree>(),
      lightest_card_tree(true),
      std::make_shared<ParallelogramTree>()};
  return rules;
}

const Method& first_card_tree(const Problem& problem) {
  for (const MethodPtr& method : card_tree_rules()) {
    if (method->obstacle(problem).empty()) return *method;
  }
  throw InputError("{}", card_tree_rules().front()->obstacle(problem));
}

}  // namespace isodeck::search
