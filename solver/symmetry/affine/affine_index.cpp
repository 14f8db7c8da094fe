// The cycle index of AGL(d, q) from rational canonical forms (Fripertinger, "Cycle indices of
// linear, affine and projective groups", 1997).
//
// A matrix splits the space into one part for each irreducible factor f of its characteristic
// polynomial, and is known on that part by the sizes of its blocks. The cycles there depend only on
// those sizes and on the order of f, and a translation matters only on the part of f = x - 1.
// So we multiply, over the polynomials, series whose d-th term is the index of all the affine maps
// in d dimensions that involve f alone. The classes are never listed one by one.
//
// Polynomials of an order past the longest cycle of interest add only one fixed point. They are
// counted together, as the rest of the group, so q^d - 1 is never factored.
#include "symmetry/cycle_indices.hpp"

#include <algorithm>
#include <cmath>

#include "algebra/finite_field.hpp"
#include "core/integer.hpp"
#include "symmetry/affine/affine_action.hpp"

namespace isodeck {
namespace {

// The monic irreducible polynomials over a finite field whose roots have one multiplicative order.
struct Irreducibles {
  uint64_t order = 0;
  int degree = 0;
};

// Those of order 2..longest and of degree at most `dimension`, by increasing order. The degree is
// the order of q modulo the order of the roots.
std::vector<Irreducibles> irreducibles_by_order(int field, int dimension, uint64_t longest) {
  std::vector<Irreducibles> families;
  for (uint64_t order = 2; order <= longest; ++order) {
    uint64_t residue = 1;
    for (int degree = 1; degree <= dimension; ++degree) {
      residue = residue * field % order;
      if (residue == 1) {
        families.push_back({order, degree});
        break;
      }
    }
  }
  return families;
}

// The number of cycle types is estimated from the multisets of blocks, each known by its size and
// the order of its polynomial.
double affine_types(Deck deck, int64_t longest) {
  constexpr int64_t kOrdersWorthListing = 1 << 14;
  std::vector<double> shapes(deck.attributes + 1, 1);
  auto families =
      irreducibles_by_order(deck.values, deck.attributes, std::min(longest, kOrdersWorthListing));
  families.push_back({1, 1});
  for (const Irreducibles& family : families) {
    for (int step = family.degree; step <= deck.attributes; step += family.degree) {
      for (int d = step; d <= deck.attributes; ++d) shapes[d] += shapes[d - step];
    }
  }
  return std::pow(shapes.back(), 0.95);
}

// n cards span at most n - 1 dimensions.
Deck reduced_affine_deck(Deck deck, int64_t n) {
  const AffineSpace space(deck);
  return {space.prime, static_cast<int>(std::clamp<int64_t>(n - 1, 0, space.dimension))};
}

// Term d holds affine maps of d dimensions.
using MapSeries = std::vector<CycleIndex>;

uint64_t totient(uint64_t n) {
  uint64_t result = n;
  for (uint64_t factor = 2; factor * factor <= n; ++factor) {
    if (n % factor != 0) continue;
    result -= result / factor;
    while (n % factor == 0) n /= factor;
  }
  return n > 1 ? result - (result / n) : result;
}

class AffineIndexBuilder {
 public:
  AffineIndexBuilder(int field, int dimension, uint64_t longest, Control& control)
      : field_(field),
        prime_(prime_power(field)->prime),
        dimension_(dimension),
        longest_(longest),
        control_(control) {
    for (int d = 0; d <= dimension; ++d) {
      orders_.push_back(block_centraliser_order(Partition(d, 1), field) * power(field, d));
    }
  }

  MapSeries build() {
    std::vector<Irreducibles> families = irreducibles_by_order(field_, dimension_, longest_);
    // High degrees first: their series are sparse, so the product stays small for longest.
    std::ranges::stable_sort(families, std::ranges::greater(), &Irreducibles::degree);
    MapSeries product = unit();
    for (const Irreducibles& family : families) {
      const uint64_t polynomials = totient(family.order) / family.degree;
      multiply(product, raised(polynomial_series(family), polynomials));
    }
    const MapSeries unipotent = polynomial_series({1, 1});
    multiply(product, rest_series(product, unipotent));
    multiply(product, unipotent);
    return product;
  }

 private:
  [[nodiscard]] MapSeries unit() const {
    MapSeries series(dimension_ + 1);
    series[0] = one_point_index();
    return series;
  }

  // The ways to split a space of a + b dimensions into parts of a and b.
  [[nodiscard]] mpz_class splittings(size_t a, size_t b) const {
    return orders_[a + b] / (orders_[a] * orders_[b]);
  }

  // In place, from the top down; every series starts with the unit.
  void multiply(MapSeries& product, const MapSeries& factor) {
    for (size_t d = dimension_; d > 0; --d) {
      for (size_t part = 1; part <= d; ++part) {
        if (factor[part].empty() || product[d - part].empty()) continue;
        add_pairs(product[d], product[d - part], factor[part], splittings(d - part, part), longest_,
                  control_);
      }
    }
  }

