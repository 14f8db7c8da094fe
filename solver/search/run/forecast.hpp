// How large a running enumeration will be: for its progress, and to warn of a long one.
#pragma once

#include "core/control.hpp"
#include "search/plan.hpp"

namespace isodeck::search {

class Forecast {
 public:
  // Warns at once of a job that is long even at the best rate.
  Forecast(const Plan& plan, Control& control);

  // A constrained tree has to be sampled, which a short run is not worth.
  bool wants_sample(double seconds_run) const { return needs_sample_ && seconds_run > kShortRun; }
  void sample();

  // Negative unless the tree's classes are counted. A sample misses the rare subtrees that hold
  // most of a constrained tree, so it is good for a warning but not for a figure.
  double fraction(uint64_t visited) const;

 private:
  static constexpr double kShortRun = 2;

  void warn(double classes, double cpu_seconds) const;

  const Plan& plan_;
  Control& control_;
  bool needs_sample_;
  double counted_classes_ = 0;  // in an average shard; zero if unknown
};

}  // namespace isodeck::search
