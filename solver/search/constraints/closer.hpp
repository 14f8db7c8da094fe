// The constraint of --avoid: a hand closes each card that would complete a match. It is inline,
// since every method has it in its innermost loop.
#pragma once

#include <optional>

#include "search/constraints/line_masks.hpp"

namespace isodeck::search {

// For one thread. Each call may throw Stopped.
class Closer {
 public:
  Closer(const DenseDeck& deck, const Pattern& avoid, const Control& control)
      : cards_(deck.size()), closes_by_xor_(closes_by_xor(deck.deck(), avoid)) {
    if (!closes_by_xor_) closings_ = ClosingCards::of(deck, avoid, control);
    if (LineMasks::suits(deck, avoid)) lines_.emplace(cards_);
  }

  // Whether the last card of a match is the XOR of the numbers of the others. That is far quicker
  // than a cache of masks, which on a large deck seldom holds the one that is wanted.
  static bool closes_by_xor(Deck deck, const Pattern& avoid) {
    return avoid.law() == Law::kXorToZero && deck.is_full() &&
           std::has_single_bit<unsigned>(deck.values);
  }

  // Takes out of `open` the card, and those that make a match with it and some of the pool. A
  // caller that knows the length of a mask when it is compiled gives it as kWords.
  template <int kWords = 0>
  [[gnu::always_inline]] void close(std::span<const int> pool, int card, Word* __restrict open) {
    const int words = kWords != 0 ? kWords : words_for(cards_);
    remove_card(open, card);
    for (size_t i = 1; closes_by_xor_ && i < pool.size(); ++i) {
      for (size_t j = 0; j < i; ++j) remove_card(open, card ^ pool[i] ^ pool[j]);
    }
    if (lines_) return lines_->close(closings_[0], pool, card, open);
    for (ClosingCards& closing : closings_) {
      closing.for_each_mask(pool, card, [&](const Word* mask) {
        for (int w = 0; w < words; ++w) open[w] &= ~mask[w];
      });
    }
  }

  std::vector<Word> open_cards(std::span<const int> hand) {
    std::vector<Word> open(words_for(cards_), ~Word{0});
    if (cards_ > 0) open.back() >>= -cards_ & 63;
    for (size_t i = 0; i < hand.size(); ++i) close(hand.first(i), hand[i], open.data());
    return open;
  }

  bool is_maximal(std::span<const int> hand) {
    return count_cards(open_cards(hand).data(), words_for(cards_)) == 0;
  }

 private:
  int cards_;
  bool closes_by_xor_;
  std::vector<ClosingCards> closings_;
  std::optional<LineMasks> lines_;
};

}  // namespace isodeck::search
