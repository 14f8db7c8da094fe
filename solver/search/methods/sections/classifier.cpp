#include "search/methods/sections/classifier.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "search/methods/card_tree/card_tree.hpp"
#include "search/methods/sections/stage_record.hpp"
#include "search/run/driver.hpp"

namespace isodeck::search {
namespace {

class HandsBySize final : public ClassSink {
 public:
  explicit HandsBySize(std::map<int, std::vector<HandClass>>& all) : all_(all) {}
  void take(const FoundClass& found) override {
    taken_.push_back({{found.cards.begin(), found.cards.end()}, found.stabiliser.value()});
  }
  void flush() override {
    for (HandClass& hand : std::exchange(taken_, {}))
      all_[static_cast<int>(hand.cards.size())].push_back(std::move(hand));
  }

 private:
  std::map<int, std::vector<HandClass>>& all_;
  std::vector<HandClass> taken_;
};

void add_to_digest(const HandClass& source, StageHeading& heading) {
  for (const int card : source.cards)
    heading.sources_digest = mix_bits(heading.sources_digest + card + 1);
}

// With partners, a task is a pair. Two classes of one size are taken in one order only.
void add_shape(const ClassList& sources, const std::optional<ClassList>& partners,
               StagePlan& plan) {
  const auto shape = static_cast<uint32_t>(plan.sources.size());
  const size_t before = plan.tasks.size();
  const std::vector<HandClass> others = partners ? partners->read() : std::vector<HandClass>();
  uint32_t place = 0;
  sources.for_each([&](const HandClass& source) {
    if (!partners) {
      plan.tasks.push_back({shape, place});
      add_to_digest(source, plan.heading);
    }
    for (uint32_t other = 0; other < others.size(); ++other) {
      plan.tasks.push_back({shape, place, other});
      add_to_digest(source, plan.heading);
      add_to_digest(others[other], plan.heading);
      if (others[other].cards == source.cards) break;
    }
    ++place;
  });
  if (partners) plan.heading.paired.insert(shape);
  plan.heading.sources.push_back(plan.tasks.size() - before);
  plan.sources.push_back(sources);
  plan.partners.push_back(partners.value_or(ClassList()));
}

ClassList edited(const ClassList& list, const std::function<void(std::vector<HandClass>&)>& edit) {
  if (!edit) return list;
  std::vector<HandClass> all = list.read();
  edit(all);
  return ClassList(all);
}

bool are_same_classes(const Action& action, const ClassList& one, const ClassList& other,
                      const Control& control) {
  if (one.size() != other.size()) return false;
  ClassStore both;
  restore_hands(action, one, both, control);
  restore_hands(action, other, both, control);
  return both.classes().size() == one.size();
}

bool proves_absence(const Stage& stage) {
  return stage.classes == 0 && stage.heading.most_in_section == 0;
}

}  // namespace

SectionClassifier::SectionClassifier(const ActionPtr& action, const Pattern& avoid,
                                     Control& control, SectionVariant variant, StageKeeping keeping,
                                     StandIn stand_in)
    : control_(control),
      variant_(std::move(variant)),
      keeping_(std::move(keeping)),
      stand_in_(std::move(stand_in)),
      top_(top_subproblem(action, avoid)) {
  add_smaller_subproblems(*top_, variant_.most_tree_cards);
  if (variant_.has_cap_methods && has_projective_caps(*top_))
    add_affine_part(*top_, variant_.most_tree_cards);
}

const ClassList& SectionClassifier::classes(int n) {
  if (const std::optional<StageHeading> heading = std::exchange(merged_heading_, {})) {
    known_[top_.get()].every[heading->n] =
        check(*top_, *heading,
              conclude_stage(*top_->action, *heading, merged_sums_, merged_hands_, control_));
  }
  return classes(*top_, n);
}

// Each size that has no hand costs a fraction of the one below it.
int SectionClassifier::largest(int at_least) {
  seeks_largest_ = true;
  int n = most_cards(*top_);
  while (n >= at_least && classes(n).empty()) --n;
  if (n < at_least) return at_least - 1;
  Closer closer(top_->dense, top_->avoid, control_);
  classes(n).for_each([&](const HandClass& hand) {
    if (closer.is_maximal(hand.indices())) return;
    throw CheckFailed("sections find no hand of {} cards, but a card can be added to one of {}",
                      n + 1, n);
  });
  return n;
}

StageShard SectionClassifier::own_shard(int n) {
  const StagePlan plan = plan_completion(*top_, n, 0);
  return {stages(), plan.heading, StageRun(plan.work(variant_), keeping_, control_).own_part()};
}

void SectionClassifier::add_shard(const StageShard& shard) {
  if (!merged_heading_) {
    merged_heading_ = shard.heading;
    stages_ = shard.earlier;
  }
  if (shard.heading != merged_heading_ || shard.heading.problem != top_->problem ||
      shard.heading.kind != StageKind::kSections)
    throw std::invalid_argument("it completes other sections");
  restore_hands(*top_->action, shard.part.hands, merged_hands_, control_);
  merged_sums_.add(shard.part.sums);
}

void SectionClassifier::discard_stages() {
  if (keeping_.shelf == nullptr) return;
  for (const Stage& stage : stages_) keeping_.shelf->discard(stage.heading, {});
}

std::vector<Stage> SectionClassifier::stages() const {
  std::vector<Stage> needed;
  std::ranges::copy_if(stages_, std::back_inserter(needed), [&](const Stage& stage) {
    return std::ranges::none_of(stages_, [&](const Stage& other) {
      return proves_absence(other) && other.heading.deck == stage.heading.deck &&
             other.heading.n < stage.heading.n;
    });
  });
  // The smaller decks first.
  std::vector<std::string> decks;
  for (const Subproblem* first : std::array<const Subproblem*, 2>{top_.get(), top_->affine.get()}) {
    for (const Subproblem* subproblem = first; subproblem != nullptr;
         subproblem = subproblem->smaller.get())
      decks.push_back(subproblem->dense.deck().name());
  }
  std::ranges::stable_sort(needed, {}, [&](const Stage& stage) {
    return std::pair(decks.end() - std::ranges::find(decks, stage.heading.deck), stage.heading.n);
  });
  return needed;
}

const ClassList& SectionClassifier::classes(const Subproblem& subproblem, int n,
                                            int most_in_section) {
  auto& every = known_[&subproblem].every;
  if (!subproblem.sections && every.empty()) walk_card_tree(subproblem);
  if (!subproblem.sections || every.contains(n)) return every[n];
  if (const auto above = every.lower_bound(n); above != every.begin()) {
    if (std::prev(above)->second.empty() || classes(subproblem, n - 1).empty()) return every[n];
    return every[n] = run(plan_extension(subproblem, n));
  }
  auto& limited = known_[&subproblem].limited;
  if (const auto found = limited.find({n, most_in_section}); found != limited.end())
    return found->second;
  const StagePlan plan = plan_completion(subproblem, n, most_in_section);
  ClassList found = run(plan);
  return (plan.heading.most_in_section == 0 ? every[n] : limited[{n, most_in_section}]) =
             std::move(found);
}

// It is exact for the card tree. Otherwise it is what the bound alone allows, since to find the
// maximum first can take longer than it saves.
int SectionClassifier::most_cards(const Subproblem& subproblem) {
  if (const std::optional<int> most = known_[&subproblem].most_cards) return *most;
  int most = subproblem.sections ? subproblem.dense.size() : 0;
  if (subproblem.sections) {
    const int most_in_section = most_cards(*subproblem.smaller);
    while (bound_sections(subproblem, variant_, most, most_in_section).shapes.empty()) --most;
    if (most < subproblem.dense.size()) classes(subproblem, most + 1);  // for the record
  } else {
    while (!classes(subproblem, most + 1).empty()) ++most;
  }
  return *(known_[&subproblem].most_cards = most);
}

void SectionClassifier::walk_card_tree(const Subproblem& subproblem) {
  const Problem problem{.action = subproblem.action, .avoid = subproblem.avoid};
  std::map<int, std::vector<HandClass>> by_size;
  const Options options{.make_sink = [&] { return std::make_unique<HandsBySize>(by_size); }};
  // Stored stages depend on these hands, so the rule is fixed.
  const Result result = drive(first_card_tree(problem), problem, options, control_);
  if (!result.finished) throw Stopped();
  Stage stage{heading_of(subproblem, result.largest, StageKind::kCards),
              {.cpu_seconds = result.state.cpu_seconds, .has_own_work = true}};
  for (const Count& count : result.counts) {
    stage.classes += count.classes;
    stage.hands += count.hands;
  }
  for (auto& [n, all] : by_size) {
    std::ranges::sort(all, {}, &HandClass::cards);
    known_[&subproblem].every[n] = ClassList(std::exchange(all, {}));
  }
  stages_.push_back(stage);
}

StageHeading SectionClassifier::heading_of(const Subproblem& subproblem, int n,
                                           StageKind kind) const {
  return {.problem = subproblem.problem,
          .variant = variant_.name(),
          .deck = subproblem.dense.deck().name(),
          .n = n,
          .kind = kind,
          .is_confirmation = variant_.is_confirmation};
}

// A pair costs about the same whatever the shape, while card by card each further card of the
// smallest layer costs several times more. The smaller deck of 3^5 has all its classes at hand.
bool SectionClassifier::pairs_layers(const Subproblem& subproblem, const SectionShape& shape) {
  if (!variant_.has_cap_methods || shape.size() < 3 || shape[2] < 1 || shape[1] > kMostInThirdLayer)
    return false;
  constexpr size_t kMostPartners = 20;
  return always_pairs_layers(subproblem, variant_) ||
         classes(*subproblem.smaller, shape[2]).size() <= kMostPartners;
}

StagePlan SectionClassifier::plan_completion(const Subproblem& subproblem, int n,
                                             int most_in_section) {
  StagePlan plan{subproblem, heading_of(subproblem, n, StageKind::kSections),
                 &subproblem == top_.get() && !seeks_largest_};
  int most = most_cards(*subproblem.smaller);
  // The factor of the moment is chosen for the sections that are thought possible.
  while (variant_.has_cap_methods && classes(*subproblem.smaller, most).empty()) --most;
  if (subproblem.affine) return plan_closure(std::move(plan), most);
  SectionBound& bound = plan.heading.bound = bound_sections(subproblem, variant_, n, most);
  if (most < n) bound.reason += fmt::format(", and no section has more than {} cards", most);
  if (variant_.edit_bound) variant_.edit_bound(bound);
  // The larger layers then come from the smallest, by extension.
  std::set<int> paired_sizes;
  for (const SectionShape& shape : bound.shapes) {
    if (!bound.is_largest && pairs_layers(subproblem, shape)) paired_sizes.insert(shape[2]);
  }
  if (!paired_sizes.empty()) classes(*subproblem.smaller, *paired_sizes.begin());
  for (const SectionShape& shape : std::exchange(bound.shapes, {})) {
    const bool is_left_out = bound.is_largest && most_in_section > 0 && shape[0] > most_in_section;
    if (is_left_out) plan.heading.most_in_section = most_in_section;
    if (is_left_out) break;
    const ClassList sources = edited(
        classes(*subproblem.smaller, shape[0],
                bound.is_largest ? most_in_inner_section(subproblem, shape[0], shape[1]) : 0),
        variant_.edit_sections);
    if (sources.empty()) continue;
    bound.shapes.push_back(shape);
    add_shape(sources,
              !bound.is_largest && pairs_layers(subproblem, shape)
                  ? std::optional(classes(*subproblem.smaller, shape[2]))
                  : std::nullopt,
              plan);
  }
  Random(1).shuffle(plan.tasks);
  return plan;
}

StagePlan SectionClassifier::plan_closure(StagePlan plan, int most) {
  const Subproblem& affine = *plan.subproblem.affine;
  SectionBound& bound = plan.heading.bound =
      bound_affine_parts(plan.subproblem, plan.heading.n, most);
  for (const SectionShape& shape : std::exchange(bound.shapes, {})) {
    if (shape[0] > most_cards(affine) || classes(affine, shape[0]).empty()) break;
    bound.shapes.push_back(shape);
    add_shape(classes(affine, shape[0]), {}, plan);
  }
  Random(1).shuffle(plan.tasks);
  return plan;
}

StagePlan SectionClassifier::plan_extension(const Subproblem& subproblem, int n) {
  StagePlan plan{subproblem, heading_of(subproblem, n, StageKind::kExtension)};
  add_shape(classes(subproblem, n - 1), {}, plan);
  Random(1).shuffle(plan.tasks);
  return plan;
}

ClassList SectionClassifier::run(const StagePlan& plan) {
  return stand_in_ ? stand_in_(plan)
                   : check(plan.subproblem, plan.heading,
                           StageRun(plan.work(variant_), keeping_, control_).whole());
}

ClassList SectionClassifier::check(const Subproblem& subproblem, const StageHeading& heading,
                                   StagePart concluded) {
  concluded.hands = edited(concluded.hands, variant_.edit_classes);
  const Stage& stage = stages_.emplace_back(stage_record(subproblem, heading, concluded, control_));
  if (stage.marked_in_classes != stage.sums.marked) {
    throw CheckFailed("the marked hands of {} cards of {} are {} by their classes, but {} by {}",
                      heading.n, heading.deck, stage.marked_in_classes.get_str(),
                      stage.sums.marked.get_str(),
                      kStageKindNames.at(static_cast<int>(heading.kind)));
  }
  return std::move(concluded.hands);
}

int require_same_classes(SectionClassifier& second, SectionClassifier& classifier, int first,
                         int last) {
  for (int n = first;; ++n) {
    const ClassList& classes = classifier.classes(n);
    const bool agree = are_same_classes(*classifier.top().action, classes, second.classes(n),
                                        classifier.control());
    if (agree && !classes.empty() && n < last) continue;
    second.discard_stages();
    if (agree) return n;
    throw CheckFailed(
        "the two routes disagree on the hands of {} cards: they find {} classes and {}", n,
        classes.size(), second.classes(n).size());
  }
}

}  // namespace isodeck::search
