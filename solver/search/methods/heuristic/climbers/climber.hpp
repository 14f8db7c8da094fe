// A local search among the unions of one group's orbits. The breeder judges groups by it.
#pragma once

#include <memory>

#include "core/random.hpp"
#include "search/methods/heuristic/climbers/orbits.hpp"

namespace isodeck::heuristic {

class Climber {
 public:
  virtual ~Climber() = default;

  // Starts afresh, after the orbits were built, from those that overlap `hint` most.
  virtual void start(const Cards& hint) = 0;
  // `temperature` is in cards. `most_compared` orbits at most compete to be forced in.
  virtual void step(double temperature, int most_compared) = 0;

  // These two describe the best union since the start, without the given cards. Both are valid
  // also after Stopped was thrown. A greater merit is better.
  virtual uint32_t best_merit() const = 0;
  virtual Cards best_cards() const = 0;
  // Whether a merit is a number of cards.
  virtual bool packs() const { return false; }
};

using ClimberMaker =
    std::function<std::unique_ptr<Climber>(const Orbits&, Random&, const Control&)>;

// The orbits that the hint touches, those that it covers most first.
Cards orbits_by_overlap(const Orbits& orbits, const Cards& hint, Random& random);

}  // namespace isodeck::heuristic
