// A bound on a search, counted in steps so that it gives up alike on every machine.
#pragma once

#include <cstdint>

#include "core/control.hpp"
#include "core/error.hpp"

namespace isodeck {

struct OutOfReach : InputError {
  OutOfReach()
      : InputError(
            "the symmetries of this hand are out of reach; a greater --effort may reach them") {}
  explicit OutOfReach(const std::string& limit) : InputError("{}", limit) {}
};

struct Effort {
  const Control* control = nullptr;
  uint64_t steps = UINT64_MAX;  // each takes about a nanosecond

  // For long work whose steps are not counted, or were spent beforehand.
  void throw_if_stopped() const {
    if (control != nullptr && control->stopped()) throw Stopped();
  }

  // Throws OutOfReach or Stopped.
  void spend(uint64_t amount) {
    throw_if_stopped();
    if (amount > steps) throw OutOfReach();
    steps -= amount;
  }
};

}  // namespace isodeck
