// The least image of a hand is the least, over the orders of its cards, of the ordered list's own
// least image (a NormalForm). So build the order card by card, trying only those that give the
// least next image, one from each orbit of the symmetries that fix the cards so far, and abandon a
// branch once it falls behind the best (after Linton, Finding the smallest image of a set, 2004).
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "algebra/sampled_group.hpp"

namespace isodeck {

// Past this many cards, it pays to narrow down the first card before searching.
inline constexpr size_t kLargeHand = 1000;

// A Frame is a partly chosen map. It spells the image as a sequence of its own Symbols:
//   bool complete()                  the whole image is spelt
//   vector<int> candidates(Effort&)  a set of cards that holds each best next one
//   span<const Symbol> narrow(vector<int>& candidates, Effort&)
//                                    keeps the best ones, and gives the symbols that they add
//   void place(int card, Effort&)
//   kNarrowsSlowly                   whether it pays to drop symmetric candidates before narrowing
template <class Frame>
class OrderSearch {
 public:
  explicit OrderSearch(Effort effort) : effort_(effort) {}

  // `starts`, unless empty, holds the first card of every best order.
  std::vector<int> best_order(const Frame& start, size_t cards, SampledGroup symmetries,
                              std::vector<int> starts = {}) {
    starts_ = std::move(starts);
    const Symmetries all{std::make_shared<const SampledGroup>(std::move(symmetries))};
    // A first pass over short orders spares a large hand the long descents from poor beginnings.
    if (cards > kLargeHand) {
      horizon_ = kScoutedCards;
      explore(start, 0, all);
      starts_ = best_starts_;
    }
    horizon_ = SIZE_MAX;
    explore(start, 0, all);
    return best_order_;
  }

 private:
  using Symbol = typename Frame::Symbol;
  static constexpr int kNoCard = -1;
  static constexpr size_t kScoutedCards = 8;

  // The group fixes every card of the order so far, except perhaps `unfixed`: most branches end
  // before they need its stabiliser.
  struct Symmetries {
    std::shared_ptr<const SampledGroup> group;
    int unfixed = kNoCard;
  };

  void explore(Frame frame, size_t position, Symmetries symmetries) {
    const size_t depth = order_.size();
    while (!reach_end(frame, position)) {
      std::vector<int> cards =
          order_.empty() && !starts_.empty() ? starts_ : frame.candidates(effort_);
      if (!Frame::kNarrowsSlowly && !offer(frame.narrow(cards, effort_), position)) break;
      const bool had_choice = cards.size() > 1 || order_.empty();
      if (had_choice) drop_symmetric(cards, symmetries);
      if (Frame::kNarrowsSlowly && !offer(frame.narrow(cards, effort_), position)) break;
      for (const int card : std::span(cards).first(cards.size() - 1)) {
        Frame child = frame;
        child.place(card, effort_);
        order_.push_back(card);
        explore(std::move(child), position, {symmetries.group, card});
        order_.pop_back();
      }
      frame.place(cards.back(), effort_);
      order_.push_back(cards.back());
      if (had_choice) symmetries.unfixed = cards.back();
    }
    order_.resize(depth);
  }

  void drop_symmetric(std::vector<int>& cards, Symmetries& symmetries) {
    if (symmetries.group->trivial()) return;
    if (symmetries.unfixed != kNoCard) {
      symmetries = {std::make_shared<const SampledGroup>(
          symmetries.group->fixing(symmetries.unfixed, effort_))};
    }
    symmetries.group->keep_one_per_orbit(cards, effort_);
  }

  // Extends the current image, which equals the best up to `position`. False if it falls behind.
  bool offer(std::span<const Symbol> symbols, size_t& position) {
    const auto [mine, best] =
        std::mismatch(symbols.begin(), symbols.end(), best_.begin() + position, best_.end());
    position += symbols.size();
    if (mine == symbols.end()) return true;
    if (best != best_.end() && *best < *mine) return false;
    best_.erase(best, best_.end());
    best_.insert(best_.end(), mine, symbols.end());
    best_starts_.clear();
    return true;
  }

  bool reach_end(const Frame& frame, size_t position) {
    if (!frame.complete() && order_.size() < horizon_) return false;
    // An order that has spelt less than the best in as many cards is about to fall behind.
    if (position < best_.size()) return true;
    if (best_starts_.empty()) best_order_ = order_;
    if (best_starts_.empty() || best_starts_.back() != order_[0]) best_starts_.push_back(order_[0]);
    return true;
  }

  Effort effort_;
  size_t horizon_ = 0;
  std::vector<int> order_;
  std::vector<int> starts_;  // if any: the only first cards to try
  std::vector<Symbol> best_;
  std::vector<int> best_order_;
  std::vector<int> best_starts_;  // the first cards of the orders that spell best_
};

}  // namespace isodeck
