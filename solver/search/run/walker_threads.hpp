// The threads that walk a tree. oneTBB steals the branches; when they run short, the walkers hand
// back what they have not done yet, and that becomes new branches.
#pragma once

#include <functional>

#include "search/cards/walker.hpp"

namespace isodeck::search {

class WalkerThreads {
 public:
  // `make_sink` may be empty.
  WalkerThreads(const Plan& plan, WalkerMaker make_walker, SinkMaker make_sink,
                const Control& control);
  ~WalkerThreads();
  WalkerThreads(const WalkerThreads&) = delete;
  WalkerThreads& operator=(const WalkerThreads&) = delete;

  // Walks the branches until none is left, a stop, or `should_pause`, which another thread asks
  // often. Adds what was done to `tally`, and returns what was not.
  std::vector<Branch> walk(const std::vector<Branch>& branches, Tally& tally,
                           const std::function<bool()>& should_pause);

  // The classes visited in all walks so far.
  uint64_t visited() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace isodeck::search