  MapSeries raised(MapSeries base, uint64_t exponent) {
    MapSeries result = unit();
    for (; exponent > 0; exponent /= 2) {
      if (exponent % 2 == 1) multiply(result, base);
      if (exponent > 1) multiply(base, MapSeries(base));
    }
    return result;
  }

  // With f of order e and degree k, the power e p^j fixes k min(size, p^j) dimensions of a block.
  [[nodiscard]] CycleType linear_type(const Irreducibles& f, const Partition& blocks) const {
    CycleType type;
    if (f.order > 1) type.push_back({1, 1});
    for (uint64_t step = 1; step <= longest_ / f.order; step *= prime_) {
      const auto reach = static_cast<int>(std::min<uint64_t>(step, dimension_));
      int fixed = 0;
      for (const int size : blocks) fixed += std::min(size, reach);
      append_from_fixed_points(type, f.order * step, power(field_, f.degree * fixed));
      if (reach >= blocks.front()) break;
    }
    return type;
  }

  // A translation outside the image of A - 1 on a unipotent block leaves a power p^j no fixed point
  // unless p^j exceeds the block's size; then it fixes as many as the matrix does.
  [[nodiscard]] CycleType translated_type(const CycleType& linear, int size) const {
    uint64_t shortest = 1;
    while (shortest <= size) shortest *= prime_;
    if (shortest > longest_) return {};
    CycleType type = pair_type(linear, {{shortest, 1}}, longest_);
    for (Cycles& cycles : type) cycles.count /= shortest;
    return type;
  }

  // Sorts `maps` unipotent maps by the largest block on which the translation counts.
  void add_translations(CycleIndex& index, const Partition& blocks, mpz_class maps) const {
    const CycleType linear = linear_type({1, 1}, blocks);
    for (const int size : blocks) {
      maps /= field_;
      index[translated_type(linear, size)] += maps * (field_ - 1);
    }
    index[linear] += maps;
  }

  MapSeries polynomial_series(const Irreducibles& f) {
    const mpz_class q = power(field_, f.degree);
    const size_t degree = f.degree;
    MapSeries series = unit();
    for (size_t d = degree; d <= dimension_; d += degree) {
      for (const Partition& blocks : partitions_of(d / degree)) {
        control_.throw_if_stopped();
        const mpz_class maps = orders_[d] / block_centraliser_order(blocks, q);
        if (f.order == 1) {
          add_translations(series[d], blocks, maps);
        } else {
          series[d][linear_type(f, blocks)] += maps;
        }
      }
    }
    return series;
  }

  // The maps whose polynomials all have an order past `longest_`: the whole group, divided by the
  // other two series, in numbers of elements alone.
  [[nodiscard]] MapSeries rest_series(const MapSeries& short_orders,
                                      const MapSeries& unipotent) const {
    std::vector<mpz_class> maps = orders_;
    for (const MapSeries* divisor : {&short_orders, &unipotent}) {
      for (size_t d = 1; d <= dimension_; ++d) {
        for (size_t part = 1; part <= d; ++part) {
          maps[d] -= splittings(d - part, part) * elements_of((*divisor)[part]) * maps[d - part];
        }
      }
    }
    MapSeries series = unit();
    for (size_t d = 1; d <= dimension_; ++d) {
      if (maps[d] != 0) series[d][{{1, 1}}] = maps[d];
    }
    return series;
  }

  int field_;
  uint64_t prime_;
  size_t dimension_;
  uint64_t longest_;
  Control& control_;
  std::vector<mpz_class> orders_;  // of AGL(d, q)
};

}  // namespace

// q^(sum of the squared parts of the conjugate partition) times, for each size that occurs m times,
// (1 - 1/q) ... (1 - 1/q^m).
mpz_class block_centraliser_order(const Partition& blocks, const mpz_class& q) {
  mpz_class order = 1;
  int exponent = 0;
  int repeats = 0;
  for (size_t i = 0; i < blocks.size(); ++i) {
    repeats = i > 0 && blocks[i] == blocks[i - 1] ? repeats + 1 : 1;
    order *= power(q, repeats) - 1;
    exponent += (((2 * i) + 1) * blocks[i]) - repeats;
  }
  return order * power(q, exponent);
}

std::vector<CycleIndex> affine_indices(int field, int dimension, uint64_t longest,
                                       Control& control) {
  return AffineIndexBuilder(field, dimension, longest, control).build();
}

const DeckFormulas* AffineAction::deck_formulas() const {
  static constexpr DeckFormulas kFormulas{false, reduced_affine_deck, affine_indices, affine_types,
                                          5e-9};
  return &kFormulas;
}

}  // namespace isodeck
