#include "search/methods/card_tree/matching_tie_breaker.hpp"

#include <algorithm>

#include "search/methods/card_tree/orbits.hpp"

namespace isodeck::search {
namespace {

class MatchingTieBreaker final : public TieBreaker {
 public:
  MatchingTieBreaker(const Action& action, std::unique_ptr<Matcher> matcher, const Control& control)
      : deck_(action.deck()), action_(action), matcher_(std::move(matcher)), control_(control) {}

  bool accepts(std::span<const int> hand, const Tie& tie, bool wants_symmetries) override;

 private:
  bool search_orbit(const Tie& tie, bool wants_symmetries);
  void ask_nauty_for_orbit(std::span<const int> hand, const Tie& tie);
  uint64_t signature(const Tie& tie, int position, int rounds);

  DenseDeck deck_;
  const Action& action_;
  std::unique_ptr<Matcher> matcher_;
  const Control& control_;
  std::vector<int> outsiders_;  // the rivals in other orbits
  Colours scratch_;
};

bool MatchingTieBreaker::accepts(std::span<const int> hand, const Tie& tie, bool wants_symmetries) {
  matcher_->load(hand, tie.colours);
  if (!search_orbit(tie, wants_symmetries)) ask_nauty_for_orbit(hand, tie);
  if (outsiders_.empty()) return true;

  const std::vector<int> other_orbits = outsiders_;
  const int last = static_cast<int>(hand.size()) - 1;
  for (const int rounds : {1, 3}) {
    const auto signature_of = [&](int position) {
      if (control_.stopped()) throw Stopped();
      return signature(tie, position, rounds);
    };
    if (!keep_level(outsiders_, signature_of(last), signature_of)) return false;
    if (outsiders_.empty()) return true;
  }

  const auto among = [](const std::vector<int>& all, int item) {
    return std::find(all.begin(), all.end(), item) != all.end();
  };
  std::vector<int> own_orbit{hand.back()};
  for (const int rival : tie.rivals) {
    if (!among(other_orbits, rival)) own_orbit.push_back(hand[rival]);
  }
  std::vector<int> candidates = own_orbit;
  for (const int rival : outsiders_) candidates.push_back(hand[rival]);
  return among(own_orbit, first_in_least_image(deck_, action_, hand, candidates, control_));
}

bool MatchingTieBreaker::search_orbit(const Tie& tie, bool wants_symmetries) {
  const size_t row = blocks_for(deck_.size()) * kBlockCards;
  orbit_.size = 1;
  orbit_.symmetries.clear();
  outsiders_.clear();
  for (const int rival : tie.rivals) {
    if (control_.stopped()) throw Stopped();
    const Matcher::Answer answer = matcher_->find_symmetry(rival);
    if (answer == Matcher::Answer::kGaveUp) return false;
    if (answer == Matcher::Answer::kNo) {
      outsiders_.push_back(rival);
      continue;
    }
    ++orbit_.size;
    if (!wants_symmetries) continue;
    orbit_.symmetries.resize(orbit_.symmetries.size() + row);
    matcher_->write_symmetry(&*(orbit_.symmetries.end() - row));
  }
  return true;
}

void MatchingTieBreaker::ask_nauty_for_orbit(std::span<const int> hand, const Tie& tie) {
  const std::vector<int> orbit =
      orbit_of(deck_, action_.stabiliser(deck_.hand(hand), {&control_}), hand.back());
  orbit_.size = static_cast<int>(orbit.size());
  orbit_.symmetries.clear();
  outsiders_.clear();
  for (const int rival : tie.rivals) {
    if (std::count(orbit.begin(), orbit.end(), hand[rival]) == 0) outsiders_.push_back(rival);
  }
}

// A hash of the whole hand, as seen from one card.
uint64_t MatchingTieBreaker::signature(const Tie& tie, int position, int rounds) {
  scratch_ = tie.colours;
  scratch_[position] = stir(scratch_[position] + 1);
  for (int round = 0; round < rounds; ++round) matcher_->refine(scratch_);
  uint64_t sum = 0;
  for (const uint64_t colour : scratch_) sum += colour;
  return sum;
}

}  // namespace

std::unique_ptr<TieBreaker> matching_tie_breaker(const Action& action,
                                                 std::unique_ptr<Matcher> matcher,
                                                 const Control& control) {
  return std::make_unique<MatchingTieBreaker>(action, std::move(matcher), control);
}

}  // namespace isodeck::search
