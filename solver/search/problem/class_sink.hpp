// How a caller receives the classes themselves.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "kernels/card_mask.hpp"

namespace isodeck::search {

// The order of a group: nearly always tiny, yet past 64 bits near the root of a tree.
class Order {
 public:
  // Zero if the order needs more than a word.
  uint64_t small() const { return small_; }
  mpz_class value() const { return small_ != 0 ? mpz_class(small_) : large_; }

  void set(uint64_t order) { small_ = order; }
  void set(const mpz_class& order) {
    small_ = order.fits_ulong_p() ? order.get_ui() : 0;
    if (small_ == 0) large_ = order;
  }
  void multiply(uint64_t factor) {
    uint64_t product = 0;
    if (small_ != 0 && !__builtin_mul_overflow(small_, factor, &product)) return set(product);
    set(mpz_class(value() * factor));
  }
  void multiply(const mpz_class& factor) {
    factor.fits_ulong_p() ? multiply(factor.get_ui()) : set(mpz_class(value() * factor));
  }

 private:
  uint64_t small_ = 1;
  mpz_class large_;
};

struct FoundClass {
  std::span<const int> cards;  // one hand of the class, as ascending DenseDeck indices
  const Order& stabiliser;
  uint64_t matches;  // the values of the problem's `by`, in its packing
};

// Each thread has a sink of its own.
class ClassSink {
 public:
  virtual ~ClassSink() = default;
  virtual void take(const FoundClass& found) = 0;
  // A quicker way to take the hands that are `parent`, which ascends, with one card of a mask that
  // begins at `first`. They have no symmetry and no measures. If this returns false, `take` gets
  // each.
  virtual bool take_children(std::span<const int> /*parent*/, int /*first*/,
                             std::span<const Word> /*cards*/) {
    return false;
  }
  // The same for `parent` with each of at most kMostPairs pairs. Each pair ascends, and the cards
  // of all of them belong in one place among the parent's, after the first `earlier`.
  static constexpr size_t kMostPairs = 256;
  virtual bool take_pairs(std::span<const int> /*parent*/, size_t /*earlier*/,
                          std::span<const CardPair> /*pairs*/) {
    return false;
  }
  // Called on every sink in turn, while no thread is walking: at each pause, and at the end.
  virtual void flush() {}
};

// Called by one thread at a time.
using SinkMaker = std::function<std::unique_ptr<ClassSink>()>;

}  // namespace isodeck::search
