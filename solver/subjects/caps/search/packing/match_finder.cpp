// Every rule but the quad depends only on which attributes each pair of cards differs in, and one
// XOR gives that as a mask.
#include "subjects/caps/search/packing/match_finder.hpp"

#include <algorithm>
#include <bit>

#include "subjects/caps/search/shape.hpp"

namespace isodeck::caps {

class RuleFinder {
 public:
  virtual ~RuleFinder() = default;
  // Appends the rest of a match to `found`, which is empty, and returns true; or leaves it empty.
  virtual bool find(uint32_t card, std::span<const uint32_t> others, Cards& found) = 0;
};

namespace {

class QuadFinder final : public RuleFinder {
 public:
  QuadFinder(const Space& space, const Control& control)
      : control_(control), stamps_(space.size()) {}

  bool find(uint32_t card, std::span<const uint32_t> others, Cards& found) override {
    ++stamp_;
    for (const uint32_t other : others) stamps_[other] = stamp_;
    for (size_t i = 0; i < others.size(); ++i) {
      control_.throw_if_stopped();
      const uint32_t sum = card ^ others[i];
      for (size_t j = i + 1; j < others.size(); ++j) {
        if (stamps_[sum ^ others[j]] != stamp_) continue;
        found = {others[i], others[j], sum ^ others[j]};
        return true;
      }
    }
    return false;
  }

 private:
  const Control& control_;
  std::vector<uint64_t> stamps_;
  uint64_t stamp_ = 0;
};

// Cards as bit planes: plane b holds bit b of every digit.
class Differences {
 public:
  explicit Differences(const DenseDeck& dense)
      : width_(dense.deck().attributes), weights_(size_t{1} << width_) {
    for (size_t mask = 0; mask < weights_.size(); ++mask) weights_[mask] = std::popcount(mask);
    for (int card = 0; card < dense.size(); ++card) {
      uint32_t planes = 0;
      for (int a = 0; a < width_; ++a) {
        for (int digit = dense.digit(card, a), at = a; digit > 0; digit >>= 1, at += width_) {
          planes |= (digit & 1U) << at;
        }
      }
      planes_.push_back(planes);
    }
    bits_ = width_ * static_cast<int>(std::bit_width(dense.deck().values - 1U));
  }

  // The attributes in which two cards differ.
  uint32_t mask(uint32_t a, uint32_t b) const {
    const uint32_t change = planes_[a] ^ planes_[b];
    uint32_t mask = change;
    for (int shift = width_; shift < bits_; shift += width_) mask |= change >> shift;
    return mask & (weights_.size() - 1);
  }
  int weight(uint32_t mask) const { return weights_[mask]; }
  int distance(uint32_t a, uint32_t b) const { return weight(mask(a, b)); }

 private:
  int width_;
  int bits_ = 0;
  std::vector<uint8_t> weights_;
  std::vector<uint32_t> planes_;
};

// What the finders that work on differences are given.
struct FinderTools {
  const DenseDeck& dense;
  const Rule& rule;
  const Control& control;
  std::shared_ptr<const Differences> differences;

  bool matches(const Hand& hand) const {
    std::vector<const Card*> cards;
    for (const Card& card : hand) cards.push_back(&card);
    return rule.matches(cards);
  }
};

class PairFinder final : public RuleFinder {
 public:
  explicit PairFinder(const FinderTools& tools) : tools_(tools) {
    Hand pair(2, tools.dense.card(0));
    for (int a = 0; a < tools.dense.deck().attributes; ++a) {
      pair[1][a] = 1;
      if (tools.matches(pair)) distances_ |= 2U << a;
    }
  }

  bool find(uint32_t card, std::span<const uint32_t> others, Cards& found) override {
    tools_.control.throw_if_stopped();
    for (const uint32_t other : others) {
      if ((distances_ >> tools_.differences->distance(card, other) & 1) == 0) continue;
      found = {other};
      return true;
    }
    return false;
  }

 private:
  FinderTools tools_;
  uint32_t distances_ = 0;
};

// The class of three cards is fixed by their three distances and the number of attributes in which
// all differ, so the rule is asked about each such tuple once.
class TripleFinder final : public RuleFinder {
 public:
  explicit TripleFinder(const FinderTools& tools)
      : tools_(tools),
        radix_(tools.dense.deck().attributes + 1),
        is_match_(radix_ * radix_ * radix_ * radix_) {
    Hand triple(3, tools.dense.card(0));
    tabulate(triple, 0, 0);
  }

  bool find(uint32_t card, std::span<const uint32_t> others, Cards& found) override {
    const Differences& differences = *tools_.differences;
    near_.clear();
    for (const uint32_t b : others) {
      const uint32_t to_b = differences.mask(card, b);
      if ((distances_ >> differences.weight(to_b) & 1) == 0) continue;
      tools_.control.throw_if_stopped();
      for (const auto [a, to_a] : near_) {
        const uint32_t between = differences.mask(a, b);
        if (is_match_[slot(to_a, to_b, between)] == 0) continue;
        found = {a, b};
        return true;
      }
      near_.push_back({b, to_b});
    }
    return false;
  }

 private:
  struct Neighbour {
    uint32_t card, mask;
  };

