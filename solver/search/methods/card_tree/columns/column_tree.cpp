#include "search/methods/card_tree/columns/column_tree.hpp"

#include "search/methods/card_tree/columns/column_canoniser.hpp"
#include "search/methods/card_tree/walker-inl.hpp"
#include "search/methods/tree/tree_method.hpp"

namespace isodeck::search {
namespace {

class ColumnTree final : public TreeMethod {
 public:
  ColumnTree() : TreeMethod({"the column tree", "column-tree-1", Engine::kCards}) {}

  WalkerMaker walkers(const Action& action, Isa /*isa*/) const override {
    return [deck = action.deck()](const TreePlan& plan, ClassSink* sink, const Control& control) {
      return std::make_unique<HWY_NAMESPACE::CardWalker<ColumnCanoniser>>(plan, sink, control,
                                                                          deck);
    };
  }

 private:
  std::string own_obstacle(const TreePlan& plan) const override {
    const Deck deck = plan.deck.deck();
    if (plan.action.kind() != GroupKind::kWreath || deck.attributes > ColumnHand::kMostAttributes ||
        !deck.has_every_string())
      return "it needs the wreath group, with no restriction";
    // The self-check of a counter walks the hands that are as large as a match.
    int most = plan.depth;
    for (const CounterPlan& counter : plan.counters)
      most = std::max(most, std::ranges::max(counter.pattern.sizes()));
    return most <= ColumnHand::kMostCards
               ? ""
               : fmt::format("it takes hands and matches of at most {} cards",
                             ColumnHand::kMostCards);
  }

  // Each class is scored once for each of its cards, in scalar code. A symmetry costs the same on
  // any deck.
  TreeRates rates(const TreePlan& plan, const Survey& /*survey*/) const override {
    return {.parent = 1000 + 4.0 * plan.words, .leaf = 5.0 * plan.depth, .symmetric = 2e4};
  }
};

}  // namespace

MethodPtr column_tree() { return std::make_shared<ColumnTree>(); }

}  // namespace isodeck::search
