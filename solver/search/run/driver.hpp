// The driver runs any method. It owns the threads, the progress, the stops, the saves and the
// shard, and it turns a method's findings into a result.
//
// Work comes in two shapes. A search tree is a list of branches and a tally, which the driver walks
// on its threads and saves as the run's state. A chain of stages is kept on a shelf, which several
// processes may share (stage_run.hpp). Tallies add up, and so do the parts of a stage. A merge is
// therefore only a run that starts from the sum of its shards, with nothing left to walk.
#pragma once

#include "search/constraints/block_bounds.hpp"
#include "search/problem/incumbent.hpp"
#include "search/run/method.hpp"
#include "search/run/stage_run.hpp"
#include "search/run/tracer.hpp"
#include "search/run/worker.hpp"

namespace isodeck::search {

// What the user asks of the planner.
struct Choice {
  Engine engine = Engine::kAuto;
  std::string rule;           // if empty, the quickest
  bool needs_stages = false;  // for a proof, or a confirmation
  bool lists = false;         // every class is wanted as a hand
  bool certifies = false;     // only a method that can write a certificate will do
};

struct Options {
  Choice choice;
  SinkMaker make_sink;         // gets each class that is kept
  std::optional<Shard> shard;  // nothing for a whole run
  State start;
  // Called with the sinks flushed: every `save_seconds`, and at the end or a stop.
  std::function<void(const State&)> save;
  double save_seconds = 60;
  Tracer* tracer = nullptr;  // gets the proof; the plan must have been made to certify

  // For a goal: the incumbent of the problem as it was stated. A run that is given none makes one
  // for the form that it solves.
  std::shared_ptr<Incumbent> incumbent;
  // A walk pauses ever more seldom, and lends so many seconds to this search for better hands.
  std::function<void(double seconds)> interlude;

  // The rest is for a method that works in stages. The shelf is opened only if one runs.
  std::function<std::shared_ptr<StageShelf>()> open_shelf;
  std::string confirm;  // the variant of the method that is to find the answer again
  // In a merge, gives each shard's part to the visitor in turn.
  std::function<void(const std::function<void(const StageShard&)>&)> for_each_shard;
};

// The classes kept that have one size, values of `by`, and order of stabiliser.
struct Count {
  int n = 0;
  uint64_t matches = 0;  // those values, in the problem's packing
  mpz_class stabiliser;
  uint64_t classes = 0;
  mpz_class hands;
};

struct Result : Findings {
  bool finished = false;      // if not, the counts are lower bounds, and nothing was checked
  std::vector<Count> counts;  // by n, then matches, then stabiliser
  // For a goal: the best hand, if any is known. With ties, once finished, one of each class.
  std::vector<std::vector<int>> best;
  State state;
  std::string method;
  std::string rule;
};

// Throws InputError for a bad problem, and CheckFailed if a self-check fails.
Result drive(const Method& method, const Problem& problem, const Options& options,
             Control& control);

// Offers the best hands that runs have saved in a tally. Returns false if one is no answer.
bool offer_saved_hands(const Tally& tally, Incumbent& incumbent);

// What a method sees of its run.
class Driver {
 public:
  Driver(const Problem& problem, const Options& of_run, Control& run_control);
  // It keeps a reference to the problem.
  Driver(Problem&&, const Options&, Control&) = delete;

  Shard shard() const { return options.shard.value_or(Shard()); }
  // Walks the state's branches until none is left, or the run is stopped. `nodes` is how many this
  // shard should visit in all, for its progress; zero if that is unknown.
  void walk(const WorkerMaker& make_worker, double nodes = 0, const char* unit = "classes");
  StageKeeping stage_keeping();

  // Takes one hand of a class that the method has not tallied. If the hand meets the conditions, it
  // is counted and goes to a sink, and this returns true. The cards are ascending. For one thread;
  // throws Stopped.
  bool offer(std::span<const int> cards, const mpz_class& stabiliser);
  // Sorts the state's unsettled hands into classes by exact forms, and offers one of each.
  void settle(const Control& grace);
  void flush();
  // Puts the incumbent into the state, and saves that if the run has a checkpoint.
  void save();

  const Options& options;
  Control& control;
  State state;
  Findings findings;
  std::shared_ptr<Incumbent> incumbent;  // null without a goal

 private:
  // Nothing if the hand fails a condition. Many threads may call it.
  std::optional<uint64_t> values_of(std::span<const int> cards, const mpz_class& stabiliser,
                                    const Control& under) const;
  bool keep(std::span<const int> cards, const mpz_class& stabiliser,
            std::optional<uint64_t> values);

  const Problem& problem_;
  const DenseDeck deck_;
  const Packing packing_;
  BlockCounts blocks_;
  SinkMaker make_sink_;
  std::unique_ptr<ClassSink> own_sink_;
  std::shared_ptr<StageShelf> shelf_;
};

}  // namespace isodeck::search
