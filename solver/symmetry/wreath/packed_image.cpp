// The search of wreath_image.cpp for a small hand of a small deck, with a vector lane for each
// card.
//
// It is breadth-first, so all live orders spell the same image, and their cells have one shape: the
// same sizes, with values numbered by the cards at the same depths. An order is then just its cards
// and a bit mask of attributes for each cell. Next images compare as their counts of label 0, of
// label 1 and so on, cell by cell; each count is the population of an agreement mask, and together
// they make one score of at most (K-1)D bits.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "symmetry/wreath/wreath_action.hpp"

namespace isodeck {
namespace {

constexpr int kMostPackedAttributes = 8;
constexpr int kMostPackedValues = 8;
// A hand with more tied orders is very symmetric, and better left to a search that prunes by that.
constexpr size_t kMostTiedOrders = 400;

// One number for each card, in 128-bit vectors: every 64-bit processor has those, so there is
// nothing to choose at run time.
template <class Lane, int kVectors>
class CardLanes {
 public:
  static constexpr int kPerVector = 16 / sizeof(Lane);
  static constexpr int kCards = kVectors * kPerVector;

  static CardLanes all(int value) {
    return generate([&](int) { return Vector{} + static_cast<Lane>(value); });
  }
  Lane& operator[](int card) { return lanes_[card]; }
  Lane operator[](int card) const { return lanes_[card]; }

  CardLanes operator&(const CardLanes& x) const {
    return generate([&](int v) { return at(v) & x.at(v); });
  }
  CardLanes operator^(const CardLanes& x) const {
    return generate([&](int v) { return at(v) ^ x.at(v); });
  }
  CardLanes operator+(const CardLanes& x) const {
    return generate([&](int v) { return at(v) + x.at(v); });
  }
  CardLanes operator-(const CardLanes& x) const {
    return generate([&](int v) { return at(v) - x.at(v); });
  }
  // No lane may overflow.
  CardLanes operator*(uint16_t factor) const {
    return generate([&](int v) { return Vector(Words(at(v)) * factor); });
  }
  // The comparisons give all ones where they hold.
  CardLanes equals(const CardLanes& x) const {
    return generate([&](int v) { return at(v) == x.at(v); });
  }
  CardLanes max(const CardLanes& x) const {
    return generate([&](int v) { return larger(at(v), x.at(v)); });
  }

  // Of each lane's low byte.
  CardLanes population() const {
    return generate([&](int v) {
      auto x = Words(at(v));
      x -= x >> 1 & 0x5555;
      x = (x & 0x3333) + (x >> 2 & 0x3333);
      return Vector((x + (x >> 4)) & 0x0f0f);
    });
  }

  Lane greatest() const {
    Vector x = at(0);
    for (int v = 1; v < kVectors; ++v) x = larger(x, at(v));
    x = larger(x, Vector(Halves{Halves(x)[1], Halves(x)[0]}));
    for (size_t bits = 32; bits >= 8 * sizeof(Lane); bits /= 2)
      x = larger(x, Vector(Halves(x) >> bits));
    return x[0];
  }

  // For lanes of all ones or zero: a bit for each, gathered by a multiplication.
  uint64_t bits() const {
    constexpr uint64_t kOwnBit = sizeof(Lane) == 1 ? 0x8040201008040201 : 0x0008000400020001;
    constexpr uint64_t kEachLane = UINT64_MAX / static_cast<Lane>(~0U);
    uint64_t bits = 0;
    for (int half = 0; half < 2 * kVectors; ++half) {
      const uint64_t own = Halves(at(half / 2))[half % 2] & kOwnBit;
      bits |= own * kEachLane >> (64 - (8 * sizeof(Lane))) << half * kPerVector / 2;
    }
    return bits;
  }

