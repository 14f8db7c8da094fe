// One task of a stage: to complete one section to one shape, to join two layers, or to extend one
// class.
#pragma once

#include "search/methods/sections/completion/completion.hpp"
#include "search/methods/sections/layers/cap_layers.hpp"
#include "search/methods/sections/variant.hpp"
#include "search/run/stage_run.hpp"

namespace isodeck::search {

struct StageTask {
  HandClass source;
  size_t shape;                      // of the heading's bound
  std::optional<HandClass> partner;  // the other large layer, if the shape is paired
};

// For one thread.
class StageWorker {
 public:
  StageWorker(const Subproblem& subproblem, const StageHeading& heading,
              const SectionVariant& variant, const Control& control);

  // Adds the hands that it finds to the store. Throws Stopped.
  StageSums work(const StageTask& task, Piece piece, ClassStore& store);

 private:
  StageSums complete(const HandClass& source, const SectionShape& shape, Piece piece,
                     ClassStore& store);
  StageSums join(const StageTask& task, const SectionShape& shape, Piece piece, ClassStore& store);
  StageSums close_up(const HandClass& source, int wanted, ClassStore& store);
  StageSums extend(const HandClass& source, ClassStore& store);
  std::vector<Permutation> symmetries_of(const HandClass& source,
                                         std::span<const int> section) const;

  const Subproblem& subproblem_;
  const StageHeading& heading_;
  const SectionVariant& variant_;
  const Control& control_;
  HandForms forms_;
  Closer closer_;
  std::unique_ptr<Completion> completion_;
  std::optional<CapLayers> layers_;
  // Of the last source, whose next piece is likely to come.
  std::optional<std::vector<uint16_t>> last_source_;
  std::vector<Permutation> symmetries_;
};

struct StagePlan {
  // A task, with each class as its place in a list.
  struct Entry {
    uint32_t shape;
    uint32_t source;
    uint32_t partner = 0;
  };

  const Subproblem& subproblem;
  StageHeading heading;
  bool is_last = false;  // the run's progress is this stage's
  // For each shape. One that is not paired has no partners.
  std::vector<ClassList> sources;
  std::vector<ClassList> partners;
  // Shuffled, so that any stretch or part of them is a fair sample.
  std::vector<Entry> tasks;

  // For the driver. The plan and the variant must outlive it.
  StageWork work(const SectionVariant& variant) const;
};

// A hand's largest section has `size` cards and `added` more lie outside. The most cards that a
// section of that section can then have; zero if this says nothing.
int most_in_inner_section(const Subproblem& subproblem, int size, int added);

}  // namespace isodeck::search
