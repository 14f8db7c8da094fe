#include "subjects/squares/classes.hpp"

#include <algorithm>
#include <set>

#include "algebra/orbits.hpp"
#include "deck/dense_deck.hpp"
#include "kernels/trits.hpp"
#include "subjects/squares/formula.hpp"
#include "symmetry/groups.hpp"

namespace isodeck::squares {
namespace {

struct Steps {
  uint16_t right;
  uint16_t down;
};

using CardMap = std::vector<uint16_t>;

template <class Change>
CardMap card_map(const DenseDeck& dense, Change change) {
  CardMap map;
  for (Card& card : dense.all_cards()) {
    change(card);
    map.push_back(dense.index(card));
  }
  return map;
}

void negate_digit(Digit& digit) { digit = (3 - digit) % 3; }

class StepOrbits {
 public:
  explicit StepOrbits(const DenseDeck& dense)
      : cards_(dense.size()),
        labels_(cards_ * cards_),
        generators_{
            card_map(dense, [](Card& card) { negate_digit(card[0]); }),
            card_map(dense, [](Card& card) { std::swap(card.front(), card.back()); }),
            card_map(dense, [](Card& c) { std::rotate(c.begin(), c.begin() + 1, c.end()); })},
        negative_(
            card_map(dense, [](Card& c) { std::for_each(c.begin(), c.end(), negate_digit); })) {}

  // This is zero until the flood of an orbit has reached the pair.
  uint16_t& label(Steps steps) { return labels_[steps.right * cards_ + steps.down]; }

  // Returns the orbit's size.
  uint64_t flood(Steps start, uint16_t orbit) {
    std::vector<Steps> found{start};
    label(start) = orbit;
    extend_orbit(
        found, generators_,
        [](const CardMap& map, Steps steps) { return Steps{map[steps.right], map[steps.down]}; },
        [&](Steps image) { return std::exchange(label(image), orbit) == 0; });
    return found.size();
  }

  // Over the eight rotations and reflections of the array.
  uint16_t least_turned_label(Steps steps) {
    uint16_t least = label(steps);
    for (int turn = 0; turn < 4; ++turn) {
      steps = {steps.down, negative_[steps.right]};
      least = std::min({least, label(steps), label({steps.down, steps.right})});
    }
    return least;
  }

 private:
  size_t cards_;
  std::vector<uint16_t> labels_;
  std::array<CardMap, 3> generators_;
  CardMap negative_;
};

// Two ways to sort the same squares agree if each has as many kinds as both have together.
struct Comparison {
  std::set<int> labels;
  std::set<Orders> kinds;
  std::set<std::pair<int, Orders>> pairs;

  void add(int label, const Orders& kind) {
    labels.insert(label);
    kinds.insert(kind);
    pairs.emplace(label, kind);
  }
  bool agrees() const { return labels.size() == pairs.size() && kinds.size() == pairs.size(); }
};

}  // namespace

Classes find_classes(Deck deck, Control& control) {
  if (deck.attributes > kMaxClassAttributes) {
    throw InputError("the orbits of {} do not fit in memory: the limit is 3^{}", deck.name(),
                     kMaxClassAttributes);
  }
  const DenseDeck dense(deck);
  StepOrbits orbits(dense);
  std::vector<Trits> trits;
  for (int card = 0; card < dense.size(); ++card) trits.push_back(to_trits(card));

  std::vector<std::pair<Steps, Orders>> firsts;  // of each orbit
  std::set<std::pair<int, Orders>> seen;         // every orbit with all the orders in it
  double flooded = 0;  // the time goes into the floods, which the first few cards start
  for (int right = 0; right < dense.size(); ++right) {
    for (int down = 0; down < dense.size(); ++down) {
      control.throw_if_stopped();
      const Steps steps{static_cast<uint16_t>(right), static_cast<uint16_t>(down)};
      const Orders orders = direction_weights(trits[right], trits[down]);
      if (!is_possible(orders)) continue;
      if (const int label = orbits.label(steps); label != 0) {
        if (orders != firsts[label - 1].second) seen.emplace(label, orders);
        continue;
      }
      firsts.emplace_back(steps, orders);
      seen.emplace(firsts.size(), orders);
      const uint64_t pairs = orbits.flood(steps, firsts.size());
      flooded += static_cast<double>(pairs);
      control.report({flooded / dense.size() / dense.size(), firsts.size(), "orbits"});
      const mpz_class size = deck.size() * pairs;
      if (size * square_stabiliser(deck, orders) != wreath_action(deck)->order()) {
        throw CheckFailed("an orbit of type {} has {} squares, against its stabiliser's formula",
                          type_name(orders), size.get_str());
      }
    }
  }

  Comparison fixed;
  Comparison turned;
  for (const auto& [label, orders] : seen) {
    fixed.add(label, orders);
    turned.add(orbits.least_turned_label(firsts[label - 1].first),
               representative(orders, Grouping::kType));
  }
  return {.wreath_orbits = static_cast<int>(fixed.labels.size()),
          .triplet_kinds = static_cast<int>(fixed.kinds.size()),
          .classes = static_cast<int>(turned.labels.size()),
          .types = static_cast<int>(turned.kinds.size()),
          .orbits_are_triplet_kinds = fixed.agrees(),
          .classes_are_types = turned.agrees()};
}

}  // namespace isodeck::squares
