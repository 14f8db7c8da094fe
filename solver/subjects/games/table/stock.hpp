// A deck that is shuffled only as far as it is dealt (Fisher and Yates).
//
// One 64-bit random word picks several cards, and the rare word that would bias them is drawn
// again (Brackett-Rozinsky and Lemire, "Batched ranged random integer generation").
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "subjects/games/table/tableau.hpp"

namespace isodeck::games {

class Stock {
 public:
  Stock(int deck_size, int dealt) : cards_(deck_size) {
    constexpr uint64_t kMostOutcomes = uint64_t{1} << 56;  // so that few words are drawn again
    std::iota(cards_.begin(), cards_.end(), 0);
    for (int next = 0; next < dealt;) {
      uint64_t outcomes = 1;
      while (next < dealt && outcomes <= kMostOutcomes / (deck_size - next)) {
        outcomes *= deck_size - next++;
      }
      batches_.push_back({static_cast<size_t>(next), -outcomes % outcomes});
    }
  }

  // Every sequence of `dealt` cards is equally likely, whatever was dealt before.
  std::span<const CardId> deal(Random& random) {
    CardId* cards = cards_.data();
    const size_t size = cards_.size();
    size_t first = 0;
    for (const auto [end, least_fair] : batches_) {
      uint64_t word = 0;
      do {
        word = random.next();
        for (size_t i = first; i < end; ++i) {
          const __uint128_t product = static_cast<__uint128_t>(word) * (size - i);
          std::swap(cards[i], cards[i + static_cast<size_t>(product >> 64)]);
          word = static_cast<uint64_t>(product);
        }
      } while (word < least_fair);
      first = end;
    }
    return {cards, first};
  }

 private:
  struct Batch {
    size_t end;
    uint64_t least_fair;
  };

  std::vector<CardId> cards_;
  std::vector<Batch> batches_;
};

}  // namespace isodeck::games
