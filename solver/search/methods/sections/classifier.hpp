// The chain of stages that leads to the classes of a size. sections.hpp says why it is right.
#pragma once

#include <map>

#include "search/methods/sections/stage_worker.hpp"

namespace isodeck::search {

// Each call may throw Stopped, or CheckFailed if a stage's two counts differ.
class SectionClassifier {
 public:
  // Gives a stage's classes in place of the work, as an estimate does. Nothing is then checked.
  using StandIn = std::function<ClassList(const StagePlan&)>;

  // The action must preserve the pattern, and must have sections.
  SectionClassifier(const ActionPtr& action, const Pattern& avoid, Control& control,
                    SectionVariant variant = {}, StageKeeping keeping = {}, StandIn stand_in = {});

  // Sizes are best asked for upwards, since a size comes cheaply from the one below it.
  const ClassList& classes(int n);
  // The most cards in any hand. If that is below `at_least`, this only shows so, and gives the size
  // before `at_least`.
  int largest(int at_least = 0);

  // The same on any deck of the chain. With a limit, it may leave out the hands that have more
  // cards in some section.
  const ClassList& classes(const Subproblem& subproblem, int n, int most_in_section = 0);
  // No hand has more.
  int most_cards(const Subproblem& subproblem);

  // This shard's part of classes(n), which must be the first size that is asked for.
  StageShard own_shard(int n);
  // Takes the shards of a run, each once, so that its first size needs no work. Throws
  // std::invalid_argument if this one is not of the same stage as the others.
  void add_shard(const StageShard& shard);

  const Subproblem& top() const { return *top_; }
  const Control& control() const { return control_; }
  // Those that the answers rest on, each after those that it needs.
  std::vector<Stage> stages() const;
  const std::vector<Stage>& all_stages() const { return stages_; }
  // Takes them off the shelf.
  void discard_stages();

 private:
  struct Known {
    // By size, and by the limit on the largest section.
    std::map<int, ClassList> every;
    std::map<std::pair<int, int>, ClassList> limited;
    std::optional<int> most_cards;
  };

  void walk_card_tree(const Subproblem& subproblem);
  StageHeading heading_of(const Subproblem& subproblem, int n, StageKind kind) const;
  bool pairs_layers(const Subproblem& subproblem, const SectionShape& shape);
  StagePlan plan_completion(const Subproblem& subproblem, int n, int most_in_section);
  // From the affine parts of projective caps, none of which has over `most` cards in a hyperplane.
  StagePlan plan_closure(StagePlan plan, int most);
  StagePlan plan_extension(const Subproblem& subproblem, int n);
  ClassList run(const StagePlan& plan);
  ClassList check(const Subproblem& subproblem, const StageHeading& heading, StagePart concluded);

  Control& control_;
  SectionVariant variant_;
  StageKeeping keeping_;
  StandIn stand_in_;
  std::unique_ptr<Subproblem> top_;
  std::map<const Subproblem*, Known> known_;
  std::vector<Stage> stages_;
  bool seeks_largest_ = false;
  // Of the shards added.
  std::optional<StageHeading> merged_heading_;
  StageSums merged_sums_;
  ClassStore merged_hands_;
};

// Classifies the sizes from `first` to `last` again with the second classifier, up to one that has
// no hand, and returns the last size compared. Throws CheckFailed unless the classes are the same.
// The second one's stages stay on the shelf only if it is stopped.
int require_same_classes(SectionClassifier& second, SectionClassifier& classifier, int first,
                         int last);

}  // namespace isodeck::search
