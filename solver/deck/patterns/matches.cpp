// The last card of a Set or a quad follows from the others by a sum, so it is looked up by a hash
// that respects that sum. Other patterns of three cards depend on a few counts of agreeing
// attributes, so their verdicts are remembered. The rest try every subset.
#include "deck/patterns/matches.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/error.hpp"
#include "core/integer.hpp"
#include "core/random.hpp"

namespace isodeck {
namespace {

// A smaller hand is scanned before a table could be set up.
constexpr size_t kFewestIndexedCards = 8;
constexpr size_t kFewestRememberedCards = 40;
constexpr size_t kMostRememberedCards = 4096;
constexpr size_t kMostRememberedAttributes = 32;

enum class MatchMethod { kSubsets, kSetLookup, kQuadLookup, kLongSets, kRememberedTriples };

MatchMethod match_method(const Pattern& pattern, const Hand& hand, int size) {
  if (hand.size() < kFewestIndexedCards) return MatchMethod::kSubsets;
  std::vector<std::string> names;
  for (const RulePtr& rule : pattern.rules()) {
    if (rule->size() == size) names.push_back(rule->name());
  }
  if (names.size() == 1 && names[0] == "quad") return MatchMethod::kQuadLookup;
  if (names.size() == 1 && names[0] == "set") {
    return size == 3 ? MatchMethod::kSetLookup : MatchMethod::kLongSets;
  }
  const bool remembered =
      size == 3 && hand.size() >= kFewestRememberedCards && hand.size() <= kMostRememberedCards &&
      hand[0].size() <= kMostRememberedAttributes && pattern.is_wreath_invariant();
  return remembered ? MatchMethod::kRememberedTriples : MatchMethod::kSubsets;
}

// 32 digits modulo 3: a bit for each 1 in the low half, and for each 2 in the high half.
uint64_t negate_trits(uint64_t x) { return std::rotl(x, 32); }
uint64_t add_trits(uint64_t x, uint64_t y) {
  const uint64_t mixed = (x | negate_trits(y)) ^ (negate_trits(x) | y);
  return negate_trits(x | y) ^ mixed;
}

uint64_t trit_hash(const Card& card) {
  uint64_t hash = 0;
  for (size_t a = 0; a < card.size(); ++a) {
    const uint64_t bits = mix_bits(a + 1);
    const uint64_t weight = bits & ~(bits << 32);
    if (card[a] != 0) hash = add_trits(hash, card[a] == 1 ? weight : negate_trits(weight));
  }
  return hash;
}

uint64_t xor_hash(const Card& card) {
  uint64_t hash = 0;
  for (size_t a = 0; a < card.size(); ++a) {
    for (unsigned bits = card[a]; bits != 0; bits &= bits - 1) {
      hash ^= mix_bits((16 * a) + std::countr_zero(bits) + 1);
    }
  }
  return hash;
}

// The positions of the cards by hash, in a table so sparse that most misses take one probe.
class HashedCards {
 public:
  HashedCards(const Hand& hand, uint64_t (*hash)(const Card&))
      : shift_(64 - std::bit_width(8 * hand.size())),
        first_(size_t{1} << (64 - shift_), kNone),
        next_(hand.size()) {
    for (const Card& card : hand) hashes_.push_back(hash(card));
    for (int i = 0; i < hand.size(); ++i) next_[i] = std::exchange(first_[slot(hashes_[i])], i);
  }

  uint64_t operator[](int position) const { return hashes_[position]; }

  // Calls `found` for the positions past `after` with this hash, until it returns false.
  template <class Found>
  bool find(uint64_t hash, int after, Found found) const {
    for (int i = first_[slot(hash)]; i > after; i = next_[i]) {
      if (hashes_[i] == hash && !found(i)) return false;
    }
    return true;
  }

 private:
  static constexpr int kNone = -1;
  size_t slot(uint64_t hash) const { return hash * 0x9e3779b97f4a7c15 >> shift_; }

