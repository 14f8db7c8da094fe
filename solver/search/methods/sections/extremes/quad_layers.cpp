#include "search/methods/sections/extremes/quad_layers.hpp"

#include <algorithm>
#include <numeric>

namespace isodeck::search {
namespace {

// How many pairs of a layer have each difference.
using PairCounts = std::array<int, kMostCardsInExtremeLayer>;

PairCounts pairs_by_difference(const std::vector<int>& cards, int times) {
  PairCounts counts{};
  for (size_t i = 0; i < cards.size(); ++i) {
    for (size_t j = 0; j < i; ++j) counts[cards[i] ^ cards[j]] += times;
  }
  return counts;
}

std::vector<int> by_falling_count(const PairCounts& counts, int size) {
  std::vector<int> vectors(size - 1);
  std::iota(vectors.begin(), vectors.end(), 1);
  std::ranges::stable_sort(vectors, std::greater(), [&](int vector) { return counts[vector]; });
  return vectors;
}

// One pair of layers. The placed one's counts are times the sense.
class QuadPlacing {
 public:
  QuadPlacing(const ExtremeProblem& problem, const LayerClass& fixed, const LayerClass& placed)
      : size_(problem.layer.dense.size()),
        fixed_(fixed),
        placed_(placed),
        settled_(problem.sense * (fixed.matches + placed.matches)),
        fixed_counts_(pairs_by_difference(fixed.cards, 1)),
        placed_counts_(pairs_by_difference(placed.cards, problem.sense)),
        fixed_order_(by_falling_count(fixed_counts_, size_)) {}

  int64_t bound() const { return settled_ + best_of_rest(1, sorted_rest(1)); }

  void search(const StabiliserTree& symmetries, ExtremeHands& hands, const Control& control) {
    choose_basis();
    for (int spanned = 2; spanned <= size_; spanned *= 2) rest_[spanned] = sorted_rest(spanned);
    std::tie(symmetries_, hands_, control_) = std::tuple(&symmetries, &hands, &control);
    wanted_ = hands.wanted();
    place(1, 1, symmetries.root(), settled_);
  }

 private:
  // The placed layer's counts outside a span, the greatest first.
  PairCounts sorted_rest(int spanned) const {
    PairCounts rest{};
    std::partial_sort_copy(placed_counts_.begin() + spanned, placed_counts_.begin() + size_,
                           rest.begin(), rest.begin() + size_ - spanned, std::greater());
    return rest;
  }

  // A sum of products is greatest if both factors fall together, so no matrix gains more from the
  // differences that are not taken. The loop has no branch, since none could be predicted.
  int best_of_rest(uint32_t taken, const PairCounts& rest) const {
    int worth = 0;
    int next = 0;
    for (const int vector : fixed_order_) {
      const auto is_free = static_cast<int>(~taken >> vector & 1);
      worth += is_free * fixed_counts_[vector] * rest[next];
      next += is_free;
    }
    return worth;
  }

  // The counts that are furthest from the mean decide the most, so they are placed first.
  void choose_basis() {
    const int total = std::reduce(placed_counts_.begin(), placed_counts_.end());
    std::vector<int> span{0};
    while (std::ssize(span) < size_) {
      std::pair best{-1, 0};
      for (int vector = 1; vector < size_; ++vector) {
        if (std::ranges::count(span, vector) > 0) continue;
        int spread = 0;
        for (const int other : span)
          spread += std::abs(placed_counts_[vector ^ other] * (size_ - 1) - total);
        best = std::max(best, {spread, vector});
      }
      for (size_t i = 0, known = span.size(); i < known; ++i) span.push_back(span[i] ^ best.second);
    }
    const PairCounts counts = placed_counts_;
    for (int i = 0; i < size_; ++i) {
      placed_counts_[i] = counts[span[i]];
      coordinates_[span[i]] = i;
    }
  }

