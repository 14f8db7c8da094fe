#include "search/constraints/block_bounds.hpp"

namespace isodeck::search {
namespace {

struct BlockConstraint final : Constraint {
  explicit BlockConstraint(const Problem& problem)
      : meets(problem.meet),
        deck(problem.deck()),
        most_cards(problem.max_n.value_or(deck.size())) {}

  bool admits(const Hand& hand) const override {
    BlockCounts counts(meets, deck.size());
    counts.follow(deck.indices(hand));
    return !counts.is_overfull() && counts.can_catch_up(most_cards - static_cast<int>(hand.size()));
  }
  std::unique_ptr<Gate> gate(const DenseDeck& /*deck*/) const override;
  double steps_per_card() const override {
    double steps = 2;
    for (const Meet& meet : meets) {
      const double blocks = static_cast<double>(meet.family->blocks.total()) / deck.size();
      steps += meet.has_floor() ? blocks / 2 : 4 * blocks / deck.size();
    }
    return steps;
  }
  bool restates_blocks() const override { return true; }

  std::vector<Meet> meets;
  DenseDeck deck;
  int most_cards;
};

class BlockGate final : public Gate {
 public:
  explicit BlockGate(const BlockConstraint& bounds)
      : bounds_(bounds), counts_(bounds.meets, bounds.deck.size()) {}

  void close(std::span<const int> hand, Word* open) override {
    counts_.follow(hand);
    for (const int card : CardsOf(open, words_for(bounds_.deck.size()))) {
      if (counts_.is_overfull() || counts_.is_crowded(card)) remove_card(open, card);
    }
    counts_.close_laggards(bounds_.most_cards - static_cast<int>(hand.size()), open);
  }

 private:
  const BlockConstraint& bounds_;
  BlockCounts counts_;
};

std::unique_ptr<Gate> BlockConstraint::gate(const DenseDeck& /*deck*/) const {
  return std::make_unique<BlockGate>(*this);
}

}  // namespace

BlockCounts::BlockCounts(const std::vector<Meet>& meets, int cards) : full_blocks_(cards) {
  for (const Meet& meet : meets) {
    const size_t blocks = meet.family->blocks.size();
    Family family{&meet, std::vector<int>(blocks), meet.least * static_cast<int64_t>(blocks)};
    for (int card = 0; card < cards; ++card) {
      const auto through = static_cast<int>(meet.family->through[card].size());
      family.most_gain = std::max<int64_t>(family.most_gain, through);
      if (meet.most == 0) full_blocks_[card] += through;
    }
    families_.push_back(std::move(family));
  }
}

void BlockCounts::follow(std::span<const int> hand) {
  const size_t shared = std::ranges::mismatch(followed_, hand).in1 - followed_.begin();
  for (; followed_.size() > shared; followed_.pop_back()) change(followed_.back(), -1);
  for (const int card : hand.subspan(shared)) change(followed_.emplace_back(card), 1);
}

void BlockCounts::change(int card, int by) {
  for (Family& family : families_) {
    const auto& [blocks, least, most] = *family.meet;
    for (const int block : blocks->through[card]) {
      const int with_card = by > 0 ? ++family.held[block] : family.held[block]--;
      if (with_card <= least) family.lack -= by;
      if (with_card > most) overfull_ += by;
      if (with_card != most) continue;
      for (const int other : blocks->blocks[block]) full_blocks_[other] += by;
    }
  }
}

bool BlockCounts::are_met_by(std::span<const int> hand) {
  follow(hand);
  return !is_overfull() &&
         std::ranges::all_of(families_, [](const Family& family) { return family.lack == 0; });
}

bool BlockCounts::can_catch_up(int more) const {
  return std::ranges::all_of(families_, [&](const Family& family) {
    const auto is_in_reach = [&](int held) { return held + more >= family.meet->least; };
    return family.lack == 0 || (family.lack <= more * family.most_gain &&
                                std::ranges::all_of(family.held, is_in_reach));
  });
}

// A card must bring enough in all, and must lie in each block that lacks as many as may still come.
void BlockCounts::close_laggards(int more, Word* open) const {
  const int words = words_for(static_cast<int>(full_blocks_.size()));
  for (const Family& family : families_) {
    const int least = family.meet->least;
    const int64_t needed = family.lack - (more - 1) * family.most_gain;
    if (family.lack == 0 || (needed <= 0 && more > least)) continue;
    const auto is_urgent = [&](int held) { return held < least && least - held >= more; };
    const auto urgent = more > least ? 0 : std::ranges::count_if(family.held, is_urgent);
    const bool is_lost = urgent > 0 && least - std::ranges::min(family.held) > more;
    for (const int card : CardsOf(open, words)) {
      int gain = 0;
      int urgent_gain = 0;
      for (const int block : family.meet->family->through[card]) {
        gain += family.held[block] < least ? 1 : 0;
        urgent_gain += is_urgent(family.held[block]) ? 1 : 0;
      }
      if (is_lost || gain < needed || urgent_gain < urgent) remove_card(open, card);
    }
  }
}

ConstraintPtr block_constraint(const Problem& problem) {
  return std::make_shared<BlockConstraint>(problem);
}

Maximality::Maximality(const Problem& problem)
    : problem_(problem),
      deck_(problem.deck()),
      closer_(deck_, problem.avoid, unstoppable_),
      counts_(problem.meet, deck_.size()) {}

bool Maximality::holds_for(std::span<const int> cards) {
  const std::vector<Word> open = closer_.open_cards(cards);
  counts_.follow(cards);
  for (const int card : CardsOf(open.data(), static_cast<int>(open.size()))) {
    if (!counts_.is_crowded(card) &&
        (!problem_.restriction || std::ranges::binary_search(problem_.restriction->allowed, card)))
      return false;
  }
  return true;
}

}  // namespace isodeck::search
