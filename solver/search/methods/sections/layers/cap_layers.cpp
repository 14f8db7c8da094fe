#include "search/methods/sections/layers/cap_layers.hpp"

#include <algorithm>

namespace isodeck::search {

CapLayers::CapLayers(const Subproblem& layer, const Control& control)
    : layer_(layer),
      control_(control),
      filter_(column_filter(control.isa)),
      dimension_(layer.dense.deck().attributes),
      tables_(std::make_unique<CapLayerTables>()),
      only_(layer.dense.size()) {
  tables_->size = layer.dense.size();
  for (int a = 0; a < tables_->size; ++a) {
    only_[a].add(a);
    for (int b = 0; b < tables_->size; ++b)
      tables_->sums[a][b] = 3 * sum(a / 3, b / 3) + (a + b) % 3;
  }
}

void CapLayers::fix(const HandClass& fixed) {
  symmetries_ = linear_parts(layer_, fixed.indices(), control_);
  fixed_ = fixed.cards;
  LayerMask negatives;
  for (const int card : fixed.cards) negatives.add(sum(card, card));
  for (int y = 0; y < tables_->size; ++y) {
    tables_->spared[y] = tables_->spared_by_negative[y] = {};
    for (int x = 0; x < tables_->size; ++x) {
      if (negatives.has(sum(y, x))) continue;
      tables_->spared[y].add(x);
      tables_->spared_by_negative[y].add(sum(x, x));
    }
  }
}

// The sooner cards are placed, the sooner a branch ends. So from the last coordinate to the first,
// each is zero on as many as can be of the cards on which the later ones are. This gives the new
// coordinates of every vector.
std::vector<int> CapLayers::flag_coordinates(std::vector<int> cards) const {
  const auto value_of = [](int form, int card) {
    int value = 0;
    for (; form > 0; form /= 3, card /= 3) value += form % 3 * (card % 3);
    return value % 3;
  };
  std::vector<int> coordinates(tables_->size);
  std::vector<int> used{0};  // the span of the forms so far
  for (int left = dimension_; left > 0; --left) {
    std::tuple<int, int, int> best{-1, 0, 0};
    for (int form = 0; form < tables_->size; ++form) {
      if (std::ranges::count(used, form) > 0) continue;
      std::array<int, 3> held{};
      for (const int card : cards) ++held[value_of(form, card)];
      for (int value = 0; value < 3; ++value) best = std::max(best, {held[value], form, value});
    }
    const int form = std::get<1>(best);
    const int value = std::get<2>(best);
    for (size_t i = 0, known = used.size(); i < 2 * known; ++i) used.push_back(sum(used[i], form));
    std::erase_if(cards, [&](int card) { return value_of(form, card) != value; });
    for (int card = 0; card < tables_->size; ++card)
      coordinates[card] = 3 * coordinates[card] + (value_of(form, card) + 3 - value) % 3;
  }
  return coordinates;
}

void CapLayers::prepare(const HandClass& placed) {
  const std::unique_ptr<StabiliserTree> own = linear_parts(layer_, placed.indices(), control_);
  const std::vector<int> coordinates = flag_coordinates(placed.indices());
  placed_ = placed.cards;
  steps_.assign(dimension_, {});
  placed_cards_.clear();
  const auto step_of = [&](int vector) -> std::pair<Step&, int> {
    int depth = 0;
    int place = 1;
    for (; 3 * place <= vector; place *= 3) ++depth;
    return {steps_[depth], place};
  };
  for (const int card : placed.cards) {
    const int vector = placed_cards_.emplace_back(coordinates[card]);
    const auto [step, place] = step_of(vector);
    if (vector > 0) (vector < 2 * place ? step.plus : step.minus).push_back(vector % place);
  }
  const auto linear = [&](int vector) {
    return difference_of(3, coordinates[vector], coordinates[0]);
  };
  int first = 0;
  while (linear(first) != 1) ++first;
  rivals_ = own->root().orbit_size(own->root().leader(first));
  for (int vector = 0; vector < tables_->size; ++vector) {
    if (own->root().leader(vector) == own->root().leader(first))
      step_of(linear(vector)).first.rivals.push_back(linear(vector));
  }
}

// The coordinates of the flag make one of the placed cards the origin, so that card is placed
// before any column.
void CapLayers::join(const HandClass& fixed, const HandClass& placed, int third, Piece piece,
                     const Found& found) {
  if (fixed.cards != fixed_) fix(fixed);
  if (placed.cards != placed_) prepare(placed);
  std::tie(third_, piece_, found_) = std::tuple(third, piece, &found);
  place(0, tables_->spared[0], only_[0], symmetries_->root(), rivals_, 0);
}

void CapLayers::place(int depth, const LayerMask& open, const LayerMask& span,
                      const StabiliserTree::Node& group, int64_t matrices, int ties) {
  if (depth == dimension_) {
    hand_.assign(fixed_.begin(), fixed_.end());
    for (const int card : placed_cards_) hand_.push_back(tables_->size + images_[card]);
    return fill_third(open, hand_.size(), matrices, ties);
  }
  const Step& step = steps_[depth];
  std::array<uint8_t, kMostLayerCards> plus;   // NOLINT(*-member-init)
  std::array<uint8_t, kMostLayerCards> minus;  // NOLINT(*-member-init)
  for (size_t i = 0; i < step.plus.size(); ++i) plus[i] = images_[step.plus[i]];
  for (size_t i = 0; i < step.minus.size(); ++i) minus[i] = images_[step.minus[i]];
  const FixedMask<4> columns = filter_(*tables_, open, {plus.data(), step.plus.size()},
                                       {minus.data(), step.minus.size()}, third_)
                                   .without(span);
  if (columns.empty()) return;
  control_.throw_if_stopped();
  const int spanned = layer_.dense.place(dimension_ - 1 - depth);
  const StabiliserTree::Node& whole = symmetries_->root();
  for (const int column : CardsOf(columns.words.data(), 4)) {
    if (group.leader(column) != column ||
        (depth == std::min(1, dimension_ - 1) && !piece_.takes_next()))
      continue;
    const uint8_t* const forwards = tables_->sums[column].data();
    const uint8_t* const backwards = tables_->sums[forwards[column]].data();
    LayerMask wider = span;
    for (int i = 0; i < spanned; ++i) {
      const LayerMask& one = only_[images_[spanned + i] = forwards[images_[i]]];
      const LayerMask& other = only_[images_[2 * spanned + i] = backwards[images_[i]]];
      for (int w = 0; w < 4; ++w) wider.words[w] |= one.words[w] | other.words[w];
    }
    int more_ties = 0;
    const bool is_first = std::ranges::all_of(step.rivals, [&](int rival) {
      more_ties += whole.leader(images_[rival]) == images_[1] ? 1 : 0;
      return whole.leader(images_[rival]) >= images_[1];
    });
    if (!is_first) continue;
    FixedMask<4> left = open;
    for (size_t i = 0; i < step.plus.size(); ++i) left = left & tables_->spared[forwards[plus[i]]];
    for (size_t i = 0; i < step.minus.size(); ++i)
      left = left & tables_->spared[backwards[minus[i]]];
    StabiliserTree::Spare spare;
    place(depth + 1, {left}, wider,
          group.moves(column) ? symmetries_->child(group, column, spare, {&control_}) : group,
          matrices * group.orbit_size(column), ties + more_ties);
  }
}

// The third layer's cards are those of the hand from `first` on.
void CapLayers::fill_third(FixedMask<4> open, size_t first, int64_t matrices, int ties) {
  const int wanted = third_ - static_cast<int>(hand_.size() - first);
  if (wanted == 0) return (*found_)(hand_, matrices, ties);
  control_.throw_if_stopped();
  for (int left = open.count(); left >= wanted; --left) {
    const int card = open.take_lowest();
    FixedMask<4> next = open;
    for (const int other : std::span(hand_).subspan(first)) {
      const int both = sum(card, other - 2 * tables_->size);
      next.remove(only_[sum(both, both)]);
    }
    hand_.push_back(2 * tables_->size + card);
    fill_third(next, first, matrices, ties);
    hand_.pop_back();
  }
}

}  // namespace isodeck::search
