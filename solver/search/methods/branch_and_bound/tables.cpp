#include "search/methods/branch_and_bound/tables.hpp"

#include <algorithm>
#include <numeric>

namespace isodeck::search {
namespace {

// Greedily, from the rows that leave out the most. Each row serves in one partition at most.
std::vector<std::vector<int>> find_partitions(const Program& program) {
  constexpr int kMostPartitions = 4;
  constexpr int kMostStarts = 16;
  std::vector<int> order;
  for (int index = 0; index < std::ssize(program.rows); ++index) {
    if (program.rows[index].has_ceiling) order.push_back(index);
  }
  std::ranges::stable_sort(order, {}, [&](int index) {
    const Program::Row& row = program.rows[index];
    return static_cast<double>(row.most) / static_cast<double>(row.last - row.first);
  });
  std::vector<std::vector<int>> partitions;
  for (int start = 0; start < kMostStarts && partitions.size() < kMostPartitions && !order.empty();
       ++start) {
    std::vector<bool> is_held(program.units());
    std::vector<int> partition;
    size_t held = 0;
    for (const int index : order) {
      const auto terms = program.terms_of(program.rows[index]);
      if (std::ranges::any_of(terms, [&](Program::Term term) { return is_held[term.unit]; }))
        continue;
      for (const Program::Term term : terms) is_held[term.unit] = true;
      held += terms.size();
      partition.push_back(index);
    }
    if (held < is_held.size()) partition.resize(1);
    std::ranges::sort(partition);
    std::erase_if(order, [&](int index) { return std::ranges::binary_search(partition, index); });
    if (held == is_held.size()) partitions.push_back(partition);
  }
  return partitions;
}

int count_floors(const Program& program) {
  return static_cast<int>(
      std::ranges::count_if(program.rows, [](const Program::Row& row) { return row.least > 0; }));
}

const BoundKernels& available_bound_kernels(Isa isa) {
  require_available(isa);
  return bound_kernels(isa);
}

}  // namespace

BoundTables::BoundTables(Program of_problem, Isa isa)
    : kernels(available_bound_kernels(isa)),
      program(std::move(of_problem)),
      units(program.units()),
      words(words_for(std::max(1, units))),
      floors(count_floors(program)),
      is_weighted(std::ranges::any_of(program.sizes, [](int size) { return size > 1; })),
      units_of_rows(rows(), units),
      floors_of_units(units, floors),
      counted(units) {
  sort_rows();
  if (!is_weighted) list_small_ceilings();
  for (int index = 0; index < rows(); ++index) {
    const Program::Row& bounds = row(index);
    const bool is_listed = bounds.most == 1 ? has_clashes : bounds.most == 2 && has_thirds;
    const bool is_counted =
        bounds.least > 1 || (bounds.least > 0 && is_weighted) || (bounds.has_ceiling && !is_listed);
    for (const auto [unit, times] : terms(index)) {
      units_of_rows.set(index, unit);
      if (index < floors) floors_of_units.set(unit, index);
      if (is_counted) counted[unit].push_back({index, times});
    }
  }
}

void BoundTables::sort_rows() {
  if (!is_weighted) partitions = find_partitions(program);
  enum Rank : char { kFloor, kInPartition, kRest };
  std::vector<Rank> ranks;
  for (const Program::Row& bounds : program.rows)
    ranks.push_back(bounds.least > 0 ? kFloor : kRest);
  for (const std::vector<int>& partition : partitions) {
    for (const int index : partition) ranks[index] = std::min(ranks[index], kInPartition);
  }
  watched = rows() - static_cast<int>(std::ranges::count(ranks, kRest));
  std::vector<int> order(rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int index) { return ranks[index]; });
  std::vector<Program::Row> sorted;
  std::vector<int> places(rows());
  for (const int index : order) {
    places[index] = static_cast<int>(sorted.size());
    sorted.push_back(row(index));
  }
  program.rows = std::move(sorted);
  for (std::vector<int>& partition : partitions) {
    for (int& index : partition) index = places[index];
  }
}

void BoundTables::list_small_ceilings() {
  constexpr int kMostUnitsWithClashes = 1 << 14;
  constexpr int kMostUnitsWithThirds = 768;
  const auto allows = [&](int most) {
    return std::ranges::any_of(program.rows, [&](const Program::Row& bounds) {
      return bounds.has_ceiling && bounds.most == most;
    });
  };
  has_thirds = units <= kMostUnitsWithThirds && allows(2);
  has_clashes = has_thirds || (units <= kMostUnitsWithClashes && allows(1));
  if (has_clashes) clashes = AlignedRows<Word>(units, words);
  if (has_thirds) thirds = AlignedRows<Word>(size_t{1} * units * units, words);
  std::vector<Word> mask(words);
  for (const Program::Row& bounds : program.rows) {
    if (!bounds.has_ceiling || !(bounds.most == 1 ? has_clashes : bounds.most == 2 && has_thirds))
      continue;
    std::ranges::fill(mask, 0);
    for (const Program::Term term : program.terms_of(bounds)) add_card(mask.data(), term.unit);
    const auto join = [&](Word* closed) {
      for (int w = 0; w < words; ++w) closed[w] |= mask[w];
    };
    for (const Program::Term first : program.terms_of(bounds)) {
      if (bounds.most == 1) {
        join(clashes[first.unit]);
        continue;
      }
      for (const Program::Term second : program.terms_of(bounds)) {
        if (first != second) join(thirds[size_t{1} * first.unit * units + second.unit]);
      }
    }
  }
}

void BoundTables::sum_rows(int first_rows, const Word* mask, int32_t* sums) const {
  if (!is_weighted) return kernels.count_overlaps(units_of_rows.columns(), first_rows, mask, sums);
  for (int index = 0; index < first_rows; ++index) {
    sums[index] = 0;
    for (const auto [unit, times] : terms(index)) sums[index] += has_card(mask, unit) ? times : 0;
  }
}

}  // namespace isodeck::search
