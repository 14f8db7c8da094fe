#include "search/methods/sections/extremes/set_layers.hpp"

#include <algorithm>
#include <bit>

#include "kernels/card_mask.hpp"
#include "search/methods/sections/layers/layer_moment.hpp"

namespace isodeck::search {
namespace {

// A layer is up to three planes, each a mask of nine bits.
constexpr int kPlaneCards = 9;
constexpr uint32_t kPlaneMasks = 1 << kPlaneCards;
using Layer = uint32_t;
// A byte for each card of the third layer. The compiler's own vectors suit every processor.
using Bytes = uint8_t __attribute__((vector_size(16)));
struct Gains {
  uint8_t operator[](int card) const { return card < 16 ? low[card] : high[card - 16]; }
  Gains operator+(const Gains& other) const { return {low + other.low, high + other.high}; }

  Bytes low{};
  Bytes high{};
};

// No `count` of the gains add up to more than `count` times any level, and all that the gains have
// above that level. A gain is at most 27, so four fit in a byte.
int bound_of_greatest(const Gains& gains, int count, uint8_t level) {
  constexpr uint64_t kEvenBytes = 0x00ff00ff00ff00ff;
  constexpr uint64_t kAddsQuarters = 0x0001000100010001;
  const Bytes levels = Bytes{} + level;
  const Bytes raised =
      (gains.low > levels ? gains.low : levels) + (gains.high > levels ? gains.high : levels);
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(raised);
  const uint64_t bytes = halves[0] + halves[1];
  const uint64_t sum = ((bytes & kEvenBytes) + (bytes >> 8 & kEvenBytes)) * kAddsQuarters >> 48;
  return static_cast<int>(sum) - (kMostCardsInExtremeLayer - count) * level;
}

class SetLayers final : public LayerSearch {
 public:
  explicit SetLayers(const ExtremeProblem& problem)
      : problem_(problem), size_(problem.layer.dense.size()) {
    for (int a = 0; a < size_; ++a) {
      for (int b = 0; b < size_; ++b) thirds_[a][b] = difference_of(3, difference_of(3, 0, a), b);
    }
  }

  std::vector<SectionShape> shapes(int n, int64_t worth) override {
    LayerMoment& moment =
        moments_[n] = {problem_.layer.dense.deck().attributes + 1, n, problem_.sense};
    std::vector<double> subsets;
    for (int size = 0; size <= size_; ++size) subsets.push_back(binomial(size_, size).get_d());
    const auto work = [&](const SectionShape& shape) {
      return static_cast<double>(problem_.classes[shape[0]].size()) * subsets[shape[2]];
    };
    moment.choose_factor(problem_.sense * worth, size_, work);
    std::vector<SectionShape> all = moment.shapes(problem_.sense * worth, size_);
    std::ranges::stable_sort(all, {}, work);
    return all;
  }

  std::optional<SecondLayerRange> search(const ExtremeTask& task, SecondLayerRange part,
                                         ExtremeHands& hands,
                                         const Control& control) const override {
    const SectionShape& shape = task.shape;
    if (moments_.at(shape[0] + shape[1] + shape[2])
            .qualifies(shape, problem_.sense * hands.wanted()))
      return Walk{*this, task, hands, control}.try_second_layers(part);
    return std::nullopt;
  }

 private:
  using LayersByWorth = std::map<int, std::vector<Layer>, std::greater<>>;

