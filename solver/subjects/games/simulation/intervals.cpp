#include "subjects/games/simulation/intervals.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace isodeck::games {
namespace {

constexpr double kZ95 = 1.959963984540054;

// A variance that is itself estimated from few games needs a wider interval: Student's, for the
// unbiased variance. From 100 games on that is under 2% wider, and the normal interval is kept, so
// that a seed still gives its published table.
double widening(uint64_t games, uint64_t played) {
  constexpr uint64_t kManyGames = 100;
  if (played >= kManyGames) return 1;
  const auto freedom = static_cast<double>(games - 1);
  return quantile(boost::math::students_t(freedom), 0.975) / kZ95 * std::sqrt(1 + 1 / freedom);
}

Estimate wilson_interval(uint64_t hits, uint64_t trials, double independent) {
  const double p = static_cast<double>(hits) / trials;
  const double pull = kZ95 * kZ95 / independent;
  const double centre = (p + pull / 2) / (1 + pull);
  const double radius = std::sqrt(pull * (p * (1 - p) + pull / 4)) / (1 + pull);
  return {p, hits == 0 ? 0 : centre - radius, hits == trials ? 1 : centre + radius, trials};
}

}  // namespace

Estimate estimate_chance(uint64_t hits, uint64_t trials) {
  return wilson_interval(hits, trials, static_cast<double>(trials));
}

GameSums& GameSums::operator+=(const GameSums& other) {
  games_ += other.games_;
  x_ += other.x_;
  y_ += other.y_;
  xx_ += other.xx_;
  xy_ += other.xy_;
  yy_ += other.yy_;
  return *this;
}

GameSums GameSums::with_trials_of(const GameSums& all) const {
  GameSums sums = *this;
  sums.games_ = all.games_;
  sums.y_ = all.y_;
  sums.yy_ = all.yy_;
  return sums;
}

double GameSums::variance() const {
  const auto real = [](auto sum) { return static_cast<long double>(sum); };
  const long double ratio = real(x_) / y_;
  const long double squares = real(xx_) - 2 * ratio * real(xy_) + ratio * ratio * real(yy_);
  // What is left of games that all agree is rounding.
  return squares < 1e-12L * real(xx_) ? 0 : static_cast<double>(squares / y_ / y_);
}

Estimate GameSums::chance(uint64_t played) const {
  const double p = static_cast<double>(x_) / y_;
  const double spread = variance();
  if (spread == 0) return wilson_interval(x_, y_, static_cast<double>(games_));
  return wilson_interval(x_, y_, p * (1 - p) / spread / std::pow(widening(games_, played), 2));
}

Estimate GameSums::mean() const {
  const double mean = static_cast<double>(x_) / y_;
  if (games_ < 2) return {mean, 0, HUGE_VAL, y_};
  const double radius = kZ95 * widening(games_, games_) * std::sqrt(variance());
  return {mean, std::max(0.0, mean - radius), mean + radius, y_};
}

}  // namespace isodeck::games
