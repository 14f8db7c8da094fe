#include "search/run/worker_threads.hpp"

#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "core/control.hpp"
#include "core/task_boundary.hpp"
#include "core/thread_arena.hpp"

namespace isodeck::search {

struct WorkerThreads::Impl {
  struct Member {
    std::unique_ptr<ClassSink> sink;
    std::unique_ptr<Worker> worker;
  };

  Impl(WorkerMaker workers, SinkMaker sinks, const Control& of_run)
      : control(of_run),
        make_worker(std::move(workers)),
        make_sink(std::move(sinks)),
        members(control.threads),
        arena(control.threads) {}

  // Made on first use by its own thread, so that its memory is near that thread. Null if a
  // stop comes first.
  Worker* worker_of(int thread) {
    Member& member = members[thread];
    if (!member.worker) {
      std::unique_lock lock(mutex);
      if (make_sink) member.sink = make_sink();
      lock.unlock();
      try {
        auto worker = make_worker(member.sink.get());
        lock.lock();
        member.worker = std::move(worker);
      } catch (const Stopped&) {
        return nullptr;
      }
    }
    return member.worker.get();
  }

  bool is_paused() const { return (requests.pending & Requests::kPause) != 0 || control.stopped(); }

  // A small tree is done before a thread could start, so the caller takes the first turn alone.
  // A list on one thread has no such turn, since its order would then depend on the clock.
  std::vector<Branch> left_after_first_turn(const std::vector<Branch>& branches) {
    if ((members.size() == 1 && make_sink) || branches.size() != 1 || control.stopped())
      return branches;
    Worker* const worker = worker_of(0);
    if (worker == nullptr || !worker->shares_promptly()) return branches;
    requests.pending = Requests::kShare;
    return worker->walk(branches[0], requests);
  }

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
      Worker* worker =
          is_paused() ? nullptr : worker_of(tbb::this_task_arena::current_thread_index());
      const std::vector<Branch> rest =
          worker == nullptr ? std::vector{*entry} : worker->walk(*entry, requests);
      const std::lock_guard lock(mutex);
      started.erase(entry);
      start(tasks, rest);
    } catch (...) {
      requests.pending |= Requests::kPause;  // the others must not walk on for hours
      throw;
    }
  }

  Requests requests;
  const Control& control;
  WorkerMaker make_worker;
  SinkMaker make_sink;
  std::vector<Member> members;
  ThreadArena arena;
  std::mutex mutex;
  std::list<Branch> started;  // each has a task, running or waiting
  std::vector<Branch> undone;
};

WorkerThreads::WorkerThreads(WorkerMaker make_worker, SinkMaker make_sink, const Control& control)
    : impl_(std::make_unique<Impl>(std::move(make_worker), std::move(make_sink), control)) {}

WorkerThreads::~WorkerThreads() = default;

std::vector<Branch> WorkerThreads::walk(const std::vector<Branch>& branches, Tally& tally,
                                        const std::function<bool()>& should_pause) {
  const std::vector<Branch> left = impl_->left_after_first_turn(branches);
  impl_->requests.pending = 0;
  if (!left.empty()) {
    const std::jthread watch = repeat_every(0.01, [&] {
      if (!should_pause() && !impl_->control.stopped()) return true;
      impl_->requests.pending |= Requests::kPause;
      return false;
    });
    impl_->arena.run([&] {
      tbb::task_group tasks;
      const TaskBoundary boundary;
      std::unique_lock lock(impl_->mutex);
      impl_->start(tasks, left);
      lock.unlock();
      tasks.wait();
    });
  }
  const std::lock_guard lock(impl_->mutex);
  for (const Impl::Member& member : impl_->members) {
    if (member.worker) add_tally(tally, member.worker->take_tally());
    if (member.sink) member.sink->flush();
  }
  // Shallowest first: a thread takes up its newest task, and so finishes what it had begun.
  std::sort(impl_->undone.begin(), impl_->undone.end(),
            [](const Branch& a, const Branch& b) { return a.path.size() < b.path.size(); });
  return std::exchange(impl_->undone, {});
}

uint64_t WorkerThreads::visited() const {
  const std::lock_guard lock(impl_->mutex);
  uint64_t total = 0;
  for (const Impl::Member& member : impl_->members) {
    if (member.worker) total += member.worker->visited.load(std::memory_order_relaxed);
  }
  return total;
}

}  // namespace isodeck::search
