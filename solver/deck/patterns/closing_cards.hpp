// Given all the cards of a match but one, finds those that would complete it. The enumeration wants
// all the closed cards at once, and meets the same few cards again and again. To ask MatchFinder
// about each card instead takes 80 times as long, for Stuns and ten cards of 3^4.
#pragma once

#include <span>
#include <vector>

#include "core/aligned_rows.hpp"
#include "core/control.hpp"
#include "deck/dense_deck.hpp"
#include "deck/patterns/listed_motif.hpp"
#include "kernels/card_mask.hpp"

namespace isodeck {

// Serves the motifs of one size, on one thread. It asks the motifs themselves and caches their
// answers, so a new motif needs no code here.
class ClosingCards {
 public:
  ClosingCards(const DenseDeck& deck, const Pattern& pattern, int size, const Control& control);

  // One for each size in the pattern.
  static std::vector<ClosingCards> of(const DenseDeck& deck, const Pattern& pattern,
                                      const Control& control);

  int size() const { return size_; }

  // Visits the mask of closing cards for `added` with each choice of the other cards from `pool`.
  // A mask may come in several parts, and an empty one may be left out. Throws Stopped.
  template <class Visit>
  [[gnu::always_inline]] void for_each_mask(std::span<const int> pool, int added, Visit visit) {
    chosen_[0] = added;
    if (size_ == 2) return visit(mask_for(added));
    if (size_ == 3) {
      for (const int card : pool) {
        chosen_[1] = card;
        // Siblings share the pool, so this order keeps their masks together in memory.
        visit(mask_for(uint64_t{1} * card * cards_ + added));
      }
      return;
    }
    for_each_subset(pool, 1, visit);
  }

  // The same for `added` together with each of the 64 `others` from `first` on. It calls
  // `visit(other, mask)`.
  template <class Visit>
  [[gnu::always_inline]] void for_each_mask_with(std::span<const int> pool, int added, int first,
                                                 Word others, Visit visit) {
    if (size_ == 2) return;
    chosen_[0] = added;
    const uint64_t cards = cards_;
    const bool is_direct = size_ <= 4 && hash_shift_ == 0;
    Word* const entries = cache_[0];
    const size_t width = cache_[1] - entries;
    // As mask_for, with what it can keep in registers.
    const auto direct_mask = [&](uint64_t key, int other, int last) {
      Word* entry = entries + key * width;
      if (entry[0] == 0) [[unlikely]] {
        chosen_.back() = last;
        chosen_[1] = other;
        fill(entry, key);
      }
      return entry + 1;
    };
    for (; others != 0; others &= others - 1) {
      const int other = first + std::countr_zero(others);
      const uint64_t key = added * cards + other;
      if (!is_direct) {
        chosen_[1] = other;
        for_each_subset(pool, 2, [&](const Word* mask) { visit(other, mask); });
      } else if (size_ == 3) {
        visit(other, direct_mask(key, other, other));
      } else {
        for (const int card : pool) visit(other, direct_mask(key * cards + card, other, card));
      }
    }
  }

 private:
  // So many of chosen_ are given.
  template <class Visit>
  [[gnu::always_inline]] void for_each_subset(std::span<const int> pool, int given, Visit visit) {
    if (!lists_.empty() && read_lists(pool, given)) [[unlikely]] {
      for (const int card : listed_closers_) {
        add_card(one_card_.data(), card);
        visit(one_card_.data());
        remove_card(one_card_.data(), card);
      }
      return;
    }
    for (bool more = first_subset(pool, given); more; more = next_subset(pool, given))
      visit(mask_for(chosen_key()));
  }

  [[gnu::always_inline]] uint64_t chosen_key() const {
    uint64_t key = 0;
    for (const int card : chosen_) key = key * cards_ + card;
    return key;
  }

  // `key` numbers the cards in chosen_. An entry is its key plus one, then the mask.
  [[gnu::always_inline]] const Word* mask_for(uint64_t key) {
    Word* entry = cache_[hash_shift_ == 0 ? key : key * 0x9e3779b97f4a7c15 >> hash_shift_];
    if (entry[0] != key + 1) [[unlikely]]
      fill(entry, key);
    return entry + 1;
  }

  void fill(Word* entry, uint64_t key);
  void fill_by_shift(Word* mask);
  void ask_motifs(Word* mask);
  bool read_lists(std::span<const int> pool, int given);
  bool first_subset(std::span<const int> pool, int given);
  bool next_subset(std::span<const int> pool, int given);

  const DenseDeck* deck_;
  const Control* control_;
  int size_;
  int cards_;
  Pattern pattern_;
  std::vector<int> chosen_;
  std::vector<int> positions_;
  Hand all_cards_;
  MatchLists lists_;
  std::vector<int> listed_closers_;  // the cards of all the masks, each as often as it occurs
  std::vector<Word> one_card_;
  bool keys_are_unique_;
  bool takes_shifts_ = false;
  int hash_shift_ = 0;  // zero if every key has an entry of its own
  AlignedRows<Word> cache_{0, 0};
};

}  // namespace isodeck
