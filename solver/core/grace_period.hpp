// For work that is worth finishing after a stop, unless it proves slow.
#pragma once

#include "core/control.hpp"

namespace isodeck {

class GracePeriod {
 public:
  explicit GracePeriod(const Control& run) {
    control.threads = run.threads;
    control.isa = run.isa;
    watch_ = repeat_every(kTickSeconds, [this, &run, ticks = 0]() mutable {
      if (run.stopped() && ++ticks > kTicks) control.stop();
      return !control.stopped();
    });
  }

  Control control;  // stops half a second after the run does, and reports to nobody

 private:
  static constexpr double kTickSeconds = 0.1;
  static constexpr int kTicks = 5;

  std::jthread watch_;
};

}  // namespace isodeck
