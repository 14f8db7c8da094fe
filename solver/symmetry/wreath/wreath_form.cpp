// The least image of a list of cards needs no search: number each attribute's values as they first
// appear, then sort the attributes. What is left free is to permute equal attributes and unused
// values.
#include <algorithm>

#include "symmetry/wreath/wreath_action.hpp"

namespace isodeck {
namespace {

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

bool next_wreath_fixer(const std::vector<WreathForm::Run>& runs, WreathMap& map) {
  for (const WreathForm::Run& run : runs) {
    for (int j = run.first; j < run.first + run.length; ++j) {
      const std::span<Digit> unused = map.values[j].subspan(run.used_values);
      if (std::next_permutation(unused.begin(), unused.end())) return true;
    }
    const auto first = map.source.begin() + run.first;
    if (std::next_permutation(first, first + run.length)) return true;
  }
  return false;
}

}  // namespace

WreathForm::WreathForm(Deck deck, const Hand& cards, const std::vector<int>& order) {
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
  WreathMap form{identity_permutation(used.size()), Matrix(deck.attributes, deck.values)};
  std::sort(form.source.begin(), form.source.end(), [&](int a, int b) {
    const auto sign = compare(a, b);
    return std::is_eq(sign) ? a < b : std::is_lt(sign);
  });
  runs.reserve(used.size());
  for (int j = 0; j < deck.attributes; ++j) {
    const int a = form.source[j];
    std::copy(labels[a].begin(), labels[a].end(), form.values[j].begin());
    if (j == 0 || std::is_neq(compare(form.source[j - 1], a))) runs.push_back({j, 0, used[a]});
    ++runs.back().length;
  }
  map = Map(deck, std::move(form));
}

mpz_class WreathForm::fixer_order() const {
  mpz_class order = 1;
  for (const Run& run : runs) {
    const int unused = map.deck().values - run.used_values;
    for (int i = 1; i <= run.length; ++i) {
      order *= i;
      if (unused > 1) order *= factorial(unused);
    }
  }
  return order;
}

std::vector<Map> WreathForm::fixer_generators() const {
  Deck deck = map.deck();
  std::vector<Map> generators;
  for (const Run& run : runs) {
    add_symmetric_generators(
        deck, run.length, [&](WreathMap& fixer) { return fixer.source.begin() + run.first; },
        generators);
    add_symmetric_generators(
        deck, deck.values - run.used_values,
        [&](WreathMap& fixer) { return fixer.values[run.first].begin() + run.used_values; },
        generators);
  }
  return generators;
}

bool WreathForm::for_each_fixer(const std::function<bool(const Map&)>& visit) const {
  Deck deck = map.deck();
  WreathMap fixer = WreathMap::identity(deck);
  do {
    if (!visit(Map(deck, fixer))) return false;
  } while (next_wreath_fixer(runs, fixer));
  return true;
}

}  // namespace isodeck
