// Sets of cards, one bit a card, and the rows of lanes that the kernels work on.
#pragma once

#include <bit>
#include <cstdint>

namespace isodeck {

using Word = uint64_t;
// Lane arithmetic wraps. That is harmless: a wrapped score is still the same in isomorphic hands.
using Lane = int16_t;

// A row with a lane for each card is padded to whole blocks.
inline constexpr int kBlockCards = 32;
// A row with a lane for each card of a hand comes in groups of this many.
inline constexpr int kGroupLanes = 16;

struct CardPair {
  int first;
  int second;
};

constexpr int words_for(int cards) { return (cards + 63) / 64; }
constexpr int blocks_for(int cards) { return (cards + kBlockCards - 1) / kBlockCards; }

inline bool has_card(const Word* mask, unsigned card) {
  return (mask[card / 64] >> card % 64 & 1) != 0;
}
inline void add_card(Word* mask, unsigned card) { mask[card / 64] |= Word{1} << card % 64; }
inline void remove_card(Word* mask, unsigned card) { mask[card / 64] &= ~(Word{1} << card % 64); }

inline int count_cards(const Word* mask, int words) {
  int count = 0;
  for (int w = 0; w < words; ++w) count += std::popcount(mask[w]);
  return count;
}

// A hand's three masks, side by side.
struct ChildMasks {
  static constexpr int kMasks = 3;

  Word* start;
  int words;

  Word* open() const { return start; }              // the cards that may be added
  Word* wins() const { return start + words; }      // those that give a child
  Word* ties() const { return start + 2 * words; }  // those that are still in doubt
  ChildMasks after(int hands) const { return {start + hands * kMasks * words, words}; }

  // Keeps in `ties` only the cards that are still in `wins`, and takes them out of that.
  void separate_ties() const {
    for (int w = 0; w < words; ++w) {
      ties()[w] &= wins()[w];
      wins()[w] &= ~ties()[w];
    }
  }
};

// The cards of a mask in ascending order, for a range-for. The loop may remove the current card.
class CardsOf {
 public:
  CardsOf(const Word* mask, int words) : mask_(mask), words_(words), bits_(mask[0]) {}

  CardsOf begin() const { return *this; }
  static int end() { return 0; }
  bool operator!=(int /*end*/) {
    while (bits_ == 0) {
      if (++word_ >= words_) return false;
      bits_ = mask_[word_];
    }
    return true;
  }
  int operator*() const { return 64 * word_ + std::countr_zero(bits_); }
  void operator++() { bits_ &= bits_ - 1; }

 private:
  const Word* mask_;
  int words_;
  int word_ = 0;
  Word bits_;
};

}  // namespace isodeck
