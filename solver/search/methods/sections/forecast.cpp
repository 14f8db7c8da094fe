// A tree visits every class up to the last size. Sections visit, on each deck, only the classes
// from some size on, but pay far more for each and must hold them all.
#include "search/methods/sections/forecast.hpp"

#include "search/methods/sections/bound.hpp"

namespace isodeck::search {
namespace {

constexpr double kSecondsPerTreeClass = 3e-6;
constexpr double kSecondsPerHeldClass = 1e-5;
constexpr double kSecondsPerSymmetricClass = 1e-3;
constexpr double kSecondsPerTask = 5e-6;
constexpr double kSecondsPerNode = 3e-8;
constexpr double kSecondsPerCopy = 2e-5;
// A branch of a completion is cut once fewer than about so many cards are open for each one wanted.
constexpr double kOpenPerWanted = 2;
// Caps and quad-free hands have completions of their own, which visit about this power of the
// nodes.
constexpr double kPowerUnderLaw = 0.55;
// So many classes may run out of memory, and the greater number surely does.
constexpr double kMostSafeClasses = 1e7;
constexpr double kMostHopefulClasses = 1e9;
constexpr double kRiskFactor = 1e3;

// The survey assumes that a small deck's closing cards are in the cache. But it seldom meets one
// choice of cards twice, and a motif that cannot list its completions is then asked about every
// card. So such a motif gets a smaller survey.
Survey survey_of(const Subproblem& subproblem) {
  constexpr double kMostSteps = 3e6;
  constexpr double kStepsToAsk = 30;
  const int cards = subproblem.dense.size();
  const bool is_dear = std::ranges::any_of(subproblem.avoid.motifs(), [&](const MotifPtr& motif) {
    return motif->size() > 2 && !motif->lists_completions() &&
           kStepsToAsk * std::pow(cards, motif->size()) > 2 * kMostSteps;
  });
  return survey_classes({.action = subproblem.action, .avoid = subproblem.avoid},
                        {.last = cards,
                         .crowd = is_dear ? 6 : std::clamp(16'384 / cards, 6, 32),
                         .most_steps = kMostSteps / (is_dear ? kStepsToAsk * cards : 1)});
}

// Cards are added in every order that the colouring bound does not cut.
double completion_nodes(const Survey& survey, int held, int wanted) {
  double nodes = 0;
  double ways = 1;
  for (int added = 0; added < wanted; ++added) {
    const double open = survey.open_at(held + added);
    if (open < kOpenPerWanted * (wanted - added)) break;
    ways *= open / (added + 1);
    nodes += ways;
  }
  return nodes;
}

// As in a tree, the classes with a symmetry are about a root of the surveyed number.
double seconds_to_hold(double classes) {
  return classes * kSecondsPerHeldClass + std::pow(classes, 0.6) * kSecondsPerSymmetricClass;
}

struct Load {
  double seconds = 0;
  double classes = 0;  // that are held
};

// For the hands of n cards and more. It adds the chain a deck at a time, and takes the end from its
// own small surveys, since the classifier's would take too long.
Load load_of(Subproblem& subproblem, const Survey& survey, int n) {
  add_smaller_subproblems(subproblem, kMaxCards);
  const Survey below = survey_of(*subproblem.smaller);
  const SectionBound bound = bound_sections(subproblem, {}, n, subproblem.smaller->dense.size());
  Load load{below.from(0) * kSecondsPerTreeClass, below.from(0)};
  if (load.classes > kMostQuickClasses &&
      Sections::cards_outside(*subproblem.smaller->action) > 0) {
    const int least = bound.shapes.empty() ? n : bound.shapes[0][0];
    // Where a survey runs out of steps, a whole chain of them would be slow and tell little.
    load = below.is_extrapolated ? Load{seconds_to_hold(below.from(least)), below.from(least)}
                                 : load_of(*subproblem.smaller, below, least);
  }
  for (const SectionShape& shape : bound.shapes) {
    const double nodes = std::pow(completion_nodes(survey, shape[0], shape[1]),
                                  subproblem.law == Law::kNone ? 1 : kPowerUnderLaw);
    load.seconds += below.at(shape[0]) * (kSecondsPerTask + nodes * kSecondsPerNode);
  }
  load.seconds += seconds_to_hold(survey.from(n));
  load.classes += survey.from(n);
  return load;
}

}  // namespace

double forecast_sections(const Problem& problem, const Survey& survey) {
  constexpr double kSetUpSeconds = 0.012;
  const std::unique_ptr<Subproblem> top = top_subproblem(problem.action, problem.avoid);
  const bool is_own = !problem.restriction && problem.constraints.empty();
  Survey whole = is_own ? survey : survey_of(*top);
  // The probes seldom reach the largest size, but the hands beyond theirs are few.
  const bool seeks_largest = problem.goal.is_most_cards() && !problem.max_n &&
                             !problem.restriction && problem.where.empty() && problem.meet.empty();
  const int n = seeks_largest ? std::max(problem.min_n, whole.sizes()) : problem.min_n;
  whole.classes.resize(std::min(whole.sizes(), problem.most_cards() + 1));
  if (whole.from(n) > kMostHopefulClasses) return HUGE_VAL;

  // Where the classes asked for are much of the tree, the chain is not worth setting up.
  constexpr double kLeastShareOfTree = 0.3;
  Load load{seconds_to_hold(whole.from(0)), whole.from(0)};
  if (whole.from(n) < kLeastShareOfTree * whole.from(0)) load = load_of(*top, whole, n);
  // A hand is searched for copies of the given cards, a card at a time.
  if (problem.restriction) {
    const double copies = binomial(n, std::min(problem.given(), 4)).get_d();
    load.seconds += std::max(1.0, whole.from(n)) * copies * kSecondsPerCopy;
  }
  if (load.classes > kMostHopefulClasses) return HUGE_VAL;
  return kSetUpSeconds + load.seconds * (load.classes > kMostSafeClasses ? kRiskFactor : 1);
}

}  // namespace isodeck::search
