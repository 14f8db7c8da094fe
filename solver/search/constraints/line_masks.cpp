#include "search/constraints/line_masks.hpp"

#include <array>

namespace isodeck::search {
namespace {

// So many words of a union stay in registers.
constexpr size_t kWordsAtOnce = 8;

}  // namespace

bool LineMasks::suits(const DenseDeck& deck, const Pattern& avoid) {
  constexpr int kMostCards = 1100;  // the plane of order 32
  return avoid.law() == Law::kCollinear && avoid.sizes() == std::vector{3} &&
         deck.size() <= kMostCards;
}

LineMasks::LineMasks(int cards)
    : words_(words_for(cards)),
      stride_((words_ + kWordsAtOnce - 1) / kWordsAtOnce * kWordsAtOnce),
      starts_(cards, cards),
      masks_(stride_) {}

void LineMasks::close(ClosingCards& closing, std::span<const int> pool, int card,
                      Word* __restrict open) {
  for (size_t first = 0; first < words_; first += kWordsAtOnce) {
    std::array<Word, kWordsAtOnce> closed{};
    for (const int other : pool) {
      // Siblings share the pool, so this order keeps their entries together in memory.
      uint32_t start = starts_[other][card];
      if (start == 0) [[unlikely]]
        start = add_line(closing, card, other);
      const Word* const line = &masks_[start + first];
#pragma GCC unroll 8
      for (size_t w = 0; w < kWordsAtOnce; ++w) closed[w] |= line[w];
    }
    for (size_t w = first; w < std::min(words_, first + kWordsAtOnce); ++w)
      open[w] &= ~closed[w - first];
  }
}

uint32_t LineMasks::add_line(ClosingCards& closing, int card, int other) {
  std::vector<Word> line(stride_);
  closing.for_each_mask({&other, 1}, card,
                        [&](const Word* mask) { std::copy_n(mask, words_, line.begin()); });
  add_card(line.data(), card);
  add_card(line.data(), other);
  const auto start = static_cast<uint32_t>(masks_.size());
  masks_.insert(masks_.end(), line.begin(), line.end());
  const CardsOf points(line.data(), static_cast<int>(words_));
  for (const int a : points) {
    for (const int b : points) starts_[a][b] = start;
  }
  return start;
}

}  // namespace isodeck::search
