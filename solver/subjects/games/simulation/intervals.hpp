// Estimates from simulated games, with 95% intervals.
#pragma once

#include <cstdint>

namespace isodeck::games {

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
  uint64_t trials = 0;
};

// Wilson's score interval, for independent trials.
Estimate estimate_chance(uint64_t hits, uint64_t trials);

// Sums over games of x hits in y trials. Games are independent; the trials of one game are not.
class GameSums {
 public:
  void add(uint64_t x, uint64_t y = 1) {
    games_ += y != 0;
    x_ += x;
    y_ += y;
    xx_ += x * x;
    xy_ += x * y;
    yy_ += y * y;
  }
  GameSums& operator+=(const GameSums& other);
  // For sums that left out the games with no hits: takes the trials from sums over all the games.
  GameSums with_trials_of(const GameSums& all) const;

  uint64_t trials() const { return y_; }
  // Wilson's interval, at the number of independent trials that has the variance seen between
  // games. `played` counts the games with no trial too.
  Estimate chance(uint64_t played) const;
  // For one trial a game. One game gives no upper end.
  Estimate mean() const;

 private:
  // Of x / y, by the delta method.
  double variance() const;

  uint64_t games_ = 0;
  uint64_t x_ = 0;
  uint64_t y_ = 0;
  __uint128_t xx_ = 0;
  __uint128_t xy_ = 0;
  __uint128_t yy_ = 0;
};

}  // namespace isodeck::games
