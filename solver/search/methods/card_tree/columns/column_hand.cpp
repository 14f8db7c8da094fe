#include "search/methods/card_tree/columns/column_hand.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/random.hpp"

namespace isodeck::search {
namespace {

// Runs through the orders of the cards in which their colours fall.
class FallingOrders {
 public:
  FallingOrders(int size, const std::array<uint64_t, ColumnHand::kMostCards>& colours) {
    std::array<uint8_t, ColumnHand::kMostCards> sizes{};  // of the cells, by where they start
    for (int i = 0; i < size; ++i) {
      int start = 0;
      for (int j = 0; j < size; ++j) start += colours[j] > colours[i] ? 1 : 0;
      ordering[start + sizes[start]++] = i;
    }
    for (int start = 0; start < size; ++start) {
      cells_[count_] = {start, start + sizes[start]};
      count_ += sizes[start] > 1 ? 1 : 0;
    }
  }

  bool is_single() const { return count_ == 0; }
  // False when it is back at the first.
  bool advance() {
    for (const auto& [start, end] : std::span(cells_).first(count_)) {
      if (std::next_permutation(ordering.begin() + start, ordering.begin() + end)) return true;
    }
    return false;
  }

  ColumnHand::Ordering ordering{};

 private:
  std::array<std::pair<int, int>, ColumnHand::kMostCards> cells_;  // of two cards or more
  int count_ = 0;
};

}  // namespace

// The weights are part of the rule. They put a card with unusual distances on top, which makes ties
// rare, and their irregular part keeps different distances from adding up alike.
ColumnHand::ColumnHand(Deck deck) : attributes_(deck.attributes) {
  constexpr int kScale = 64;
  constexpr int kIrregularRange = 1024;
  int usual = -kScale / 4;
  for (int a = 0; a < attributes_; ++a) {
    usual += kScale - kScale / deck.values_of(a);
    while (deck.values_of(kinds_[a]) != deck.values_of(a)) ++kinds_[a];
  }
  for (int d = 1; d <= attributes_; ++d) {
    weights_[d] = (kScale * d - usual) * (kScale * d - usual) +
                  static_cast<int32_t>(mix_bits(d) % kIrregularRange);
    for (int byte = 0; byte < 3; ++byte) weight_bytes_[byte][d - 1] = weights_[d] >> 8 * byte;
  }
}

void ColumnHand::set_card(int n, uint64_t digits, uint64_t distances) {
  for (int a = 0; a < attributes_; ++a) digits_[n][a] = digits >> 4 * a & 15;
  int32_t own = 0;
  for (int i = 0; i < n; ++i) {
    const int32_t pair = pair_weights_[n][i] = pair_weights_[i][n] = weight(distances >> 8 * i);
    scores_[n + 1][i] = scores_[n][i] + pair;
    own += pair;
  }
  scores_[n + 1][n] = own;
}

// A column has a digit for each card, which says where its value is first seen.
ColumnHand::Columns ColumnHand::columns(int size, const Ordering& ordering) const {
  Columns codes = kinds_;
  for (int i = 1; i < size; ++i) {
    const auto own = digits_[ordering[i]];
    std::array<uint8_t, kMostAttributes> back{};
    for (int j = 0; j < i; ++j) {
      const auto other = digits_[ordering[j]];
      const auto steps = static_cast<uint8_t>(i - j);
      for (int a = 0; a < kMostAttributes; ++a)
        back[a] = std::max<uint8_t>(back[a], own[a] == other[a] ? steps : 0);
    }
    for (int a = 0; a < kMostAttributes; ++a) codes[a] = codes[a] << 3 | back[a];
  }
  return codes;
}

// Each column goes to its place in the sorted order. Equal ones share the first of their places.
ColumnHand::Columns ColumnHand::form(int size, const Ordering& ordering) const {
  const Columns codes = columns(size, ordering);
  Columns places{};
  for (int other = 0; other < attributes_; ++other) {
    const int32_t code = codes[other];
    for (int a = 0; a < kMostAttributes; ++a) places[a] += code < codes[a] ? 1 : 0;
  }
  Columns sorted{};
  for (int a = 0; a < attributes_; ++a) sorted[places[a]] = codes[a] + 1;
  return sorted;
}

// The score leads, and a hash of the scores of the others, by their distances, follows.
ColumnHand::Colours ColumnHand::colours(int size) const {
  Colours stirred{};
  for (int i = 0; i < size; ++i) stirred[i] = stir(scores_[size][i] + 1);
  Colours all{};
  for (int i = 0; i < size; ++i) {
    uint64_t hash = 0;
    for (int j = 0; j < size; ++j) hash += stirred[j] * pair_weights_[i][j];
    all[i] = static_cast<uint64_t>(scores_[size][i]) << 32 | hash >> 32;
  }
  return all;
}

// A symmetry keeps the colours, so it takes one falling order to another of the same form.
void ColumnHand::find_symmetries(int size, std::vector<Ordering>& symmetries) const {
  symmetries.resize(1);
  std::iota(symmetries[0].begin(), symmetries[0].end(), 0);
  FallingOrders orders(size, colours(size));
  if (orders.is_single()) return;
  const Ordering first = orders.ordering;
  const Columns own = form(size, first);
  while (orders.advance()) {
    if (form(size, orders.ordering) != own) continue;
    Ordering& symmetry = symmetries.emplace_back();
    for (int i = 0; i < size; ++i) symmetry[first[i]] = orders.ordering[i];
  }
}

// The canonical cards come first in the falling orders of the least form. Those orders differ by
// symmetries, so their first cards are one orbit.
int ColumnHand::canonical_orbit(int size) const {
  const Colours all = colours(size);
  const uint64_t own = all[size - 1];
  const uint64_t rival = *std::max_element(all.begin(), all.begin() + size - 1);
  if (own != rival) return own > rival ? 1 : 0;
  FallingOrders orders(size, all);
  Columns least = form(size, orders.ordering);
  unsigned firsts = 1U << orders.ordering[0];
  while (orders.advance()) {
    const Columns other = form(size, orders.ordering);
    const auto sign = other <=> least;
    if (std::is_lt(sign)) {
      least = other;
      firsts = 0;
    }
    if (std::is_lteq(sign)) firsts |= 1U << orders.ordering[0];
  }
  return firsts >> (size - 1) != 0 ? std::popcount(firsts) : 0;
}

}  // namespace isodeck::search