 private:
  static_assert(std::endian::native == std::endian::little);
  using Vector [[gnu::vector_size(16)]] = Lane;
  using Words [[gnu::vector_size(16)]] = uint16_t;
  using Halves [[gnu::vector_size(16)]] = uint64_t;

  static Vector larger(Vector a, Vector b) { return a > b ? a : b; }
  Vector at(int v) const {
    Vector vector;
    std::memcpy(&vector, &lanes_[v * kPerVector], sizeof vector);
    return vector;
  }
  template <class Make>
  static CardLanes generate(Make make) {
    CardLanes result;
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      const auto vector = make(v);
      std::memcpy(&result.lanes_[v * kPerVector], &vector, sizeof vector);
    }
    return result;
  }

  alignas(16) std::array<Lane, kCards> lanes_;
};

// What the live orders have in common.
struct CellShape {
  struct Cell {
    uint64_t first_depths;  // a byte for each label: the depth of the first card with it
    uint16_t size;
    uint16_t labels;
    uint16_t parent;  // the cell that it was part of one card ago
    uint16_t like;    // the depth of the card that the newest agrees with here; its own if none

    unsigned numbered_by(unsigned label) const { return first_depths >> 8 * label & 0xff; }
  };
  std::array<Cell, kMostPackedAttributes> cells;
  int count = 0;

  std::span<const Cell> used() const { return {cells.data(), static_cast<size_t>(count)}; }
};

template <class Lanes>
class PackedSearch {
 public:
  PackedSearch(Deck deck, const Hand& hand)
      : deck_(deck), hand_(hand), cards_(static_cast<int>(hand.size())) {
    std::array<std::array<Lanes, kMostPackedValues>, kMostPackedAttributes> having;
    std::array<Lanes, kMostPackedAttributes> digits;
    digits.fill(tables_.all[kMostPackedValues]);
    for (int i = 0; i < cards_; ++i) {
      const Digit* card = hand[i].data();
      for (int a = 0; a < deck.attributes; ++a) digits[a][i] = card[a];
    }
    for (int a = 0; a < deck.attributes; ++a) {
      for (int v = 0; v < deck.values; ++v)
        having[a][v] = digits[a].equals(tables_.all[v]) & tables_.all[1 << a];
    }
    for (int i = 0; i < cards_; ++i) {
      Lanes row{};
      for (int a = 0; a < deck.attributes; ++a) row = row + having[a][hand[i][a]];
      agree_[i] = row;
    }
  }

  bool run(LeastImage& result) {
    thread_local std::vector<Order> storage(2 * kMostTiedOrders);
    orders_ = storage.data();
    Order* spare = orders_ + kMostTiedOrders;
    if (!open_with_pairs()) return false;
    for (int depth = 2; depth < cards_; ++depth) {
      if (count_ == 1 && settled()) break;
      if (!extend(depth, spare)) return false;
      std::swap(orders_, spare);
    }
    write(orders_[0], result);
    return true;
  }

 private:
  struct Order {
    Lanes scores;  // high for a low next image, and zero once placed
    Lanes unplaced;
    std::array<uint8_t, Lanes::kCards> cards;
    std::array<uint8_t, kMostPackedAttributes> cells;
  };

  struct Parent {
    const Order* order;
    uint64_t ties;  // the cards with the best score
  };

  struct Tables {
    std::array<Lanes, 256> all;
    std::array<uint8_t, 256> population;
    std::array<Lanes, Lanes::kCards> only{};
    std::array<Lanes, Lanes::kCards + 1> first{};

    Tables() {
      for (unsigned value = 0; value < 256; ++value) {
        all[value] = Lanes::all(value);
        population[value] = std::popcount(value);
      }
      for (int card = 0; card < Lanes::kCards; ++card) {
        --only[card][card];
        first[card + 1] = first[card] + only[card];
      }
    }
    static const Tables& get() {
      static const Tables kTables;
      return kTables;
    }
  };

