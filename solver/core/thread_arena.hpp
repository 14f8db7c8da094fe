// The one set-up of oneTBB's threads. Each computation has an arena of its own, so several may run
// at once in one process, each with its own number of threads.
#pragma once

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace isodeck {

class ThreadArena {
 public:
  explicit ThreadArena(int threads)
      : pool_(tbb::global_control::max_allowed_parallelism, pool_size(threads)), arena_(threads) {}

  // The tasks that `work` starts run on the arena's threads, of which the caller's is one.
  template <class Work>
  void run(const Work& work) {
    arena_.execute(work);
  }

 private:
  // The arenas draw on one pool, which by default has a thread for each core. oneTBB obeys the
  // least size that anyone in the process asks for, so each arena asks for as many as oneTBB has
  // room for anyway. Threads start only when an arena needs them.
  static int pool_size(int threads) {
    constexpr int kLeastRoom = 256;
    return std::max({threads, kLeastRoom, 2 * tbb::info::default_concurrency()});
  }

  tbb::global_control pool_;
  tbb::task_arena arena_;
};

}  // namespace isodeck
