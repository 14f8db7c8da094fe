#include <algorithm>

#include "search/methods/card_tree/lightest/light_cards.hpp"
#include "search/methods/card_tree/lightest/lightest_walkers.hpp"
#include "search/methods/card_tree/tuned_canoniser-inl.hpp"
#include "search/methods/card_tree/usual_tables.hpp"

namespace isodeck::search {
namespace {

// For one walker.
struct LightestTables {
  std::unique_ptr<TieBreaker> make_tie_breaker(const Action& action, const Control& control) const {
    return std::visit(
        [&](const auto& of_group) { return of_group->make_tie_breaker(action, control); }, usual);
  }

  AnyTables usual;
  const TreePlan& plan;
  const DenseDeck& deck = plan.deck;
};

// A counter's gain for a held card is the card's weight, so one counter weighs a hand and all its
// children. Among the lightest cards, two hashes of a card's surroundings decide nearly every tie.
class LightestScorer {
 public:
  using Kernels = ScalarKernels;
  using Tables = LightestTables;
  static constexpr int kSiblings = 1;
  static constexpr int kWords = 0;

  LightestScorer(const Tables& tables, int depth)
      : plan_(tables.plan),
        given_(plan_.given),
        floors_(lightest_floors(plan_.problem)),
        counter_(plan_.cards, first_floor(plan_.problem).value().pattern, given_ + depth + 1,
                 unstoppable_),
        in_deck_(identity_permutation(plan_.deck.size())),
        judged_(depth + 1, 2 * plan_.words),
        is_judged_(depth + 2) {
    if (const auto* pairs = std::get_if<std::shared_ptr<const PairTables>>(&tables.usual))
      pairs_ = pairs->get();
    const Restriction* restriction = plan_.problem.restriction.get();
    if (restriction == nullptr) return;
    for (int& card : in_deck_) card = restriction->units[card][0];
    for (const int card : restriction->given) descend(card);
  }

  void push(int n, const int* /*hand*/) { is_judged_[n + 1] = false; }
  static void pop(int /*n*/, const int* /*hand*/) {}

  void judge(int n, const int* hand, ChildMasks masks) {
    const Word* const children = children_of({hand, static_cast<size_t>(n)}, masks.open());
    for (int w = 0; w < plan_.words; ++w) {
      masks.ties()[w] = masks.wins()[w] & children[plan_.words + w];
      masks.wins()[w] &= children[w] & ~masks.ties()[w];
    }
  }

  LightCards light_cards(std::span<const int> hand, const Word* open) {
    LightCards light;
    if (std::ssize(hand) < plan_.depth)
      light.addable = count_cards(children_of(hand, open), plan_.words);
    if (hand.empty()) return light;
    const std::span<const int64_t> weights = follow(hand);
    const int64_t least = weights[cards_.back()];
    for (const int card : own_cards()) light.held += weights[card] == least ? 1 : 0;
    return light;
  }

  bool describe_tie(int n, const int* hand, Tie& tie) {
    const std::span child(hand, n + 1);
    const std::span<const int64_t> weights = follow(child);
    const auto gap = [&](int i) { return weights[in_deck_[hand[i]]] - weights[cards_.back()]; };
    tie.rivals.clear();
    for (int i = 0; i < n; ++i) {
      if (gap(i) == 0) tie.rivals.push_back(i);
    }
    const auto stays_on_top = [&](const auto& hash) {
      return tie.rivals.empty() || keep_level(tie.rivals, hash(n), hash);
    };
    if (pairs_ != nullptr && !stays_on_top([&](int i) { return hash_pairs(child, i, weights); }))
      return false;
    if (!stays_on_top([&](int i) { return hash_closings(i, weights); })) return false;
    tie.set_colours(n, gap);
    return true;
  }

 private:
  std::span<const int> own_cards() const { return std::span(cards_).subspan(given_); }

  void descend(int card) {
    cards_.push_back(card);
    counter_.descend(cards_);
  }

  // Brings the counter to this hand, from where it leaves the last one. Returns its gains.
  std::span<const int64_t> follow(std::span<const int> hand) {
    const auto rest =
        std::ranges::mismatch(hand, own_cards(), {}, [&](int card) { return in_deck_[card]; }).in1;
    cards_.resize(given_ + (rest - hand.begin()));
    for (const int card : std::span(rest, hand.end())) descend(in_deck_[card]);
    return counter_.gains(cards_.size());
  }

