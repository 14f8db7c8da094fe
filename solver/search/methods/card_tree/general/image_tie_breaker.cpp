#include "search/methods/card_tree/general/image_tie_breaker.hpp"

#include <algorithm>
#include <array>

#include "algebra/image_search.hpp"
#include "search/methods/card_tree/general/short_maps.hpp"
#include "symmetry/general/hand_colours.hpp"

namespace isodeck::search {
namespace {

class ImageTieBreaker final : public TieBreaker {
 public:
  ImageTieBreaker(const Action& action, const Control& control, const PairTables* pairs)
      : tree_(action.tree()),
        search_(tree_),
        short_maps_(action),
        pairs_(pairs),
        row_(blocks_for(tree_.degree()) * kBlockCards),
        control_(control),
        sums_(row_) {}

  bool accepts(std::span<const int> hand, const Tie& tie, bool wants_symmetries) override {
    // The rivals in the new card's orbit stay level with it, so it wins once they alone are left.
    short_maps_.reach(hand, tie.rivals, wants_symmetries, orbit_);
    const size_t alike = orbit_.size - 1;
    if (tie.rivals.size() == alike) return true;
    cards_.assign(hand.rbegin(), hand.rend());
    colours_.assign(tie.colours.rbegin(), tie.colours.rend());
    rivals_.clear();
    for (const int rival : tie.rivals) rivals_.push_back(hand.size() - 1 - rival);

    // Part of the canonical rule: rounds by weights, if there are any, and then one by tuples.
    constexpr int kRoundsByWeights = 2;
    Effort effort{&control_};
    for (int round = pairs_ != nullptr ? 0 : kRoundsByWeights; round <= kRoundsByWeights; ++round) {
      round < kRoundsByWeights ? refine_by_weights()
                               : refine_by_tuples(tree_, cards_, colours_, effort);
      if (std::ranges::any_of(rivals_, [&](size_t i) { return colours_[i] > colours_[0]; }))
        return false;
      std::erase_if(rivals_, [&](size_t i) { return colours_[i] != colours_[0]; });
      if (rivals_.size() == alike) return true;
    }
    // No other card may have the rivals' colour, even by chance.
    constexpr uint64_t kOnTop = uint64_t{1} << 63;
    for (uint64_t& colour : colours_) colour &= ~kOnTop;
    colours_[0] |= kOnTop;
    for (const size_t rival : rivals_) colours_[rival] |= kOnTop;

    if (!search_.starts_canonical({cards_, colours_}, effort)) return false;
    orbit_.size = search_.first_orbit_size();
    orbit_.symmetries.clear();
    if (!wants_symmetries || orbit_.size == 1) return true;
    for (const Permutation& symmetry : search_.first_orbit_symmetries()) {
      orbit_.symmetries.resize(orbit_.symmetries.size() + row_);
      std::ranges::copy(symmetry, orbit_.symmetries.end() - row_);
    }
    return true;
  }

 private:
  // The sums of one block stay in registers.
  void sum_weights(int first) {
    std::array<uint16_t, kBlockCards> sums{};
    for (size_t i = 0; i < cards_.size(); ++i) {
      const Lane* const weights = pairs_->weights[cards_[i]] + first;
      const auto factor = static_cast<uint16_t>(colours_[i] >> 48);
#pragma GCC unroll 4
      for (int lane = 0; lane < kBlockCards; ++lane)
        sums[lane] = static_cast<uint16_t>(sums[lane] + weights[lane] * factor);
    }
    std::ranges::copy(sums, &sums_[first]);
  }

  // Each card takes in the colours of the others, by its weights to them.
  void refine_by_weights() {
    // Past this many lanes for each card of the hand, it is quicker to pick out the cards' own.
    constexpr size_t kMostLanesPerCard = 8;
    if (row_ <= kMostLanesPerCard * cards_.size()) {
      for (int first = 0; first < row_; first += kBlockCards) sum_weights(first);
    } else {
      for (const int card : cards_) sums_[card] = 0;
      for (size_t i = 0; i < cards_.size(); ++i) {
        const Lane* weights = pairs_->weights[cards_[i]];
        const auto factor = static_cast<uint16_t>(colours_[i] >> 48);
        for (const int card : cards_) sums_[card] += weights[card] * factor;
      }
    }
    for (size_t i = 0; i < cards_.size(); ++i) colours_[i] = stir(colours_[i] + sums_[cards_[i]]);
  }

  const StabiliserTree& tree_;
  ImageSearch search_;
  ShortMaps short_maps_;
  const PairTables* pairs_;
  int row_;
  const Control& control_;
  // The hand and its colours are reversed, so that the new card comes first.
  std::vector<int> cards_;
  Colours colours_;
  std::vector<size_t> rivals_;
  std::vector<uint16_t> sums_;  // by card of the deck
};

}  // namespace

std::unique_ptr<TieBreaker> image_tie_breaker(const Action& action, const Control& control,
                                              const PairTables* pairs) {
  return std::make_unique<ImageTieBreaker>(action, control, pairs);
}

}  // namespace isodeck::search
