#include "deck/patterns/closing_cards.hpp"

#include <algorithm>

namespace isodeck {

ClosingCards::ClosingCards(const DenseDeck& deck, const Pattern& pattern, int size,
                           const Control& control)
    : deck_(&deck),
      control_(&control),
      size_(size),
      cards_(deck.size()),
      pattern_(pattern.of_size(size)),
      chosen_(size - 1),
      positions_(size - 1),
      all_cards_(deck.all_cards()),
      one_card_(words_for(cards_)) {
  // The masks of short matches stay in the cache, which is quicker than any list.
  constexpr int kShortestListedMatch = 5;
  if (size >= kShortestListedMatch) lists_ = MatchLists(pattern_);
  constexpr size_t kCacheWords = size_t{1} << 21;
  // A list of matches may have dozens of sizes, and then they share.
  constexpr size_t kFullCaches = 4;
  const size_t words = kCacheWords * kFullCaches / std::max(kFullCaches, pattern.sizes().size());
  const size_t width = words_for(cards_) + 1;
  const size_t room = std::max<size_t>(words / width, 2);
  const mpz_class keys = power(cards_, size - 1);
  keys_are_unique_ = keys.fits_slong_p();
  takes_shifts_ = keys_are_unique_ && deck.deck().is_plain() && pattern_.is_wreath_invariant() &&
                  !std::ranges::all_of(pattern_.motifs(), &Motif::lists_completions);
  size_t entries = std::bit_floor(room);
  if (keys <= room) {
    entries = keys.get_ui();
  } else {
    hash_shift_ = 64 - std::countr_zero(entries);
  }
  cache_ = AlignedRows<Word>(entries, width);
}

std::vector<ClosingCards> ClosingCards::of(const DenseDeck& deck, const Pattern& pattern,
                                           const Control& control) {
  std::vector<ClosingCards> all;
  for (const int size : pattern.sizes()) all.emplace_back(deck, pattern, size, control);
  return all;
}

void ClosingCards::fill(Word* entry, uint64_t key) {
  entry[0] = 0;  // a stop leaves the entry empty
  Word* mask = entry + 1;
  if (hash_shift_ == 0 && !std::ranges::is_sorted(chosen_)) {
    // The order of the cards does not matter, so the motifs are asked only about the ascending one.
    const std::vector<int> given = chosen_;
    std::ranges::sort(chosen_);
    std::copy_n(mask_for(chosen_key()), words_for(cards_), mask);
    chosen_ = given;
  } else if (takes_shifts_ && chosen_[0] != 0) {
    fill_by_shift(mask);
  } else {
    ask_motifs(mask);
  }
  if (keys_are_unique_) entry[0] = key + 1;
}

// Adding one card to all the others, digit by digit, is a wreath map. So the motifs are asked only
// about the choices that begin with the card 0.
void ClosingCards::fill_by_shift(Word* mask) {
  const std::vector<int> given = chosen_;
  const Card& shift = all_cards_[given[0]];
  const int values = deck_->deck().values;
  const auto shifted = [&](int card, bool forwards) {
    int number = 0;
    for (size_t a = 0; a < shift.size(); ++a) {
      const int digit = all_cards_[card][a] + (forwards ? shift[a] : values - shift[a]);
      number = number * values + digit - (digit >= values ? values : 0);
    }
    return number;
  };
  for (int& card : chosen_) card = shifted(card, false);
  // A copy, since the two masks may share an entry of the cache.
  const Word* const found = mask_for(chosen_key());
  const std::vector<Word> closers(found, found + words_for(cards_));
  chosen_ = given;
  std::fill_n(mask, closers.size(), 0);
  for (const int card : CardsOf(closers.data(), words_for(cards_)))
    add_card(mask, shifted(card, true));
}

void ClosingCards::ask_motifs(Word* mask) {
  std::fill(mask, mask + words_for(cards_), 0);
  std::vector<const Card*> cards(size_);
  for (int i = 0; i + 1 < size_; ++i) cards[i] = &all_cards_[chosen_[i]];
  for (const MotifPtr& motif : pattern_.motifs()) {
    if (motif->lists_completions()) {
      motif->for_each_completion(CardRefs(cards).first(size_ - 1), [&](const Card& last) {
        if (const int card = deck_->find(last); card >= 0) add_card(mask, card);
      });
      continue;
    }
    for (int card = 0; card < cards_; ++card) {
      if (control_->stopped()) throw Stopped();
      if (std::ranges::find(chosen_, card) != chosen_.end()) continue;
      cards.back() = &all_cards_[card];
      if (motif->matches(cards)) add_card(mask, card);
    }
  }
  for (const int card : chosen_) remove_card(mask, card);
}

// False if the subsets are fewer. A match through the given cards is closed by its one card outside
// the pool or, if it has none, by each of those in the pool.
bool ClosingCards::read_lists(std::span<const int> pool, int given) {
  if (!lists_.beats_subsets(chosen_[0], pool.size(), size_ - 1 - given)) return false;
  control_->throw_if_stopped();
  const std::span<const int> held = std::span(chosen_).first(given);
  std::vector<Word> at_hand(words_for(cards_));
  for (const int card : pool) add_card(at_hand.data(), card);
  for (const int card : held) add_card(at_hand.data(), card);
  listed_closers_.clear();
  lists_.for_each_with(held[0], [&](std::span<const int> match) {
    if (!std::ranges::binary_search(match, held.back())) return;
    const auto is_missing = [&](int card) { return !has_card(at_hand.data(), card); };
    const auto missing = std::ranges::count_if(match, is_missing);
    if (missing > 1) return;
    std::ranges::copy_if(match, std::back_inserter(listed_closers_), [&](int card) {
      return missing == 1 ? is_missing(card) : card != held[0] && card != held.back();
    });
  });
  return true;
}

bool ClosingCards::first_subset(std::span<const int> pool, int given) {
  if (pool.size() < size_ - 1 - given) return false;
  for (int i = given; i < size_ - 1; ++i) chosen_[i] = pool[positions_[i] = i - given];
  return true;
}

bool ClosingCards::next_subset(std::span<const int> pool, int given) {
  const int last = size_ - 2;
  int i = last;
  while (i >= given && positions_[i] == pool.size() - 1 - (last - i)) --i;
  if (i < given) return false;
  if (i < last && control_->stopped()) throw Stopped();
  for (int position = positions_[i] + 1; i <= last; ++i, ++position) {
    chosen_[i] = pool[positions_[i] = position];
  }
  return true;
}

}  // namespace isodeck