  void place(int spanned, uint32_t taken, const StabiliserTree::Node& group, int64_t worth) {
    control_->throw_if_stopped();
    if (spanned == size_) {
      std::vector<int> cards = fixed_.cards;
      for (const int card : placed_.cards) cards.push_back(size_ + images_[coordinates_[card]]);
      hands_->take(cards);
      wanted_ = hands_->wanted();
      return;
    }
    for (const int column : fixed_order_) {
      if ((taken >> column & 1) != 0 || group.leader(column) != column) continue;
      uint32_t wider = taken;
      int64_t more = worth;
      for (int i = 0; i < spanned; ++i) {
        const int image = images_[spanned + i] = images_[i] ^ column;
        wider |= 1U << image;
        more += fixed_counts_[image] * placed_counts_[spanned + i];
      }
      if (more + (2 * spanned < size_ ? best_of_rest(wider, rest_[2 * spanned]) : 0) < wanted_)
        continue;
      StabiliserTree::Spare spare;
      place(2 * spanned, wider,
            group.moves(column) ? symmetries_->child(group, column, spare, {control_}) : group,
            more);
    }
  }

  int size_;
  const LayerClass& fixed_;
  const LayerClass& placed_;
  int settled_;
  PairCounts fixed_counts_;
  PairCounts placed_counts_;
  std::vector<int> fixed_order_;
  std::array<PairCounts, kMostCardsInExtremeLayer + 1> rest_;  // by the size of the span
  std::array<int, kMostCardsInExtremeLayer> coordinates_{};
  std::array<int, kMostCardsInExtremeLayer> images_{};
  int64_t wanted_ = 0;
  const StabiliserTree* symmetries_ = nullptr;
  ExtremeHands* hands_ = nullptr;
  const Control* control_ = nullptr;
};

class QuadLayers final : public LayerSearch {
 public:
  explicit QuadLayers(const ExtremeProblem& problem) : problem_(problem) {}

  // Let w be the difference of a direction's two layers. Over the directions, the sum of w^2 is
  // known, and that of w^4 rises with the quads (bound.cpp). The greatest w^2 is at least the mean
  // of the first, and at least the ratio of the two.
  std::vector<SectionShape> shapes(int n, int64_t worth) override {
    const int64_t cards = n;
    const int64_t deck = int64_t{2} * problem_.layer.dense.size();
    const int64_t squares = deck * cards - cards * cards;
    const int64_t fewest = problem_.sense > 0 ? std::max<int64_t>(0, worth) : 0;
    const int64_t fourths =
        deck * (24 * fewest + 3 * cards * cards - 2 * cards) - cards * cards * cards * cards;
    std::vector<SectionShape> all;
    for (int first = std::min(n, problem_.layer.dense.size()); 2 * first >= n && first >= 0;
         --first) {
      const int64_t square = (2 * first - cards) * (2 * first - cards);
      if (square * (deck - 1) >= squares && square * squares >= fourths)
        all.push_back({first, n - first});
    }
    if (problem_.sense < 0) std::ranges::reverse(all);
    return all;
  }

  std::optional<SecondLayerRange> search(const ExtremeTask& task, SecondLayerRange part,
                                         ExtremeHands& hands,
                                         const Control& control) const override {
    const std::vector<LayerClass>& seconds = problem_.classes[task.shape[1]];
    // Two classes of one size are taken in one order only.
    const size_t tried =
        task.shape[0] == task.shape[1] ? task.first - seconds.data() + 1 : seconds.size();
    part.to = std::min(part.to, tried);
    for (size_t at = part.from; at < part.to; ++at) {
      const LayerClass& second = seconds[at];
      const auto [placed, fixed] =
          std::ranges::minmax({task.first, &second}, {}, &LayerClass::stabiliser);
      QuadPlacing placing(problem_, *fixed, *placed);
      if (placing.bound() >= hands.wanted())
        placing.search(symmetries_of(*fixed, control), hands, control);
      if (hands.should_hand_back()) return SecondLayerRange{at + 1, part.to};
    }
    return std::nullopt;
  }

 private:
  const StabiliserTree& symmetries_of(const LayerClass& layer, const Control& control) const {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<StabiliserTree>& known = symmetries_[&layer];
    if (!known) known = linear_parts(problem_.layer, layer.cards, control);
    return *known;
  }

  const ExtremeProblem& problem_;
  mutable std::mutex mutex_;  // guards the next
  mutable std::map<const LayerClass*, std::unique_ptr<StabiliserTree>> symmetries_;
};

}  // namespace

std::unique_ptr<LayerSearch> search_quad_layers(const ExtremeProblem& problem) {
  return std::make_unique<QuadLayers>(problem);
}

}  // namespace isodeck::search