  size_t slot(uint32_t x, uint32_t y, uint32_t z) const {
    const Differences& d = *tools_.differences;
    return ((d.weight(y) * radix_ + d.weight(x)) * radix_ + d.weight(z)) * radix_ +
           d.weight(x & y & z);
  }

  // Runs over the multisets of the five kinds of column; the first card is all zeros.
  void tabulate(Hand& triple, int attribute, int least_kind) {
    static constexpr Digit kColumns[5][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 2}};
    const Deck deck = tools_.dense.deck();
    if (attribute == deck.attributes) return record(triple);
    for (int kind = least_kind; kind < (deck.values > 2 ? 5 : 4); ++kind) {
      triple[1][attribute] = kColumns[kind][0];
      triple[2][attribute] = kColumns[kind][1];
      tabulate(triple, attribute + 1, kind);
    }
  }

  void record(const Hand& triple) {
    const Differences& d = *tools_.differences;
    const uint32_t a = tools_.dense.index(triple[1]);
    const uint32_t b = tools_.dense.index(triple[2]);
    if (a == 0 || b == 0 || a == b || !tools_.matches(triple)) return;
    is_match_[slot(d.mask(0, a), d.mask(0, b), d.mask(a, b))] = 1;
    distances_ |= 1U << d.distance(0, a);
  }

  FinderTools tools_;
  size_t radix_;
  std::vector<uint8_t> is_match_;
  uint32_t distances_ = 0;  // those that occur in a match
  std::vector<Neighbour> near_;
};

// For matches of four cards or more: grows a clique of cards that fit pairwise, and asks the rule.
// In a Set all pairs differ in the same attributes; in like:HAND they use up the model's distances.
class CliqueFinder final : public RuleFinder {
 public:
  explicit CliqueFinder(const FinderTools& tools)
      : tools_(tools),
        is_set_(tools.rule.name() == "set"),
        spare_(tools.dense.deck().attributes + 1),
        candidates_(tools.rule.size()) {
    const Hand model = model_match(tools.dense.deck(), tools.rule);
    for (size_t i = 0; i < model.size(); ++i) {
      for (size_t j = 0; j < i; ++j) ++spare_[distance(model[i], model[j])];
    }
  }

  bool find(uint32_t card, std::span<const uint32_t> others, Cards& found) override {
    clique_ = {card};
    if (!extend(others)) return false;
    found.assign(clique_.begin() + 1, clique_.end());
    return true;
  }

 private:
  // `pool` holds the cards that fit all of the clique but perhaps its last card.
  bool extend(std::span<const uint32_t> pool) {
    tools_.control.throw_if_stopped();
    const size_t missing = candidates_.size() - clique_.size();
    if (missing == 0) return is_set_ || tools_.matches(tools_.dense.hand(clique_));
    Cards& fitting = candidates_[clique_.size()];
    fitting.clear();
    for (const uint32_t card : pool) {
      if (fits_last(card)) fitting.push_back(card);
    }
    for (size_t i = 0; i + missing <= fitting.size(); ++i) {
      const uint32_t card = fitting[i];
      const size_t size = clique_.size();
      const bool affordable = spend(card, size, 1);
      clique_.push_back(card);
      const bool done = affordable && extend(std::span(fitting).subspan(i + 1));
      spend(card, size, -1);
      if (done) return true;
      clique_.pop_back();
    }
    return false;
  }

  bool fits_last(uint32_t card) const {
    const Differences& d = *tools_.differences;
    if (!is_set_) return spare_[d.distance(card, clique_.back())] > 0;
    if (clique_.size() == 1) return true;
    const uint32_t varying = d.mask(clique_[0], clique_[1]);
    return d.mask(card, clique_.back()) == varying && d.mask(card, clique_[0]) == varying;
  }

  // Takes the card's distances to the first `size` of the clique from the model's, or returns them.
  bool spend(uint32_t card, size_t size, int amount) {
    bool affordable = true;
    for (size_t i = 0; i < size && !is_set_; ++i) {
      int& spare = spare_[tools_.differences->distance(card, clique_[i])];
      spare -= amount;
      affordable = affordable && spare >= 0;
    }
    return affordable;
  }

  FinderTools tools_;
  bool is_set_;
  std::vector<int> spare_;
  std::vector<Cards> candidates_;
  Cards clique_;
};

}  // namespace

MatchFinder::MatchFinder(const Space& space, const Control& control) {
  std::shared_ptr<const Differences> differences;
  for (const RulePtr& rule : space.pattern().rules()) {
    if (rule->name() == "quad") {
      finders_.push_back(std::make_unique<QuadFinder>(space, control));
      continue;
    }
    if (!differences) differences = std::make_shared<Differences>(space.dense());
    const FinderTools tools{space.dense(), *rule, control, differences};
    if (rule->size() == 2) {
      finders_.push_back(std::make_unique<PairFinder>(tools));
    } else if (rule->size() == 3) {
      finders_.push_back(std::make_unique<TripleFinder>(tools));
    } else {
      finders_.push_back(std::make_unique<CliqueFinder>(tools));
    }
  }
}

MatchFinder::~MatchFinder() = default;

const Cards& MatchFinder::find(uint32_t card, std::span<const uint32_t> others) {
  found_.clear();
  for (const auto& finder : finders_) {
    if (finder->find(card, others, found_)) break;
  }
  return found_;
}

}  // namespace isodeck::caps
