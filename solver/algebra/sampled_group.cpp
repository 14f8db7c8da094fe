#include "algebra/permutation_group.hpp"

#include <algorithm>
#include <numeric>

#include "core/error.hpp"
#include "core/random.hpp"

namespace isodeck {
namespace {

// A few random elements more than are needed generate a group almost surely.
constexpr size_t kSpareGenerators = 6;
constexpr int kMixingRounds = 5;
constexpr int kChainAttempts = 100;

// Product replacement (Celler et al., 1995): the list goes on generating the same group.
void mix(std::vector<Permutation>& elements, Random& random) {
  for (int round = 0; round < kMixingRounds; ++round) {
    for (size_t i = 0; i < elements.size(); ++i) {
      const size_t other = (i + 1 + random.below(elements.size() - 1)) % elements.size();
      follow_with(elements[i], elements[other]);
    }
  }
}

}  // namespace

// For each point of the root's orbit, a generator that moves it one step nearer to the root.
class PermutationGroup::SchreierTree {
 public:
  SchreierTree(std::vector<Permutation> generators, int root)
      : generators_(std::move(generators)), step_(generators_[0].size(), -1), orbit_{root} {
    std::vector<Permutation> inverses = generators_;
    for (size_t g = 0; g < generators_.size(); ++g) {
      for (size_t x = 0; x < step_.size(); ++x)
        inverses[g][generators_[g][x]] = static_cast<int>(x);
    }
    for (size_t next = 0; next < orbit_.size(); ++next) {
      for (size_t g = 0; g < generators_.size(); ++g) {
        const int point = inverses[g][orbit_[next]];
        if (point == root || step_[point] >= 0) continue;
        step_[point] = static_cast<int>(g);
        orbit_.push_back(point);
      }
    }
  }

  const std::vector<int>& orbit() const { return orbit_; }

  // Follows `element` with one that sends `point` to the root.
  void send_to_root(int point, Permutation& element) const {
    while (point != orbit_[0]) {
      const Permutation& step = generators_[step_[point]];
      follow_with(element, step);
      point = step[point];
    }
  }

 private:
  std::vector<Permutation> generators_;
  std::vector<int> step_;
  std::vector<int> orbit_;
};

PermutationGroup::PermutationGroup(std::vector<Permutation> generators, uint64_t seed)
    : generators_(std::move(generators)), seed_(seed) {
  std::erase_if(generators_, is_identity);
  if (trivial()) return;
  generators_.resize(generators_.size() + kSpareGenerators,
                     identity_permutation(generators_[0].size()));
  Random random(seed_);
  mix(generators_, random);
  mix(generators_, random);
}

void PermutationGroup::keep_one_per_orbit(std::vector<int>& points, Effort& effort) const {
  if (trivial()) return;
  effort.spend(points.size() * generators_.size());
  std::vector<bool> seen(generators_[0].size());
  std::vector<int> kept;
  std::vector<int> pending;
  for (const int start : points) {
    if (seen[start]) continue;
    kept.push_back(start);
    seen[start] = true;
    for (pending = {start}; !pending.empty();) {
      const int point = pending.back();
      pending.pop_back();
      for (const Permutation& generator : generators_) {
        if (seen[generator[point]]) continue;
        seen[generator[point]] = true;
        pending.push_back(generator[point]);
      }
    }
  }
  points = std::move(kept);
}

PermutationGroup PermutationGroup::fixing(int point, Effort& effort) const {
  if (trivial()) return {};
  effort.spend(generators_.size() * (generators_[0].size() + 20) * 3 * kMixingRounds);
  const SchreierTree tree(generators_, point);
  Random random(seed_, point + 1);
  PermutationGroup stabiliser = *this;
  stabiliser.seed_ = random.next();
  mix(stabiliser.generators_, random);
  for (Permutation& element : stabiliser.generators_) tree.send_to_root(element[point], element);
  if (std::all_of(stabiliser.generators_.begin(), stabiliser.generators_.end(), is_identity)) {
    return {};
  }
  return stabiliser;
}

void PermutationGroup::for_each_element(
    int degree, const mpz_class& order, Effort& effort,
    const std::function<bool(const Permutation&)>& visit) const {
  // A stabiliser chain is complete exactly when its orbit sizes multiply to the group's order.
  std::vector<SchreierTree> chain;
  mpz_class reached = 1;
  for (int attempt = 0; reached != order; ++attempt) {
    if (attempt == kChainAttempts) throw CheckFailed("a group's generators do not give its order");
    chain.clear();
    reached = 1;
    PermutationGroup group(generators_, seed_ + static_cast<uint64_t>(attempt));
    for (int point = 0; !group.trivial(); ++point) {
      const auto moves = [&](const Permutation& element) { return element[point] != point; };
      if (std::none_of(group.generators_.begin(), group.generators_.end(), moves)) continue;
      reached *= chain.emplace_back(group.generators_, point).orbit().size();
      group = group.fixing(point, effort);
    }
  }
  const auto descend = [&](const auto& self, size_t level, const Permutation& so_far) -> bool {
    if (level == chain.size()) return visit(so_far);
    for (const int point : chain[level].orbit()) {
      Permutation element = so_far;
      chain[level].send_to_root(point, element);
      if (!self(self, level + 1, element)) return false;
    }
    return true;
  };
  descend(descend, 0, identity_permutation(static_cast<size_t>(degree)));
}

}  // namespace isodeck
