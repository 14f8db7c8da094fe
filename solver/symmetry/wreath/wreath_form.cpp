// Wreath: number each attribute's values as they first appear, then sort the attributes. What is
// left free is to permute equal attributes and unused values.
// Affine: send the first independent cards to the standard frame. What is left free is the image of
// each direction outside their span.
#include "symmetry/ordered.hpp"

#include <algorithm>
#include <numeric>

namespace isodeck {
namespace {

std::vector<int> natural_order(size_t size) {
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// Fills `labels` with a permutation that numbers the column's values by first appearance, applies
// it to the column, and returns how many values appear.
int relabel_column(std::span<Digit> column, std::span<Digit> labels) {
  thread_local std::vector<int> label;
  label.assign(labels.size(), -1);
  int next = 0;
  for (Digit& digit : column) {
    if (label[digit] < 0) label[digit] = next++;
    digit = static_cast<Digit>(label[digit]);
  }
  const int used = next;
  for (size_t v = 0; v < labels.size(); ++v) {
    labels[v] = static_cast<Digit>(label[v] < 0 ? next++ : label[v]);
  }
  return used;
}

// Adds two generators of the symmetric group on the items that `part` picks out of a map.
template <class Part>
void add_symmetric_generators(Deck deck, int size, Part part, std::vector<Map>& generators) {
  for (const int cycle : {2, size}) {
    if (size < 2) return;
    WreathMap map = WreathMap::identity(deck);
    const auto first = part(map);
    std::rotate(first, first + 1, first + cycle);
    generators.emplace_back(deck, std::move(map));
    if (size == 2) return;
  }
}

bool next_wreath_fixer(const std::vector<NormalForm::Run>& runs, WreathMap& map) {
  for (const NormalForm::Run& run : runs) {
    for (int j = run.first; j < run.first + run.length; ++j) {
      const std::span<Digit> unused = map.values[j].subspan(run.used_values);
      if (std::next_permutation(unused.begin(), unused.end())) return true;
    }
    const auto first = map.source.begin() + run.first;
    if (std::next_permutation(first, first + run.length)) return true;
  }
  return false;
}

// Chooses the image of each point of the standard frame in turn, outside the span of those before.
bool extend_frame_fixer(Deck deck, const AffineMap& so_far, size_t frame_size,
                        const std::function<bool(const Map&)>& visit) {
  const size_t dimension = so_far.dimension();
  if (frame_size > dimension) return visit(Map(deck, so_far));
  AffineMap step = AffineMap::identity(so_far.prime, dimension);
  if (frame_size == 0) {
    do {
      if (!extend_frame_fixer(deck, step, 1, visit)) return false;
    } while (next_digits(step.shift, so_far.prime));
    return true;
  }
  const size_t slot = dimension - frame_size;
  Vector image(dimension);
  image[slot] = 1;  // the least point outside the span; all later ones are outside too
  do {
    size_t pivot = slot;
    while (image[pivot] == 0) --pivot;
    step.matrix = Matrix::identity(dimension);
    step.matrix.swap_rows(pivot, slot);
    for (size_t i = 0; i < dimension; ++i) step.matrix[i][slot] = image[i];
    if (!extend_frame_fixer(deck, compose(so_far, step), frame_size + 1, visit)) return false;
  } while (next_digits(image, so_far.prime));
  return true;
}

}  // namespace

NormalForm::NormalForm(Deck deck, Group group, const Hand& cards)
    : NormalForm(deck, group, cards, natural_order(cards.size())) {}

NormalForm::NormalForm(Deck deck, Group group, const Hand& cards, const std::vector<int>& order) {
  if (group == Group::kWreath) {
    normalise_wreath(deck, cards, order);
    return;
  }
  const AffineSpace space(deck);
  Matrix points(order.size(), space.dimension);
  for (size_t i = 0; i < order.size(); ++i) space.to_point(cards[order[i]], points[i]);
  AffineFrame frame = affine_frame(space.prime, points);
  frame_size_ = frame.basis.size();
  map_ = Map(deck, std::move(frame.to_standard));
}

void NormalForm::normalise_wreath(Deck deck, const Hand& cards, const std::vector<int>& order) {
  Matrix columns(deck.attributes, order.size());
  Matrix labels(deck.attributes, deck.values);
  std::vector<int> used(deck.attributes);
  for (int a = 0; a < deck.attributes; ++a) {
    for (size_t i = 0; i < order.size(); ++i) columns[a][i] = cards[order[i]][a];
    used[a] = relabel_column(columns[a], labels[a]);
  }
  const auto compare = [&](int a, int b) {
    return std::lexicographical_compare_three_way(columns[a].begin(), columns[a].end(),
                                                  columns[b].begin(), columns[b].end());
  };
  WreathMap map{natural_order(used.size()), Matrix(deck.attributes, deck.values)};
  std::sort(map.source.begin(), map.source.end(), [&](int a, int b) {
    const auto sign = compare(a, b);
    return std::is_eq(sign) ? a < b : std::is_lt(sign);
  });
  runs_.reserve(used.size());
  for (int j = 0; j < deck.attributes; ++j) {
    const int a = map.source[j];
    std::copy(labels[a].begin(), labels[a].end(), map.values[j].begin());
    if (j == 0 || std::is_neq(compare(map.source[j - 1], a))) runs_.push_back({j, 0, used[a]});
    ++runs_.back().length;
  }
  map_ = Map(deck, std::move(map));
}

mpz_class NormalForm::fixer_order() const {
  if (map_.group() == Group::kAffine) {
    return frame_fixer_order(map_.affine().prime, map_.affine().dimension(), frame_size_);
  }
  mpz_class order = 1;
  for (const Run& run : runs_) {
    const int unused = map_.deck().values - run.used_values;
    for (int i = 1; i <= run.length; ++i) {
      order *= i;
      if (unused > 1) order *= factorial(unused);
    }
  }
  return order;
}

std::vector<Map> NormalForm::fixer_generators() const {
  Deck deck = map_.deck();
  std::vector<Map> generators;
  if (map_.group() == Group::kAffine) {
    const AffineMap& form = map_.affine();
    for (AffineMap& map : frame_fixer_generators(form.prime, form.dimension(), frame_size_)) {
      generators.emplace_back(deck, std::move(map));
    }
  }
  for (const Run& run : runs_) {
    add_symmetric_generators(
        deck, run.length, [&](WreathMap& map) { return map.source.begin() + run.first; },
        generators);
    add_symmetric_generators(
        deck, deck.values - run.used_values,
        [&](WreathMap& map) { return map.values[run.first].begin() + run.used_values; },
        generators);
  }
  return generators;
}

bool NormalForm::for_each_fixer(const std::function<bool(const Map&)>& visit) const {
  Deck deck = map_.deck();
  if (map_.group() == Group::kAffine) {
    return extend_frame_fixer(deck, Map::identity(deck, Group::kAffine).affine(), frame_size_,
                              visit);
  }
  WreathMap map = WreathMap::identity(deck);
  do {
    if (!visit(Map(deck, map))) return false;
  } while (next_wreath_fixer(runs_, map));
  return true;
}

std::optional<Map> ordered_map(Deck deck, Group group, const Hand& from, const Hand& onto) {
  if (from.size() != onto.size()) return std::nullopt;
  Map map =
      compose(inverse(NormalForm(deck, group, onto).map()), NormalForm(deck, group, from).map());
  if (map.apply(from) != onto) return std::nullopt;
  return map;
}

mpz_class frame_fixer_order(int prime, size_t dimension, size_t frame_size) {
  const mpz_class points = power(prime, dimension);
  mpz_class order = 1;
  mpz_class spanned = 0;
  for (size_t size = 0; size <= dimension; ++size) {
    if (size >= frame_size) order *= points - spanned;
    spanned = size == 0 ? mpz_class(1) : spanned * prime;
  }
  return order;
}

std::vector<AffineMap> frame_fixer_generators(int prime, size_t dimension, size_t frame_size) {
  // The first `outer` coordinates are zero on the frame's span.
  const size_t outer = frame_size == 0 ? dimension : dimension + 1 - frame_size;
  std::vector<AffineMap> generators;
  if (outer == 0) return generators;
  const auto add = [&]() -> AffineMap& {
    return generators.emplace_back(AffineMap::identity(prime, dimension));
  };
  if (frame_size == 0) add().shift[0] = 1;
  // A scaling, a shear and a cycle generate the general linear group on the outer coordinates.
  if (prime > 2) add().matrix[0][0] = PrimeField(prime).primitive_root();
  if (outer > 1) {
    add().matrix[1][0] = 1;
    Matrix& cycle = add().matrix;
    for (size_t i = 1; i < outer; ++i) cycle.swap_rows(0, i);
  }
  for (size_t i = outer; i < dimension; ++i) add().matrix[i][0] = 1;
  return generators;
}

}  // namespace isodeck
