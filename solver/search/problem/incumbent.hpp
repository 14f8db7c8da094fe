// The best hand that is known for a problem's goal. The heuristic search and the exact methods
// share it, on any number of threads. It takes no hand that the verifier has not passed.
#pragma once

#include <atomic>
#include <mutex>

#include "search/problem/complement.hpp"

namespace isodeck::search {

class Incumbent {
 public:
  explicit Incumbent(Problem problem) : problem_(std::move(problem)) {}

  std::optional<int64_t> value() const {
    const int64_t now = value_.load(std::memory_order_relaxed);
    return now == kNone ? std::nullopt : std::optional(now);
  }
  bool is_of_complements() const { return problem_.complement != nullptr; }
  // Ascending.
  std::vector<int> cards() const;
  bool is_beaten_by(int64_t other) const {
    const std::optional<int64_t> own = value();
    return !own || problem_.goal.sense * (other - *own) > 0;
  }

  // Keeps the hand if it is a better answer. Returns false if it is better, but no answer.
  bool offer(std::vector<int> cards);
  // For a method that has found an answer. Throws CheckFailed if it is none.
  void take(std::span<const int> cards);

  // Hears of each gain, one call at a time.
  std::function<void(int64_t value)> on_gain;

 private:
  static constexpr int64_t kNone = -1;

  const Problem problem_;
  const Control unstoppable_;  // a hand that is found just before a stop is still worth verifying
  mutable std::mutex mutex_;
  std::vector<int> cards_;
  std::atomic<int64_t> value_ = kNone;
};

// The incumbent as a method sees it, in the terms of the form of the problem that it was given.
class IncumbentView {
 public:
  // Both must outlive it.
  IncumbentView(Incumbent& incumbent, const Problem& form)
      : incumbent_(incumbent),
        complement_(incumbent.is_of_complements() ? nullptr : form.complement.get()) {}

  std::optional<int64_t> value() const {
    const std::optional<int64_t> stated = incumbent_.value();
    return stated && complement_ != nullptr ? complement_->goal.of_complement(*stated) : stated;
  }
  bool is_beaten_by(int64_t own) const {
    return incumbent_.is_beaten_by(complement_ != nullptr ? complement_->goal.of_hand(own) : own);
  }
  // The cards are ascending.
  void take(std::span<const int> cards) const {
    complement_ != nullptr ? incumbent_.take(complement_->other_cards(cards))
                           : incumbent_.take(cards);
  }

 private:
  Incumbent& incumbent_;
  const Complement* complement_;
};

}  // namespace isodeck::search