  int shift_;
  std::vector<uint64_t> hashes_;
  std::vector<int> first_;
  std::vector<int> next_;
};

class MatchScan {
 public:
  MatchScan(const Pattern& pattern, const Hand& hand, int size, const MatchVisitor& visit,
            const Control* control)
      : pattern_(pattern),
        hand_(hand),
        count_(static_cast<int>(hand.size())),
        visit_(visit),
        control_(control),
        positions_(size),
        cards_(size) {}

  bool run(MatchMethod method) {
    if (method == MatchMethod::kSetLookup) return look_up_sets();
    if (method == MatchMethod::kQuadLookup) return look_up_quads();
    if (method == MatchMethod::kRememberedTriples) return remember_triples();
    return extend(0, 0, method == MatchMethod::kLongSets);
  }

 private:
  bool stopped() const { return control_ != nullptr && control_->stopped(); }

  bool is_match(std::initializer_list<int> positions) {
    std::copy(positions.begin(), positions.end(), positions_.begin());
    for (size_t i = 0; i < cards_.size(); ++i) cards_[i] = &hand_[positions_[i]];
    return pattern_.matches(cards_);
  }

  // Whether the newest card agrees with each earlier one just where the first two agree.
  bool continues_set(size_t newest) const {
    for (size_t i = 0; i < newest; ++i) {
      for (size_t a = 0; a < cards_[0]->size(); ++a) {
        const bool alike = (*cards_[0])[a] == (*cards_[1])[a];
        if (((*cards_[i])[a] == (*cards_[newest])[a]) != alike) return false;
      }
    }
    return true;
  }

  bool extend(size_t chosen, int from, bool only_sets) {
    if (chosen == cards_.size()) return !pattern_.matches(cards_) || visit_(positions_);
    if (stopped()) return false;
    for (int i = from; i + cards_.size() - chosen <= hand_.size(); ++i) {
      positions_[chosen] = i;
      cards_[chosen] = &hand_[i];
      if (only_sets && chosen > 1 && !continues_set(chosen)) continue;
      if (!extend(chosen + 1, i + 1, only_sets)) return false;
    }
    return true;
  }

  bool look_up_sets() {
    const HashedCards hashed(hand_, trit_hash);
    for (int i = 0; i < count_; ++i) {
      if (stopped()) return false;
      for (int j = i + 1; j < count_; ++j) {
        const auto found = [&](int k) { return !is_match({i, j, k}) || visit_(positions_); };
        if (!hashed.find(negate_trits(add_trits(hashed[i], hashed[j])), j, found)) return false;
      }
    }
    return true;
  }

  bool look_up_quads() {
    const HashedCards hashed(hand_, xor_hash);
    for (int i = 0; i < count_; ++i) {
      for (int j = i + 1; j < count_; ++j) {
        if (stopped()) return false;
        for (int k = j + 1; k < count_; ++k) {
          const auto found = [&](int l) { return !is_match({i, j, k, l}) || visit_(positions_); };
          if (!hashed.find(hashed[i] ^ hashed[j] ^ hashed[k], k, found)) return false;
        }
      }
    }
    return true;
  }

  // Row i holds, for each later card, the attributes in which it agrees with card i.
  std::vector<std::vector<uint32_t>> agreements() const {
    std::vector<std::vector<uint32_t>> rows(count_);
    for (int i = 0; i < count_; ++i) {
      for (int j = i + 1; j < count_; ++j) {
        uint32_t& mask = rows[i].emplace_back();
        for (size_t a = 0; a < hand_[i].size(); ++a)
          mask |= uint32_t{hand_[i][a] == hand_[j][a]} << a;
      }
    }
    return rows;
  }

