// Hashes of cards that respect sums: modulo 3 for Sets, and by XOR for quads. The hash of a match's
// last card then follows from those of the others, however many attributes there are.
#pragma once

#include <bit>
#include <utility>

#include "core/random.hpp"
#include "deck/deck.hpp"

namespace isodeck {

// 32 digits modulo 3: a bit for each 1 in the low half, and for each 2 in the high half.
inline uint64_t negate_trits(uint64_t x) { return std::rotl(x, 32); }
inline uint64_t add_trits(uint64_t x, uint64_t y) {
  const uint64_t mixed = (x | negate_trits(y)) ^ (negate_trits(x) | y);
  return negate_trits(x | y) ^ mixed;
}

inline uint64_t trit_hash(const Card& card) {
  uint64_t hash = 0;
  for (size_t a = 0; a < card.size(); ++a) {
    const uint64_t bits = mix_bits(a + 1);
    const uint64_t weight = bits & ~(bits << 32);
    hash = add_trits(hash, (weight * (card[a] == 1)) | (negate_trits(weight) * (card[a] == 2)));
  }
  return hash;
}

inline uint64_t xor_hash(const Card& card) {
  uint64_t hash = 0;
  for (size_t a = 0; a < card.size(); ++a) {
    for (unsigned bits = card[a]; bits != 0; bits &= bits - 1) {
      hash ^= mix_bits((16 * a) + std::countr_zero(bits) + 1);
    }
  }
  return hash;
}

// The positions of the cards by hash, in a table so sparse that most misses take one probe.
class HashedCards {
 public:
  explicit HashedCards(std::vector<uint64_t> hashes)
      : shift_(64 - std::bit_width(8 * hashes.size() + 1)),
        hashes_(std::move(hashes)),
        first_(size_t{1} << (64 - shift_), kNone),
        next_(hashes_.size()) {
    for (int i = 0; i < next_.size(); ++i) next_[i] = std::exchange(first_[slot(hashes_[i])], i);
  }

  uint64_t operator[](int position) const { return hashes_[position]; }

  // Calls `found` for the positions past `after` with this hash, until it returns false.
  template <class Found>
  bool find(uint64_t hash, int after, Found found) const {
    for (int i = first_[slot(hash)]; i > after; i = next_[i]) {
      if (hashes_[i] == hash && !found(i)) return false;
    }
    return true;
  }

 private:
  static constexpr int kNone = -1;
  size_t slot(uint64_t hash) const { return hash * 0x9e3779b97f4a7c15 >> shift_; }

  int shift_;
  std::vector<uint64_t> hashes_;
  std::vector<int> first_;
  std::vector<int> next_;
};

}  // namespace isodeck
