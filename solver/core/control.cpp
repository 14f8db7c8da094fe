#include "core/control.hpp"

#include <condition_variable>
#include <mutex>
#include <system_error>

#include "core/error.hpp"
#include "core/run_guard.hpp"

namespace isodeck {

void require_available(Isa isa) {
  if (!is_available(isa)) throw InputError("this processor has no {}", isa_name(isa));
}

Control::Control(Control* parent)
    : threads(parent->threads),
      isa(parent->isa),
      seed(parent->seed),
      on_note(parent->on_note),
      parent_(parent),
      followed_(parent) {}

void Control::throw_if_stopped() const {
  if (stopped()) throw Stopped();
}

void Control::stop_after(double seconds) {
  time_limit = seconds;
  if (seconds <= 0) return stop();  // a timer would let some work slip in first
  timer_ = repeat_every(seconds, [this] {
    stop();
    return false;
  });
}

void Control::outlast(const Control& run, double seconds) {
  followed_ = &run;
  grace_seconds_ = seconds;
}

bool Control::grace_is_over() const {
  if (grace_seconds_ == 0) return true;
  const double now = elapsed_seconds();
  double end = 0;
  return !end_of_grace_.compare_exchange_strong(end, now + grace_seconds_) && now >= end;
}

double Control::elapsed_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Control::report(const Progress& progress) {
  fraction_.store(progress.fraction, std::memory_order_relaxed);
  items_.store(progress.items, std::memory_order_relaxed);
  unit_.store(progress.unit, std::memory_order_relaxed);
  if (parent_ != nullptr) parent_->report(progress);
}

void Control::note(const std::string& text) const {
  if (on_note) on_note(text);
}

std::jthread repeat_every(double seconds, std::function<bool()> tick) try {
  return std::jthread([seconds, tick = std::move(tick)](const std::stop_token& token) {
    std::mutex mutex;
    std::condition_variable_any wake;
    std::unique_lock lock(mutex);
    do {
      wake.wait_for(lock, token, std::chrono::duration<double>(seconds), [] { return false; });
    } while (!token.stop_requested() && tick());
  });
} catch (const std::system_error&) {
  throw InputError("{}", kShortOfThreads);
}

}  // namespace isodeck