  // For each card, the matches that it makes with the i-th of the tree's cards and other held ones.
  std::span<const int64_t> closings_with(size_t i) {
    others_ = cards_;
    others_.erase(others_.begin() + given_ + i);
    closings_.assign(plan_.cards.size() + 1, 0);
    counter_.add_closings(others_, own_cards()[i], closings_.data());
    return std::span(closings_).first(plan_.cards.size());
  }

  // Two masks: the open cards that would be among the lightest of a hand above its floor, and those
  // of them that would not be alone in that.
  const Word* children_of(std::span<const int> hand, const Word* open) {
    const size_t n = hand.size();
    Word* const children = judged_[n];
    Word* const tied = children + plan_.words;
    if (is_judged_[n]) return children;
    is_judged_[n] = true;
    const std::span<const int64_t> gains = follow(hand);
    const int64_t least_gain = static_cast<int64_t>(floors_[given_ + n + 1]) -
                               static_cast<int64_t>(counter_.matches(cards_));
    candidates_.clear();
    std::fill_n(children, 2 * plan_.words, 0);
    for (const int card : CardsOf(open, plan_.words)) {
      if (gains[in_deck_[card]] >= least_gain) candidates_.push_back(card);
    }
    // A card only gains weight, so an old one matters only if some candidate is as heavy already.
    by_weight_.clear();
    for (size_t i = 0; i < n; ++i) by_weight_.emplace_back(gains[own_cards()[i]], i);
    std::ranges::sort(by_weight_);
    for (const auto& [weight, i] : by_weight_) {
      const int64_t before = weight;
      if (std::ranges::none_of(candidates_,
                               [&](int card) { return gains[in_deck_[card]] >= before; }))
        break;
      const std::span<const int64_t> closings = closings_with(i);
      std::erase_if(candidates_, [&](int card) {
        const int64_t lead = before + closings[in_deck_[card]] - gains[in_deck_[card]];
        if (lead == 0) add_card(tied, card);
        return lead < 0;
      });
    }
    for (const int card : candidates_) add_card(children, card);
    for (int w = 0; w < plan_.words; ++w) tied[w] &= children[w];
    return children;
  }

  uint64_t hash_pairs(std::span<const int> hand, int i, std::span<const int64_t> weights) const {
    uint64_t sum = 0;
    for (const int card : hand)
      sum += mix_bits(weights[in_deck_[card]] << 16 | uint16_t(pairs_->weights[hand[i]][card]));
    return sum;
  }

  uint64_t hash_closings(int i, std::span<const int64_t> gains) {
    const std::span<const int64_t> closings = closings_with(i);
    uint64_t sum = 0;
    for (size_t card = 0; card < closings.size(); ++card)
      sum += closings[card] * stir(gains[card] + 1);
    for (const int card : cards_) sum += closings[card] * mix_bits(gains[card] + 1);
    return sum;
  }

  const TreePlan& plan_;
  const int given_;
  const std::vector<uint64_t> floors_;
  const Control unstoppable_;
  MatchCounter counter_;
  const PairTables* pairs_ = nullptr;
  std::vector<int> in_deck_;  // for each of the tree's cards
  std::vector<int> cards_;    // that the counter is at, with the given ones first
  AlignedRows<Word> judged_;  // the children of the hand at each depth
  std::vector<bool> is_judged_;
  std::vector<int> candidates_;
  std::vector<std::pair<int64_t, size_t>> by_weight_;
  std::vector<int> others_;
  std::vector<int64_t> closings_;
};

class TunedLightestCanoniser : public HWY_NAMESPACE::TunedCanoniser<LightestScorer> {
 public:
  TunedLightestCanoniser(const AnyTables& usual, const TreePlan& plan, const Control& control)
      : TunedCanoniser(std::make_shared<const LightestTables>(LightestTables{usual, plan}), plan,
                       control) {}

  uint64_t tally_value(std::span<const int> hand, const Word* open) {
    return scorer().light_cards(hand, open).packed(static_cast<int>(hand.size()));
  }
};

}  // namespace

WalkerMaker tuned_lightest_walkers(const Action& action) {
  return [usual = usual_tables(action, Isa::kScalar)](const TreePlan& plan, ClassSink* sink,
                                                      const Control& control) {
    return std::make_unique<HWY_NAMESPACE::CardWalker<TunedLightestCanoniser>>(plan, sink, control,
                                                                               usual);
  };
}

}  // namespace isodeck::search