  // One task. A pair that a card completes is worth the sense. For the fewest Sets the gains count
  // the pairs with the cards that the second layer lacks, so that they are never negative.
  struct Walk {
    std::optional<SecondLayerRange> try_second_layers(SecondLayerRange part) {
      const int sense = layers.problem_.sense;
      const int first_size = task.shape[0];
      const int count = task.shape[1];
      const int first_worth = sense * task.first->matches;
      const int settled = first_worth - (sense < 0 ? count * first_size : 0);
      const int spread = sense > 0 ? task.shape[2] : layers.size_ - task.shape[2];
      const Layer flip = sense > 0 ? 0 : (Layer{1} << layers.size_) - 1;
      const auto usual =
          static_cast<uint8_t>((first_size * spread + layers.size_ / 2) / layers.size_ + 1);
      most_own = sense * layers.problem_.classes[count].front().matches;
      const LayersByWorth& all = layers.second_layers(task.shape[2], control);
      size_t total = 0;
      for (const auto& [worth, seconds] : all) total += seconds.size();
      part.to = std::min(part.to, total);
      size_t end = 0;
      for (const auto& [worth, seconds] : all) {
        const size_t start = std::exchange(end, end + seconds.size());
        if (start >= part.to || end <= part.from) continue;
        // Two layers of one size may change places.
        if (first_size == task.shape[2] && worth > first_worth) continue;
        control.throw_if_stopped();
        const int64_t lacking = hands.wanted() - settled - worth - most_own;
        // A card of the third layer is in at most one pair with each card of either other layer.
        // The second layers that follow are worth less still.
        if (lacking > count * std::min(first_size, spread)) break;
        if (rows.empty()) make_rows();
        for (size_t at = std::max(start, part.from), last = std::min(end, part.to); at < last;
             ++at) {
          const Layer layer = seconds[at - start];
          const Layer bits = layer ^ flip;
          const Gains sum = rows[0][bits % kPlaneMasks] +
                            rows[1][bits / kPlaneMasks % kPlaneMasks] +
                            rows[2][bits / kPlaneMasks / kPlaneMasks];
          if (std::min(bound_of_greatest(sum, count, usual),
                       bound_of_greatest(sum, count, usual - 1)) < lacking ||
              bound_of_greatest(sum, count, usual + 1) < lacking)
            continue;
          gains = sum;
          second = layer;
          sort_gains();
          needed = hands.wanted();
          choose_third(0, count, 0, settled + worth, 0);
          if (hands.should_hand_back()) return SecondLayerRange{at + 1, part.to};
        }
      }
      return std::nullopt;
    }

    void make_rows() {
      rows.resize(3);
      for (int card = 0; card < layers.size_; ++card) {
        std::array<uint8_t, kMostCardsInExtremeLayer> completed{};
        for (const int held : task.first->cards) completed[layers.thirds_[held][card]] = 1;
        const auto own = std::bit_cast<Gains>(completed);
        const uint32_t bit = 1U << card % kPlaneCards;
        for (uint32_t earlier = 0; earlier < bit; ++earlier)
          rows[card / kPlaneCards][bit + earlier] = rows[card / kPlaneCards][earlier] + own;
      }
    }

    void sort_gains() {
      for (int card = 0; card < layers.size_; ++card) keys[card] = gains[card] * keys.size() + card;
      for (int card = 0; card < layers.size_; ++card) {
        uint16_t rank = 0;
#pragma omp simd reduction(+ : rank)
        for (size_t other = 0; other < keys.size(); ++other)
          rank += keys[other] > keys[card] ? 1 : 0;
        order[rank] = card;
      }
      for (int i = 0; i < layers.size_; ++i) sums[i + 1] = sums[i] + gains[order[i]];
    }

    // `own` is the worth of the Sets within the third layer so far, which for the fewest only
    // falls.
    void choose_third(int from, int left, Layer third, int worth, int own) {
      if (left == 0) {
        if (worth + own >= needed) report(third);
        return;
      }
      const int sense = layers.problem_.sense;
      const int hope = worth + (sense > 0 ? most_own : std::min(most_own, own));
      for (int i = from; i + left <= layers.size_ && hope + sums[i + left] - sums[i] >= needed;
           ++i) {
        const int card = order[i];
        choose_third(i + 1, left - 1, third | Layer{1} << card, worth + gains[card],
                     own + sense * layers.sets_with(card, third));
      }
    }

    void report(Layer third) {
      std::vector<int> cards = task.first->cards;
      const Word others = second | Word{third} << layers.size_;
      for (const int card : CardsOf(&others, 1)) cards.push_back(layers.size_ + card);
      hands.take(cards);
      needed = hands.wanted();
    }

