#include "search/run/walker_threads.hpp"

#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "core/control.hpp"
#include "core/task_boundary.hpp"
#include "core/thread_arena.hpp"

namespace isodeck::search {

struct WalkerThreads::Impl {
  struct Member {
    std::unique_ptr<ClassSink> sink;
    std::unique_ptr<Walker> walker;
  };

  Impl(const Plan& of_plan, WalkerMaker walkers, SinkMaker sinks, const Control& of_run)
      : plan(of_plan),
        control(of_run),
        make_walker(std::move(walkers)),
        make_sink(std::move(sinks)),
        members(control.threads),
        arena(control.threads) {}

  // Made on first use by its own thread, so that its memory is near that thread. Null if a
  // stop comes first.
  Walker* own_walker() {
    Member& member = members[tbb::this_task_arena::current_thread_index()];
    if (!member.walker) {
      std::unique_lock lock(mutex);
      if (make_sink) member.sink = make_sink();
      lock.unlock();
      try {
        auto walker = make_walker(plan, member.sink.get(), control);
        lock.lock();
        member.walker = std::move(walker);
      } catch (const Stopped&) {
        return nullptr;
      }
    }
    return member.walker.get();
  }

  bool is_paused() const { return (requests.pending & Requests::kPause) != 0 || control.stopped(); }

  // The caller holds the mutex.
  void start(tbb::task_group& tasks, const std::vector<Branch>& branches) {
    if (is_paused()) {
      undone.insert(undone.end(), branches.begin(), branches.end());
      return;
    }
    for (const Branch& branch : branches) {
      auto task = tasks.defer([this, &tasks, entry = started.insert(started.end(), branch)] {
        const TaskBoundary boundary;
        run(tasks, entry);
      });
      TaskBoundary::mark();
      tasks.run(std::move(task));
    }
    if (members.size() > 1 && started.size() <= 2 * members.size()) {
      requests.pending |= Requests::kShare;
    } else {
      requests.pending &= ~Requests::kShare;
    }
  }

  void run(tbb::task_group& tasks, std::list<Branch>::iterator entry) {
    try {
      Walker* walker = is_paused() ? nullptr : own_walker();
      const std::vector<Branch> rest =
          walker == nullptr ? std::vector{*entry} : walker->walk(*entry, requests);
      const std::lock_guard lock(mutex);
      started.erase(entry);
      start(tasks, rest);
    } catch (...) {
      requests.pending |= Requests::kPause;  // the others must not walk on for hours
      throw;
    }
  }

  Requests requests;
  const Plan& plan;
  const Control& control;
  WalkerMaker make_walker;
  SinkMaker make_sink;
  std::vector<Member> members;
  ThreadArena arena;
  std::mutex mutex;
  std::list<Branch> started;  // each has a task, running or waiting
  std::vector<Branch> undone;
};

WalkerThreads::WalkerThreads(const Plan& plan, WalkerMaker make_walker, SinkMaker make_sink,
                             const Control& control)
    : impl_(std::make_unique<Impl>(plan, std::move(make_walker), std::move(make_sink), control)) {}

WalkerThreads::~WalkerThreads() = default;

std::vector<Branch> WalkerThreads::walk(const std::vector<Branch>& branches, Tally& tally,
                                        const std::function<bool()>& should_pause) {
  impl_->requests.pending = 0;
  {
    const std::jthread watch = repeat_every(0.01, [&] {
      if (!should_pause() && !impl_->control.stopped()) return true;
      impl_->requests.pending |= Requests::kPause;
      return false;
    });
    impl_->arena.run([&] {
      tbb::task_group tasks;
      const TaskBoundary boundary;
      std::unique_lock lock(impl_->mutex);
      impl_->start(tasks, branches);
      lock.unlock();
      tasks.wait();
    });
  }
  const std::lock_guard lock(impl_->mutex);
  for (const Impl::Member& member : impl_->members) {
    if (member.walker) add_tally(tally, member.walker->take_tally());
    if (member.sink) member.sink->flush();
  }
  // Shallowest first: a thread takes up its newest task, and so finishes what it had begun.
  std::sort(impl_->undone.begin(), impl_->undone.end(),
            [](const Branch& a, const Branch& b) { return a.path.size() < b.path.size(); });
  return std::exchange(impl_->undone, {});
}

uint64_t WalkerThreads::visited() const {
  const std::lock_guard lock(impl_->mutex);
  uint64_t total = 0;
  for (const Impl::Member& member : impl_->members) {
    if (member.walker) total += member.walker->visited.load(std::memory_order_relaxed);
  }
  return total;
}

}  // namespace isodeck::search
