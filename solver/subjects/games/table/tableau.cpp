#include "subjects/games/table/tableau.hpp"

#include "core/error.hpp"

namespace isodeck::games {

namespace {

// Has no branch that depends on the cards. Returns the number of goals kept.
size_t keep_whole_goals(CardId* cards, size_t goals, size_t width, const uint16_t* places) {
  CardId* to = cards;
  size_t kept = 0;
  for (const CardId* from = cards; goals > 0; --goals, from += width) {
    uint16_t any_place = 0;
    for (size_t i = 0; i < width; ++i) {
      any_place |= places[from[i]];
      to[i] = from[i];
    }
    const size_t stays = any_place != kNotOnTable;
    kept += stays;
    to += stays * width;
  }
  return kept;
}

// The same for the usual width, unrolled.
size_t keep_whole_triples(CardId* cards, size_t goals, const uint16_t* places) {
  size_t kept = 0;
  for (const CardId* from = cards; goals > 0; --goals, from += 3) {
    const CardId a = from[0];
    const CardId b = from[1];
    const CardId c = from[2];
    CardId* to = cards + 3 * kept;
    kept += (places[a] | places[b] | places[c]) != kNotOnTable;
    to[0] = a;
    to[1] = b;
    to[2] = c;
  }
  return kept;
}

}  // namespace

void GoalList::keep_on_table(const uint16_t* places) {
  size_ = width_ == 3 ? keep_whole_triples(cards_.data(), size_, places)
                      : keep_whole_goals(cards_.data(), size_, width_, places);
}

void GoalList::grow() {
  if (size_ == kMaxGoals) {
    throw InputError("the cards hold more than the {} goals allowed at once: use fewer cards",
                     kMaxGoals);
  }
  capacity_ = size_ == 0 ? 1 : 2 * size_;
  cards_.resize(capacity_ * width_);
}

void Tableau::take(size_t goal) {
  for (const CardId card : goals_[goal]) {
    const CardId last = cards_[--size_];
    cards_[places_[card]] = last;
    places_[last] = places_[card];
    places_[card] = kNotOnTable;
  }
  goals_.keep_on_table(places_.data());
}

void Tableau::clear() {
  for (const CardId card : cards()) places_[card] = kNotOnTable;
  size_ = 0;
  goals_.clear();
}

}  // namespace isodeck::games
