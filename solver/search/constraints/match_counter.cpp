#include "search/constraints/match_counter.hpp"

#include <algorithm>
#include <array>

#include "search/constraints/closer.hpp"
#include "search/constraints/mask_sums.hpp"

namespace isodeck::search {
namespace {

constexpr int kMostSummedWords = 8;

}  // namespace

MatchCounter::MatchCounter(const DenseDeck& deck, const Pattern& pattern, int most_cards,
                           const Control& control, const ComplementPool* pool)
    : pool_(pool),
      isa_(control.isa),
      cards_(deck.size()),
      words_(words_for(cards_)),
      closing_(ClosingCards::of(deck, pattern, control)),
      totals_(most_cards + 1),
      changes_(totals_.size()) {
  constexpr int kMostTabledThirds = 1024;
  changes_[0].resize(cards_ + 1);
  const std::vector<MotifPtr>& motifs = pattern.motifs();
  if (motifs.size() == 1 && motifs[0]->size() == 3 && motifs[0]->is_determined() &&
      cards_ <= kMostTabledThirds)
    thirds_.resize(cards_);
  closes_by_xor_ = Closer::closes_by_xor(deck.deck(), pattern);
  if (pool == nullptr) return;
  // The cards of an orbit are all in as many matches as its leader.
  const std::vector<int>& leaders = pool->orbit_leaders;
  std::vector<int64_t> through(cards_);
  std::vector<Word> in_pool(words_);
  for (const int card : pool->cards) add_card(in_pool.data(), card);
  for (ClosingCards& closing : closing_) {
    int64_t incidences = 0;
    for (const int card : pool->cards) {
      if (leaders[card] == card) {
        int64_t closings = 0;
        closing.for_each_mask(cards_outside(std::array{card}), card, [&](const Word* mask) {
          for (int w = 0; w < words_; ++w) closings += std::popcount(mask[w] & in_pool[w]);
        });
        through[card] = closings / (closing.size() - 1);
      }
      incidences += through[leaders[card]];
      changes_[0][card] -= through[leaders[card]];
    }
    totals_[0] += incidences / closing.size();
  }
}

bool MatchCounter::fits_bytes(const ClosingCards& closing, size_t pool) const {
  return closing.size() == 3 && words_ <= kMostSummedWords && pool <= UINT8_MAX;
}

void MatchCounter::end_at(size_t n) {
  if (pool_ != nullptr || n == 0 || closing_.size() != 1 || !fits_bytes(closing_[0], n)) return;
  last_depth_ = n;
  last_changes_.resize(size_t{64} * words_ + 1);
}

void MatchCounter::find_last_changes(std::span<const int> pool, int added) {
  uint8_t* const changes = last_changes_.data();
  if (thirds_.empty()) return sum_triples(isa_, closing_[0], pool, added, words_, changes);
  std::fill_n(changes, size_t{64} * words_, 0);
  const int* thirds = thirds_with(added).data();
  for (const int card : pool) ++changes[thirds[card]];
}

void MatchCounter::descend(std::span<const int> hand) {
  const size_t n = hand.size();
  totals_[n] = matches(hand);
  if (n == last_depth_) return find_last_changes(hand.first(n - 1), hand.back());
  changes_[n] = changes_[n - 1];
  // A match with the new card and another is one more for the hand to gain by that other card, and
  // one fewer for the complement to lose.
  const auto pool = pool_ != nullptr ? cards_outside(hand) : hand.first(n - 1);
  add_closings(pool, hand.back(), changes_[n].data());
}

void MatchCounter::add_closings(std::span<const int> pool, int added, int64_t* changes) {
  if (!thirds_.empty()) {
    // The loop over a mask would be a branch that no processor can predict.
    const int* thirds = thirds_with(added).data();
    for (const int card : pool) ++changes[thirds[card]];
    return;
  }
  if (closes_by_xor_) {
    for (size_t i = 1; i < pool.size(); ++i) {
      for (const int card : pool.first(i)) ++changes[added ^ pool[i] ^ card];
    }
    return;
  }
  for (ClosingCards& closing : closing_) {
    if (fits_bytes(closing, pool.size())) {
      std::array<uint8_t, size_t{64} * kMostSummedWords> sums;
      sum_triples(isa_, closing, pool, added, words_, sums.data());
      std::transform(changes, changes + cards_, sums.begin(), changes, std::plus());
      continue;
    }
    closing.for_each_mask(pool, added, [&](const Word* mask) {
      for (const int card : CardsOf(mask, words_)) ++changes[card];
    });
  }
}

const std::vector<int>& MatchCounter::thirds_with(int card) {
  std::vector<int>& thirds = thirds_[card];
  if (!thirds.empty()) return thirds;
  thirds.assign(cards_, cards_);
  for (int other = 0; other < cards_; ++other) {
    if (other == card) continue;
    closing_[0].for_each_mask(std::span(&other, 1), card, [&](const Word* mask) {
      for (const int third : CardsOf(mask, words_)) thirds[other] = third;
    });
  }
  return thirds;
}

std::span<const int> MatchCounter::cards_outside(std::span<const int> hand) {
  outside_ = pool_->cards;
  for (const int card : hand) outside_.erase(std::ranges::lower_bound(outside_, card));
  return outside_;
}

}  // namespace isodeck::search