  // The first two cards are a closest pair. Its two orders share most of the work of scoring.
  bool open_with_pairs() {
    const Lanes present = tables_.first[cards_];
    std::array<Lanes, Lanes::kCards> alike;
    Lanes most{};
    for (int i = 0; i < cards_; ++i) {
      alike[i] = agree_[i].population();
      most = most.max(alike[i] & tables_.first[i]);
    }
    const uint16_t shared = most.greatest();
    const uint16_t differing = deck_.attributes - shared;
    if (shared > 0) shape_.cells[shape_.count++] = {0x00, shared, 1};
    shape_.cells[shape_.count++] = {0x0100, differing, 2};
    for (int i = 1; i < cards_; ++i) {
      uint64_t nearest = (alike[i].equals(tables_.all[shared]) & tables_.first[i]).bits();
      for (; nearest != 0; nearest &= nearest - 1) {
        if (count_ + 2 > kMostTiedOrders) return false;
        const int j = std::countr_zero(nearest);
        const Lanes both = (agree_[i] & agree_[j]).population();
        const Lanes unplaced = present ^ tables_.only[i] ^ tables_.only[j];
        const auto add = [&](int first, int second) {
          Order& order = orders_[count_++];
          order.cards[0] = first;
          order.cards[1] = second;
          order.cells[0] = agree_[i][j];
          order.cells[shape_.count - 1] = agree_[i][j] ^ agree_[i][i];
          const Lanes scores =
              ((both * differing + alike[first]) * (differing + 1)) + alike[second] - both;
          keep_scores(order, scores, unplaced);
        };
        add(i, j);
        add(j, i);
      }
    }
    return true;
  }

  void keep_scores(Order& order, const Lanes& scores, const Lanes& unplaced) {
    order.unplaced = unplaced;
    order.scores = scores & unplaced;
    best_ = best_.max(order.scores);
  }

  // Whether no further card can change the map.
  bool settled() const {
    return shape_.count == deck_.attributes &&
           std::all_of(
               shape_.used().begin(), shape_.used().end(),
               [&](const CellShape::Cell& cell) { return cell.labels >= deck_.values - 1; });
  }

  // Replaces the orders by those of their children whose next image is least.
  bool extend(int depth, Order* children) {
    const Lanes best = Lanes::all(std::exchange(best_, Lanes{}).greatest());
    // Most orders end here; dropping them without a branch saves a misprediction each.
    std::array<Parent, kMostTiedOrders> live;
    size_t lives = 0;
    for (const Order& order : std::span(orders_, count_)) {
      live[lives] = {&order, (order.scores.equals(best) & order.unplaced).bits()};
      lives += live[lives].ties != 0 ? 1 : 0;
    }
    size_t count = 0;
    for (auto [order, ties] : std::span(live).first(lives)) {
      for (; ties != 0; ties &= ties - 1) {
        if (count == kMostTiedOrders) return false;
        const int card = std::countr_zero(ties);
        if (count == 0) refine_shape(*order, card, depth);
        place(*order, card, depth, children[count++]);
      }
    }
    count_ = count;
    return true;
  }

  void refine_shape(const Order& order, int card, int depth) {
    const CellShape old = shape_;
    shape_.count = 0;
    for (int parent = 0; parent < old.count; ++parent) {
      const CellShape::Cell& cell = old.cells[parent];
      for (unsigned label = 0, rest = order.cells[parent]; rest != 0; ++label) {
        const bool fresh = label == cell.labels;
        const unsigned like = fresh ? depth : cell.numbered_by(label);
        const unsigned part = fresh ? rest : rest & agree_[card][order.cards[like]];
        CellShape::Cell& child = shape_.cells[shape_.count];
        child.first_depths = cell.first_depths | uint64_t{like} << 8 * label;
        child.size = tables_.population[part];
        child.labels = cell.labels + (fresh ? 1 : 0);
        child.parent = parent;
        child.like = like;
        shape_.count += part != 0 ? 1 : 0;
        rest ^= part;
      }
    }
  }

