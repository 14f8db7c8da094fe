// Evolves groups by the size of the hands that their orbits make. An era draws its own family of
// groups and its own settings, and lasts until its pool of the best groups stops improving.
#pragma once

#include <array>
#include <functional>
#include <map>

#include "subjects/caps/search/group_supply.hpp"
#include "subjects/caps/search/packing/packing.hpp"

namespace isodeck::caps {

struct Habitat {
  const Space& space;
  const Control& control;
  Generators prescribed;  // part of every group
  Cards start;            // a hand that avoids the pattern, to improve on
  // Hears of every attempt, with its hand if that is this breeder's largest yet.
  std::function<void(const Cards&)> on_attempt;
};

class Breeder {
 public:
  struct Specimen {
    Generators group;
    Cards cards;
    uint64_t signature = 0;
    uint32_t largest_orbit = 0;
  };

  Breeder(Habitat habitat, Random& random);

  // Ends after about `patience` groups in a row bring no gain. Throws Stopped.
  void run_era(int patience);
  // The best first.
  const std::vector<Specimen>& pool() const { return pool_; }

 private:
  struct Settings {
    size_t pool_size;
    int most_of_one_size;
    uint32_t least_orbit;  // a new group needs an orbit this long
    uint32_t least_orbit_of_subgroup;
    int choosiness;
    double temperature;  // in mean orbits
    bool uses_products;
  };
  struct Proposal {
    Generators group;
    Cards hint;
    uint32_t least_orbit = 0;  // 0 is for a group that must be tried
  };
  static constexpr int kRounds = 4;

  Settings draw_settings();
  Proposal propose(GroupSupply& supply, bool is_early);
  Proposal mutate(GroupSupply& supply, const Specimen& parent);
  Proposal multiply(GroupSupply& supply);
  const Specimen& factor(int attributes);
  void attempt(const Proposal& proposal);
  void climb(const Cards& hint);
  bool is_promising(std::vector<uint32_t>& history);
  void announce();
  void admit(Specimen specimen);
  bool chance(int in) { return random_.below(in) == 0; }

  Habitat habitat_;
  Random& random_;
  Orbits orbits_;
  std::unique_ptr<Packing> packing_;
  Settings settings_{};
  std::vector<Specimen> pool_;
  std::map<int, std::vector<Specimen>> factors_;  // by number of attributes
  // Recent sizes after each round, for attempts without a hint and with one.
  std::array<std::array<std::vector<uint32_t>, kRounds>, 2> histories_;
  uint32_t record_ = 0;
  int eras_ = 0;
};

// About as many groups as it takes to exhaust one family in a deck of this size.
int usual_patience(const Space& space);

}  // namespace isodeck::caps
