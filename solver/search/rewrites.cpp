#include "search/rewrites.hpp"

#include <algorithm>

#include "deck/blocks/families.hpp"
#include "deck/patterns/matches.hpp"
#include "search/constraints/block_bounds.hpp"
#include "search/constraints/match_bounds.hpp"
#include "search/problem/complement.hpp"

namespace isodeck::search {
namespace {

// No tree could do without the constraint of the blocks, so every form has it.
Problem with_block_constraint(Problem problem) {
  if (!problem.meet.empty()) problem.constraints.push_back(block_constraint(problem));
  return problem;
}

std::optional<Problem> as_stated(const Problem& problem, const Control& /*control*/) {
  return with_block_constraint(problem);
}

// The pattern that a condition allows no match of; empty if there is none.
Pattern forbidden_by(const Condition& condition, Deck deck) {
  const bool allows_some =
      condition.comparison > Comparison::kEqual || condition.holds_for(1) || condition.bound > 1;
  return condition.measure.pattern.empty() ? too_close(condition, deck)
         : allows_some                     ? Pattern()
                                           : condition.measure.pattern;
}

// radius<=R is ball:R>=1. Returns whether the blocks say all that the condition does.
bool add_balls(const Condition& condition, Problem& problem, const Control& control) try {
  const Statistic* statistic = condition.measure.statistic;
  const mpz_class radius = most_allowed(condition).value_or(-1);
  if (statistic == nullptr || statistic->name != "radius" || radius < 0 ||
      radius > problem.deck().attributes || !(problem.max_n || problem.goal.is_set()))
    return false;
  const std::string name = "ball:" + radius.get_str();
  const auto covers = [&](const Meet& meet) {
    return meet.has_floor() && meet.family->name == name;
  };
  if (std::ranges::none_of(problem.meet, covers))
    problem.meet.push_back({named_blocks(problem.deck(), name, &control), 1});
  return condition.comparison != Comparison::kEqual;
} catch (const TooManyBlocks&) {
  return false;
}

std::optional<Problem> avoiding(const Problem& problem, const Control& control) {
  const std::optional<Problem> rewritten = restated(problem, control);
  return rewritten ? std::optional(with_block_constraint(*rewritten)) : std::nullopt;
}

// Every other bound becomes a constraint.
std::optional<Problem> pruned(const Problem& problem, const Control& control) {
  Problem rewritten = restated(problem, control).value_or(problem);
  std::vector<ConstraintPtr> constraints;
  for (const ConstraintMaker& make : constraint_makers())
    std::ranges::copy(make(rewritten), std::back_inserter(constraints));
  if (constraints.empty()) return std::nullopt;
  rewritten.constraints = std::move(constraints);
  return with_block_constraint(rewritten);
}

// A tree with no constraint meets a hand past half the deck as a small one's complement. So there
// it may pay to walk every complement, and to keep those whose hands have no match.
std::optional<Problem> by_complements(const Problem& problem, const Control& /*control*/) {
  if (problem.avoid.empty() || problem.maximal || problem.restriction || !problem.meet.empty() ||
      !problem.max_n || 2 * problem.min_n <= problem.deck().size())
    return std::nullopt;
  Problem rewritten = problem;
  rewritten.where.push_back({{std::exchange(rewritten.avoid, {})}, Comparison::kEqual, 0});
  return rewritten;
}

// If it asks nothing that could be forbidden or pruned, a tree turns to complements by itself.
template <auto kThen>
std::optional<Problem> of_lacking_cards(const Problem& problem, const Control& control) {
  if (problem.meet.empty() && problem.where.empty()) return std::nullopt;
  const std::optional<Problem> form = complement_of(problem);
  return form ? kThen(restated(*form, control).value_or(*form), control) : std::nullopt;
}

constexpr std::array kRewrites{
    Rewrite{"", "", as_stated},
    Rewrite{"+avoiding-1", ", on the problem as restated", avoiding},
    Rewrite{"+pruned-1", ", pruned by --where", pruned},
    Rewrite{"+complements-1", " of the complements", by_complements},
    Rewrite{"+lacking-1", ", on the cards that a hand lacks", of_lacking_cards<as_stated>},
    Rewrite{"+lacking-pruned-1", ", on the cards that a hand lacks, pruned by --where",
            of_lacking_cards<pruned>}};

}  // namespace

// A maximal hand is one that the stated pattern and ceilings let no card join, so there no
// condition may become a pattern.
std::optional<Problem> restated(const Problem& problem, const Control& control) {
  const Limits limits = problem.restriction ? problem.restriction->limits : Limits();
  Problem rewritten = problem;
  std::vector<MotifPtr> parts = problem.avoid.motifs();
  const auto avoid = [&](const Pattern& pattern) {
    if (pattern.empty() || count_matches(pattern, limits.containing, &control) > 0) return false;
    for (const MotifPtr& motif : pattern.motifs()) {
      if (std::ranges::count(problem.avoid.texts(), motif->text()) == 0) parts.push_back(motif);
    }
    return true;
  };
  // A condition goes only if what takes its place says all that it does.
  std::vector<Condition> kept;
  for (const Condition& condition : problem.where) {
    const bool is_exact = condition.measure.pattern.empty()
                              ? condition.comparison != Comparison::kEqual
                              : condition.holds_for(0);
    if (!problem.maximal && avoid(forbidden_by(condition, problem.deck())) && is_exact) continue;
    if (!add_balls(condition, rewritten, control)) kept.push_back(condition);
  }
  rewritten.where = std::move(kept);
  std::erase_if(rewritten.meet, [&](const Meet& meet) {
    return !meet.has_floor() && meet.has_ceiling() && avoid(meet.family->as_pattern(meet.most));
  });
  if (parts.size() > problem.avoid.motifs().size()) {
    rewritten.avoid = Pattern(parts);
    rewritten.restriction = make_restriction(problem.action, rewritten.avoid, limits, control);
    return rewritten;
  }
  const bool is_same = rewritten.where.size() == problem.where.size() &&
                       rewritten.meet.size() == problem.meet.size();
  return is_same ? std::nullopt : std::optional(rewritten);
}

std::span<const Rewrite> rewrites() { return kRewrites; }

}  // namespace isodeck::search