  void place(const Order& order, int card, int depth, Order& child) {
    child.cards = order.cards;
    child.cards[depth] = card;
    const Lanes& agree = agree_[card];
    const int count = shape_.count;
    unsigned rest = (1U << deck_.attributes) - 1;
    for (int c = 0; c < count; ++c) {
      const CellShape::Cell& cell = shape_.cells[c];
      const unsigned part = rest & order.cells[cell.parent] & agree[child.cards[cell.like]];
      rest ^= part;
      child.cells[c] = part;
    }
    keep_scores(child, score(child), order.unplaced ^ tables_.only[card]);
  }

  // The count of the last label follows from the others.
  Lanes score(const Order& order) const {
    Lanes scores{};
    for (int c = 0; c < shape_.count; ++c) {
      const CellShape::Cell& cell = shape_.cells[c];
      const Lanes& mask = tables_.all[order.cells[c]];
      const int labels = std::min<int>(cell.labels, deck_.values - 1);
      for (int label = 0; label < labels; ++label) {
        const Lanes agree = agree_[order.cards[cell.numbered_by(label)]] & mask;
        scores = cell.size == 1 ? scores + scores - agree.equals(mask)
                                : (scores * (cell.size + 1)) + agree.population();
      }
    }
    return scores;
  }

  void write_map(const Order& order, WreathMap& map) const {
    int j = 0;
    for (int c = 0; c < shape_.count; ++c) {
      const CellShape::Cell& cell = shape_.cells[c];
      for (unsigned attributes = order.cells[c]; attributes != 0;
           attributes &= attributes - 1, ++j) {
        const int a = map.source[j] = std::countr_zero(attributes);
        unsigned left = (1U << deck_.values) - 1;
        for (int label = 0; label < deck_.values; ++label) {
          const int value = label < cell.labels ? hand_[order.cards[cell.numbered_by(label)]][a]
                                                : std::countr_zero(left);
          map.values[j][value] = label;
          left ^= 1U << value;
        }
      }
    }
  }

  void write(const Order& order, LeastImage& result) const {
    WreathMap& map = result.map.reuse_as_wreath(deck_);
    write_map(order, map);
    // By now the scores are distinct, so counting those at least as high ranks the cards.
    const Lanes scores = score(order);
    Lanes ranks = Lanes::all(-1);
    for (int i = 0; i < cards_; ++i) {
      const Lanes own = Lanes::all(scores[i]);
      ranks = ranks - own.max(scores).equals(own);
    }
    result.hand.resize(cards_);
    for (int i = 0; i < cards_; ++i) {
      Card& image = result.hand[ranks[i]];
      image.resize(deck_.attributes);
      map.apply(hand_[i], image);
    }
  }

  const Tables& tables_ = Tables::get();
  Deck deck_;
  const Hand& hand_;
  int cards_;
  std::array<Lanes, Lanes::kCards> agree_;  // for two cards, the attributes in which they agree
  CellShape shape_;
  Order* orders_ = nullptr;
  size_t count_ = 0;
  Lanes best_{};  // over the orders
};

}  // namespace

bool search_packed_image(Deck deck, const Hand& hand, LeastImage& result) {
  const int score_bits = (deck.values - 1) * deck.attributes;
  if (deck.attributes > kMostPackedAttributes || deck.values > kMostPackedValues ||
      score_bits > 16 || hand.size() < 2 || hand.size() > 48) {
    return false;
  }
  if (hand.size() > 16) return PackedSearch<CardLanes<uint16_t, 6>>(deck, hand).run(result);
  return score_bits <= 8 ? PackedSearch<CardLanes<uint8_t, 1>>(deck, hand).run(result)
                         : PackedSearch<CardLanes<uint16_t, 2>>(deck, hand).run(result);
}

}  // namespace isodeck