  bool remember_triples() {
    enum Verdict : uint8_t { kUnknown, kNo, kYes };
    const size_t radix = hand_[0].size() + 1;
    std::vector<Verdict> verdicts(radix * radix * radix * radix, kUnknown);
    const auto agree = agreements();
    for (int i = 0; i < count_; ++i) {
      for (int j = i + 1; j < count_; ++j) {
        if (stopped()) return false;
        const uint32_t ij = agree[i][j - i - 1];
        const size_t first = std::popcount(ij) * radix;
        for (int k = j + 1; k < count_; ++k) {
          const uint32_t ik = agree[i][k - i - 1];
          const size_t pairs = ((first + count_bits(ik)) * radix) + count_bits(agree[j][k - j - 1]);
          Verdict& verdict = verdicts[(pairs * radix) + count_bits(ij & ik)];
          if (verdict == kUnknown) verdict = is_match({i, j, k}) ? kYes : kNo;
          if (verdict == kYes && !visit_(std::array{i, j, k})) return false;
        }
      }
    }
    return true;
  }

  // Without the processor's own instruction, a table beats std::popcount.
  static size_t count_bits(uint32_t mask) {
    static constexpr std::array kBits = [] {
      std::array<uint8_t, 1 << 11> bits{};
      for (unsigned i = 0; i < bits.size(); ++i) bits[i] = std::popcount(i);
      return bits;
    }();
    return kBits[mask & 2047] + kBits[mask >> 11 & 2047] + kBits[mask >> 22];
  }

  const Pattern& pattern_;
  const Hand& hand_;
  int count_;
  const MatchVisitor& visit_;
  const Control* control_;
  std::vector<int> positions_;
  std::vector<const Card*> cards_;
};

// The cards that the search for long Sets tries, if each attribute takes its values at random. Each
// start of a Set meets every later card, and with many values most subsets are such starts.
double long_set_trials(const Hand& hand, int size) {
  std::vector<double> chance_of_start(size, 1);
  for (size_t a = 0; a < hand[0].size(); ++a) {
    std::vector<bool> used(size);
    for (const Card& card : hand) used[card[a]] = true;
    const auto values = static_cast<double>(std::count(used.begin(), used.end(), true));
    double alike = 1;
    double different = 1;
    for (int cards = 2; cards < size; ++cards) {
      alike /= values;
      different *= std::max(0.0, 1 - (cards - 1) / values);
      chance_of_start[cards] *= alike + different;
    }
  }
  double trials = 0;
  for (int cards = 2; cards < size; ++cards) {
    trials += chance_of_start[cards] * binomial(hand.size(), cards + 1).get_d();
  }
  return trials;
}

}  // namespace

bool for_each_match(const Pattern& pattern, const Hand& hand, const MatchVisitor& visit,
                    const Control* control) {
  for (const int size : pattern.sizes()) {
    MatchScan scan(pattern, hand, size, visit, control);
    if (!scan.run(match_method(pattern, hand, size))) return false;
  }
  return true;
}

bool for_each_match_plain(const Pattern& pattern, const Hand& hand, const MatchVisitor& visit) {
  for (const int size : pattern.sizes()) {
    if (!MatchScan(pattern, hand, size, visit, nullptr).run(MatchMethod::kSubsets)) return false;
  }
  return true;
}

uint64_t count_matches(const Pattern& pattern, const Hand& hand, const Control* control) {
  uint64_t count = 0;
  const auto tally = [&](std::span<const int>) {
    ++count;
    return true;
  };
  if (!for_each_match(pattern, hand, tally, control)) throw Stopped();
  return count;
}

double matching_cost(const Pattern& pattern, const Hand& hand) {
  const auto subsets = [&](int size) {
    double count = 1;
    for (int i = 0; i < size; ++i) count *= std::max(0.0, (1.0 * hand.size() - i) / (i + 1));
    return count;
  };
  double cost = 0;
  for (const int size : pattern.sizes()) {
    const MatchMethod method = match_method(pattern, hand, size);
    if (method == MatchMethod::kSetLookup || method == MatchMethod::kQuadLookup) {
      cost += 4 * subsets(size - 1);
    } else if (method == MatchMethod::kSubsets && !hand.empty()) {
      cost += (10.0 + (2.0 * hand[0].size())) * subsets(size);
    } else if (method == MatchMethod::kLongSets) {
      cost += 12 * long_set_trials(hand, size);
    } else {
      cost += 4 * subsets(3);
    }
  }
  return cost;
}

}  // namespace isodeck
