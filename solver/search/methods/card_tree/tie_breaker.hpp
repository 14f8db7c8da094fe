// Decides a child whose new card the scores left level with others.
#pragma once

#include "core/control.hpp"
#include "deck/dense_deck.hpp"
#include "search/methods/card_tree/matcher.hpp"
#include "symmetry/action.hpp"

namespace isodeck::search {

struct Tie {
  Colours colours;          // of all the child's cards
  std::vector<int> rivals;  // the positions of the other cards that are level with the last

  // The rivals must be known already. `gap(i)` is how far the i-th of the n older cards scores
  // below the top.
  template <class Gap>
  void set_colours(int n, Gap gap) {
    colours.resize(n + 1);
    for (int i = 0; i < n; ++i) colours[i] = stir(gap(i) + 2);
    colours[n] = stir(1);
    for (const int rival : rivals) colours[rival] = colours[n];
  }
};

// Keeps the rivals whose score equals `own`. Returns false as soon as one has a higher score.
template <class ScoreOf>
[[gnu::always_inline]] inline bool keep_level(std::vector<int>& rivals, uint64_t own,
                                              ScoreOf score_of) {
  size_t level = 0;
  for (const int rival : rivals) {
    const uint64_t other = score_of(rival);
    if (other > own) return false;
    if (other == own) rivals[level++] = rival;
  }
  rivals.erase(rivals.begin() + static_cast<int>(level), rivals.end());
  return true;
}

// The new card's orbit under the child's stabiliser.
struct NewOrbit {
  int size = 1;
  // If wanted and found: a row of images for each other card of the orbit, which takes the new
  // card there.
  std::vector<Lane> symmetries;
};

// Its choice is part of the canonical rule. For one thread.
class TieBreaker {
 public:
  virtual ~TieBreaker() = default;
  // Whether the hand's last card is canonical. If so, orbit() describes its orbit.
  virtual bool accepts(std::span<const int> hand, const Tie& tie, bool wants_symmetries) = 0;
  const NewOrbit& orbit() const { return orbit_; }

 protected:
  NewOrbit orbit_;
};

}  // namespace isodeck::search
