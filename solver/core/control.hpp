// How every long computation is stopped, timed and reported.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <thread>

#include "kernels/isa.hpp"

namespace isodeck {

// Throws InputError unless both this build and this processor have the instruction set.
void require_available(Isa isa);

struct Progress {
  double fraction = -1;  // of the whole job; negative if unknown
  uint64_t items = 0;
  const char* unit = "";  // a literal such as "classes"
};

class Control {
 public:
  Control() = default;
  // Takes the parent's settings, stops when the parent does, and reports to it.
  explicit Control(Control* parent);

  int threads = 1;
  Isa isa = best_isa();
  uint64_t seed = 1;
  std::optional<double> time_limit;  // set by stop_after
  std::function<void(const std::string&)> on_note;

  // Cheap enough for an inner loop.
  bool stopped() const {
    return stopped_.load(std::memory_order_relaxed) ||
           (followed_ != nullptr && followed_->stopped() && grace_is_over());
  }
  void throw_if_stopped() const;
  // True if a signal, rather than a time limit, asked for the stop.
  bool interrupted() const {
    return interrupted_ || (parent_ != nullptr && parent_->interrupted());
  }
  void stop() { stopped_ = true; }
  // Safe in a signal handler.
  void interrupt() { interrupted_ = stopped_ = true; }
  void stop_after(double seconds);
  // Stops so many seconds after it first sees that `run` has.
  void outlast(const Control& run, double seconds);
  double elapsed_seconds() const;

  // Any thread may report, as often as it likes.
  void report(const Progress& progress);
  Progress progress() const { return {fraction_, items_, unit_}; }
  // A remark for the user, apart from the results.
  void note(const std::string& text) const;

 private:
  bool grace_is_over() const;

  Control* parent_ = nullptr;
  const Control* followed_ = nullptr;  // its stop is this one's too, after the grace
  double grace_seconds_ = 0;
  mutable std::atomic<double> end_of_grace_ = 0;  // zero until the stop is seen
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> interrupted_ = false;
  std::atomic<double> fraction_ = -1;
  std::atomic<uint64_t> items_ = 0;
  std::atomic<const char*> unit_ = "";
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::jthread timer_;
};

// Calls `tick` on a thread of its own every so many seconds, until it returns false or the
// thread is destroyed.
std::jthread repeat_every(double seconds, std::function<bool()> tick);

}  // namespace isodeck
