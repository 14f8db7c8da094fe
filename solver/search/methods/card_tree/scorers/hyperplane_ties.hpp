// The second score of the three scorers by hyperplanes. It is part of the canonical rule.
#pragma once

#include "search/methods/card_tree/tie_breaker.hpp"

namespace isodeck::search {

// A card tied at the top is scored again by its pairs with the cards below the top. A pair is worth
// what the hyperplanes through both its cards add to a first score.
class HyperplaneTies {
 public:
  explicit HyperplaneTies(int depth) : leads_(depth + kGroupLanes), pairs_(leads_.size()) {}

  // To be filled in: the leads of the hand's cards over the new one. None is positive.
  Lane* leads() { return leads_.data(); }

  // `find_pairs(card, pairs)` gives the worth of a card's pair with each of the n older cards.
  // Returns false if a rival has a higher second score.
  template <class FindPairs>
  bool describe(int n, const int* hand, Tie& tie, FindPairs find_pairs) {
    const auto second_score = [&](int position) {
      find_pairs(hand[position], pairs_.data());
      uint64_t score = 0;
      for (int i = 0; i < n; ++i) {
        const uint64_t gap = -leads_[i];
        score += stir(gap * (gap << 16 | pairs_[i]));
      }
      return score;
    };
    tie.rivals.clear();
    for (int i = 0; i < n; ++i) {
      if (leads_[i] == 0) tie.rivals.push_back(i);
    }
    if (!keep_level(tie.rivals, second_score(n), second_score)) return false;
    if (!tie.rivals.empty()) tie.set_colours(n, [&](int i) { return -leads_[i]; });
    return true;
  }

 private:
  std::vector<Lane> leads_;
  std::vector<Lane> pairs_;
};

}  // namespace isodeck::search