    const SetLayers& layers;
    const ExtremeTask& task;
    ExtremeHands& hands;
    const Control& control;
    std::vector<std::array<Gains, kPlaneMasks>>
        rows;  // by plane, and by the second layer's cards in it
    Gains gains{};
    std::array<uint16_t, kMostCardsInExtremeLayer> keys{};
    std::array<int, kMostCardsInExtremeLayer> order{};     // by falling gain
    std::array<int, kMostCardsInExtremeLayer + 1> sums{};  // of the first gains in that order
    Layer second = 0;
    int most_own = 0;
    int64_t needed = 0;
  };

  int sets_with(int card, Layer others) const {
    int ends = 0;
    for (Layer rest = others; rest != 0; rest &= rest - 1)
      ends += static_cast<int>(others >> thirds_[card][std::countr_zero(rest)] & 1);
    return ends / 2;
  }

  const LayersByWorth& second_layers(int size, const Control& control) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = seconds_.find(size); known != seconds_.end()) return known->second;
    return seconds_[size] = list_layers(size, control);
  }

  // Some translate of any layer has its fullest plane first, and that plane the least of its own
  // translates.
  LayersByWorth list_layers(int size, const Control& control) const {
    const int plane_cards = std::min(size_, kPlaneCards);
    const uint32_t masks = 1U << plane_cards;
    std::vector<int> sets(masks);
    std::vector<std::vector<uint32_t>> by_size(plane_cards + 1);
    for (uint32_t mask = 0; mask < masks; ++mask) {
      if (mask > 0)
        sets[mask] = sets[mask & (mask - 1)] + sets_with(std::countr_zero(mask), mask & (mask - 1));
      by_size[std::popcount(mask)].push_back(mask);
    }
    LayersByWorth all;
    std::vector<std::vector<Layer>> by_sets(size_t{1} * size_ * size_);
    std::vector<int> crossing(masks);
    for (uint32_t first = 0; first < masks; ++first) {
      control.throw_if_stopped();
      const int most = std::popcount(first);
      if (most > size || 3 * most < size || !leads_translates(first, plane_cards)) continue;
      for (uint32_t second = 0; second < (size_ > kPlaneCards ? masks : 1); ++second) {
        const int last_size = size - most - std::popcount(second);
        if (std::popcount(second) > most || last_size < 0 ||
            last_size > (size_ > kPlaneCards ? most : 0))
          continue;
        const Layer two = first | second << kPlaneCards;
        for (int card = 0; last_size > 0 && card < plane_cards; ++card) {
          const int own = sets_with(2 * kPlaneCards + card, two);
          for (uint32_t earlier = 0; earlier < 1U << card; ++earlier)
            crossing[(1U << card) + earlier] = crossing[earlier] + own;
        }
        for (const uint32_t last : by_size[last_size])
          by_sets[sets[first] + sets[second] + sets[last] + crossing[last]].push_back(
              two | last << 2 * kPlaneCards);
      }
    }
    for (int count = 0; count < std::ssize(by_sets); ++count) {
      if (!by_sets[count].empty()) all[problem_.sense * count] = std::move(by_sets[count]);
    }
    return all;
  }

  static bool leads_translates(uint32_t mask, int cards) {
    for (int shift = 1; shift < cards; ++shift) {
      uint32_t image = 0;
      for (int card = 0; card < cards; ++card)
        image |= (mask >> card & 1) << difference_of(3, card, shift);
      if (image < mask) return false;
    }
    return true;
  }

  const ExtremeProblem& problem_;
  int size_;
  std::array<std::array<uint8_t, kMostCardsInExtremeLayer>, kMostCardsInExtremeLayer> thirds_{};
  std::map<int, LayerMoment> moments_;  // by the size of the hand
  mutable std::mutex mutex_;            // guards the next
  mutable std::map<int, LayersByWorth> seconds_;
};

}  // namespace

std::unique_ptr<LayerSearch> search_set_layers(const ExtremeProblem& problem) {
  return std::make_unique<SetLayers>(problem);
}

}  // namespace isodeck::search
