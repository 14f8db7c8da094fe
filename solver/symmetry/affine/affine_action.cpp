// nauty finds the permutations of the cards that some map induces. Each lifts to a map, and the
// maps that fix every card are known without search (ordered.hpp), so the graph stays small however
// large the deck is. A hand that fills more than half its space is replaced by its complement.
#include "symmetry/stabiliser.hpp"

#include <algorithm>
#include <numeric>

#include "algebra/graph.hpp"
#include "core/error.hpp"
#include "symmetry/affine/code_graph.hpp"
#include "symmetry/affine/rigid.hpp"
#include "symmetry/ordered.hpp"

namespace isodeck {
namespace {

// Past this many steps for the code graph, it pays to look first for a proof of no symmetry.
constexpr double kCheapCodeGraph = 2e7;

template <class MapType>
struct Analysis {
  mpz_class order = 1;
  std::vector<MapType> generators;  // when no labelling is asked for
  MapType labelling;                // when one is
};

// A vertex for each card, for each distinct way in which attributes split the cards (coloured by
// how many attributes do), and for each block of such a split.
ColouredGraph partition_graph(const Hand& hand, const NormalForm& form) {
  const WreathMap& map = form.map().wreath();
  ColouredGraph graph;
  graph.colours.resize(hand.size());
  graph.edges.reserve(2 * hand.size() * form.runs().size());
  for (const NormalForm::Run& run : form.runs()) {
    const int split = graph.add_vertex(1 + run.length);
    for (int block = 0; block < run.used_values; ++block)
      graph.add_edge(split, graph.add_vertex(1));
    for (size_t i = 0; i < hand.size(); ++i) {
      const int block = map.values[run.first][hand[i][map.source[run.first]]];
      graph.add_edge(static_cast<int>(i), split + 1 + block);
    }
  }
  return graph;
}

Analysis<Map> analyse_wreath(Deck deck, const Hand& hand, Labelling labelling, Effort& effort) {
  if (const auto rest = smaller_complement(hand, hand.size(), deck.attributes, deck.values)) {
    Hand others;
    for (size_t i = 0; i < rest->rows(); ++i)
      others.emplace_back((*rest)[i].begin(), (*rest)[i].end());
    return analyse_wreath(deck, others, labelling, effort);
  }
  const NormalForm form(deck, Group::kWreath, hand);
  GraphSymmetry symmetry = graph_symmetry(partition_graph(hand, form), labelling, effort);
  Analysis<Map> result{symmetry.order * form.fixer_order(), {}, {}};
  const auto normalising = [&](std::vector<int>& vertices) {
    vertices.resize(hand.size());
    return NormalForm(deck, Group::kWreath, hand, vertices).map();
  };
  if (labelling == Labelling::kCanonical) {
    result.labelling = normalising(symmetry.canonical_order);
    return result;
  }
  for (Permutation& permutation : symmetry.generators) {
    result.generators.push_back(compose(inverse(normalising(permutation)), form.map()));
  }
  for (const Map& fixer : form.fixer_generators()) {
    result.generators.push_back(compose(inverse(form.map()), compose(fixer, form.map())));
  }
  return result;
}

AffineMap frame_map(int prime, const Matrix& points, std::span<const int> order) {
  Matrix listed(0, points.columns());
  for (const int point : order) listed.append(points[point]);
  return affine_frame(prime, listed).to_standard;
}

// The map that sends the standard frame to the images of `frame`'s points.
AffineMap induced_map(int prime, const AffineFrame& frame, const Matrix& coordinates,
                      const Permutation& permutation) {
  const PrimeField field(prime);
  const size_t rank = frame.rank();
  const std::span<const Digit> origin = coordinates[permutation[frame.basis[0]]];
  AffineMap map{prime, Matrix(rank, rank), Vector(origin.begin(), origin.end())};
  for (size_t j = 1; j <= rank; ++j) {
    const std::span<const Digit> image = coordinates[permutation[frame.basis[j]]];
    for (size_t i = 0; i < rank; ++i) map.matrix[i][rank - j] = field.subtract(image[i], origin[i]);
  }
  return map;
}

// The same map on the last coordinates of a larger space.
AffineMap widened(const AffineMap& map, size_t dimension) {
  const size_t outer = dimension - map.dimension();
  AffineMap wide = AffineMap::identity(map.prime, dimension);
  for (size_t i = 0; i < map.dimension(); ++i) {
    std::copy(map.matrix[i].begin(), map.matrix[i].end(), &wide.matrix[outer + i][outer]);
    wide.shift[outer + i] = map.shift[i];
  }
  return wide;
}

Analysis<AffineMap> analyse_affine(int prime, const Matrix& points, Labelling labelling,
                                   Effort& effort);

// The symmetries of points within their own span.
Analysis<AffineMap> analyse_span(int prime, const AffineFrame& frame, const Matrix& coordinates,
                                 Labelling labelling, Effort& effort) {
  const size_t count = coordinates.rows();
  if (frame.rank() == 0) return {1, {}, AffineMap::identity(prime, 0)};
  if (const auto rest = smaller_complement(coordinates, count, frame.rank(), prime)) {
    return analyse_affine(prime, *rest, labelling, effort);
  }
  if (code_graph_cost(prime, coordinates) > kCheapCodeGraph) {
    if (const auto fixed = invariant_frame(prime, coordinates, effort)) {
      return {1, {}, frame_map(prime, coordinates, *fixed)};
    }
  }
  const GraphSymmetry symmetry =
      graph_symmetry(code_graph(prime, frame, coordinates, effort), labelling, effort);
  Analysis<AffineMap> result{symmetry.order, {}, {}};
  if (labelling == Labelling::kCanonical) {
    result.labelling =
        frame_map(prime, coordinates, std::span(symmetry.canonical_order).first(count));
    return result;
  }
  for (const Permutation& permutation : symmetry.generators) {
    result.generators.push_back(induced_map(prime, frame, coordinates, permutation));
  }
  return result;
}

Analysis<AffineMap> analyse_affine(int prime, const Matrix& points, Labelling labelling,
                                   Effort& effort) {
  const size_t dimension = points.columns();
  const AffineFrame frame = affine_frame(prime, points);
  Analysis<AffineMap> result =
      analyse_span(prime, frame, frame_coordinates(frame, points, effort), labelling, effort);
  result.order *= frame_fixer_order(prime, dimension, frame.basis.size());
  if (labelling == Labelling::kCanonical) {
    result.labelling = compose(widened(result.labelling, dimension), frame.to_standard);
    return result;
  }
  for (AffineMap& fixer : frame_fixer_generators(prime, dimension, frame.basis.size())) {
    result.generators.push_back(std::move(fixer));
  }
  if (result.generators.empty()) return result;
  const AffineMap from_standard = inverse(frame.to_standard);
  for (AffineMap& map : result.generators) {
    map = compose(from_standard, compose(widened(map, dimension), frame.to_standard));
  }
  return result;
}

Analysis<Map> analyse(Deck deck, Group group, const Hand& hand, Labelling labelling,
                      Effort& effort) {
  if (group == Group::kWreath) return analyse_wreath(deck, hand, labelling, effort);
  const AffineSpace space(deck);
  Analysis<AffineMap> found = analyse_affine(space.prime, space.points(hand), labelling, effort);
  Analysis<Map> result{std::move(found.order), {}, Map(deck, std::move(found.labelling))};
  for (AffineMap& map : found.generators) result.generators.emplace_back(deck, std::move(map));
  return result;
}

}  // namespace

Stabiliser stabiliser(Deck deck, Group group, const Hand& hand, Effort effort) {
  Analysis<Map> found = analyse(deck, group, hand, Labelling::kNone, effort);
  return {std::move(found.order), std::move(found.generators)};
}

Automorphisms automorphisms(Deck deck, Group group, const Hand& hand,
                            const Stabiliser& stabiliser) {
  Automorphisms result{stabiliser.order / NormalForm(deck, group, hand).fixer_order(), {}};
  if (stabiliser.generators.empty()) return result;
  std::vector<int> sorted(hand.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::sort(sorted.begin(), sorted.end(), [&](int a, int b) { return hand[a] < hand[b]; });
  Card image(deck.attributes);
  for (const Map& map : stabiliser.generators) {
    Permutation permutation;
    for (const Card& card : hand) {
      map.apply(card, image);
      const auto at = std::partition_point(sorted.begin(), sorted.end(),
                                           [&](int i) { return hand[i] < image; });
      if (at == sorted.end() || hand[*at] != image) {
        throw CheckFailed("a generator of the stabiliser moves a card out of the hand");
      }
      permutation.push_back(*at);
    }
    const bool known = std::find(result.generators.begin(), result.generators.end(), permutation) !=
                       result.generators.end();
    if (!known && !is_identity(permutation)) result.generators.push_back(std::move(permutation));
  }
  return result;
}

Map canonical_labelling(Deck deck, Group group, const Hand& hand, Effort effort) {
  return analyse(deck, group, hand, Labelling::kCanonical, effort).labelling;
}

std::optional<Map> isomorphism(Deck deck, Group group, const Hand& from, const Hand& onto,
                               Effort effort) {
  if (from.size() != onto.size()) return std::nullopt;
  Map map = compose(inverse(canonical_labelling(deck, group, onto, effort)),
                    canonical_labelling(deck, group, from, effort));
  if (!carries(map, from, onto)) return std::nullopt;
  return map;
}

}  // namespace isodeck
