#include "search/planner.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "search/constraints/counting.hpp"
#include "search/methods/branch_and_bound/branch_and_bound.hpp"
#include "search/methods/card_tree/card_tree.hpp"
#include "search/methods/heuristic/hand_search.hpp"
#include "search/methods/layer_tree/layer_tree.hpp"
#include "search/methods/sections/certificate/covers.hpp"
#include "search/methods/sections/extremes/extremes.hpp"
#include "search/methods/sections/sections.hpp"
#include "search/rewrites.hpp"

namespace isodeck::search {
namespace {

// To ask the other methods would take as long as a job of so many seconds.
constexpr double kMoment = 0.01;
constexpr double kHopeless = 1e5;

// It stands for the methods where counting leaves them nothing to do.
struct Counting final : Method {
  Counting() : Method({"counting", "counting-1"}) {}
  std::string obstacle(const Problem& /*problem*/) const override { return ""; }
  double cost(const Problem& /*problem*/, const Survey& /*survey*/, bool /*lists*/) const override {
    return 0;
  }
  void work(const Problem& /*problem*/, Driver& driver) const override {
    driver.state.undone.clear();
  }
};

// The tuned card tree does not take the largest decks, so --engine cards allows the plain one too.
bool is_allowed(const Method& method, const Choice& choice) {
  const Engine engine = method.traits.engine;
  return (method.traits.has_stages || !choice.needs_stages) &&
         ((choice.engine == Engine::kAuto && engine != Engine::kSearch) ||
          choice.engine == engine || (choice.engine == Engine::kCards && engine == Engine::kNauty));
}

// Where there are covers, they are far the shorter proof.
bool can_certify(const Method& method, const Problem& problem, const Choice& choice) {
  if (method.traits.has_stages) return has_covers(problem);
  return method.traits.engine == Engine::kBound &&
         (choice.engine == Engine::kBound || !choice.rule.empty() || !has_covers(problem));
}

// Those that apply to a form and that the choice allows, with no forecasts yet.
std::vector<Candidate> candidates_for(const Problem& problem, const Rewrite& rewrite,
                                      const Choice& choice, const Control& control) {
  std::vector<Candidate> candidates;
  // A second opinion rests on as little as it can, so it takes the problem as it was stated.
  const bool is_stated = *rewrite.ending == '\0';
  if (!is_stated && choice.certifies) return candidates;
  if (!is_stated && (choice.rule.empty() ? choice.engine == Engine::kNauty
                                         : !choice.rule.ends_with(rewrite.ending)))
    return candidates;
  const std::optional<Problem> form = rewrite.apply(problem, control);
  if (!form) return candidates;
  for (const MethodPtr& method : methods()) {
    const std::string rule = method->traits.rule + rewrite.ending;
    const bool is_wanted = choice.rule.empty() ? method->traits.is_offered : rule == choice.rule;
    if (is_wanted && is_allowed(*method, choice) && method->obstacle(*form).empty() &&
        (!choice.certifies || can_certify(*method, *form, choice)))
      candidates.push_back({method.get(), *form, rule, method->traits.name + rewrite.effect});
  }
  return candidates;
}

// What a tree could walk: to the largest size asked for or, past half the deck, to its complement.
Survey survey_of(const Problem& problem) {
  int last = problem.most_cards() - problem.given();
  if (problem.is_symmetric() && !problem.restriction->units.empty()) {
    const auto free_cards = std::ssize(problem.restriction->allowed) - problem.given();
    last = static_cast<int>(1 + last * std::ssize(problem.restriction->units) / free_cards);
  }
  // Where a hand is dear, a few hands that get far tell more than many that stop short.
  constexpr int kSizesToReach = 12;
  SurveyOptions options{.last = last};
  constexpr double kStepsToTestCard = 10;  // what a card closes is not cached yet
  const double first_steps = kStepsToTestCard * problem.tree_action()->deck().size().get_d();
  double steps = 1;
  for (int held = 0; held < std::min(last, kSizesToReach); ++held)
    steps += first_steps + closing_steps(problem, held);
  options.crowd =
      static_cast<int>(std::clamp<double>(options.most_steps / steps, 6, options.crowd));
  return survey_classes(problem, options);
}

[[noreturn]] void refuse(const Problem& problem, const Choice& choice) {
  if (choice.certifies) {
    throw InputError(
        "--certificate is not allowed with this method: use branch and bound or, for the large "
        "caps and quad-free hands under the affine group, sections. Those take over 4 cards for "
        "each attribute in a cap, and over 2 in a quad-free hand");
  }
  std::vector<std::string> rules;
  std::map<std::string, std::string> obstacles;  // by the method's name
  for (const MethodPtr& method : methods()) {
    const Method::Traits& traits = method->traits;
    if (!is_allowed(*method, choice)) continue;
    const std::string obstacle = method->obstacle(problem);
    if (obstacle.empty()) rules.push_back(traits.rule);
    if (!obstacle.empty() && (choice.rule.empty() || choice.rule.starts_with(traits.rule)))
      obstacles.try_emplace(traits.name, obstacle);
  }
  // The card trees apply to everything within the limits of enumeration.
  if (rules.empty() && !choice.needs_stages && choice.engine <= Engine::kCards)
    first_card_tree(problem);
  std::vector<std::string> reasons;
  for (const auto& [name, obstacle] : obstacles) reasons.push_back(name + ": " + obstacle);
  const std::string where =
      fmt::format("{} under the {}", problem.deck().name(), problem.action->description());
  if (choice.rule.empty() || rules.empty())
    throw InputError(
        "that method is not allowed for {} ({}): without --engine or --method, isodeck chooses one "
        "that is",
        where, join(reasons, "; "));
  throw InputError("the rule {} is not allowed for {} with these options{}: use {}",
                   in_quotes(choice.rule), where,
                   reasons.empty() ? "" : " (" + join(reasons, "; ") + ")", join(rules, ", "));
}

}  // namespace

std::vector<MethodPtr>& methods() {
  static std::vector<MethodPtr> all = [] {
    std::vector<MethodPtr> rules = card_tree_rules();
    rules.insert(rules.end(), {layer_tree(), classification_by_sections({}),
                               classification_by_sections({.is_plain = true}),
                               classification_by_sections({.uses_moments = false}),
                               classification_by_sections({.has_cap_methods = true}),
                               extremes_by_layers(), branch_and_bound(), heuristic_search()});
    return rules;
  }();
  return all;
}

Plan make_plan(const Problem& stated, const Choice& choice, const Control& control, bool asks_all) {
  require_valid(stated);
  static const Counting kCounting;
  const std::optional<Problem> open = !stated.goal.is_set() ? stated
                                      : choice.certifies    ? beyond_known(stated)
                                                            : still_open(stated);
  if (!open) return {{{&kCounting, stated, kCounting.traits.rule, kCounting.traits.name}}};
  const Problem& problem = *open;
  std::vector<Candidate> asked;
  std::vector<Candidate> passed_over;
  const auto is_settled = [&] {
    return !asked.empty() && asked.back().seconds < kMoment && choice.engine != Engine::kSections;
  };
  for (const Rewrite& rewrite : rewrites()) {
    if (is_settled() && !asks_all) break;
    std::optional<Survey> survey;
    for (Candidate& candidate : candidates_for(problem, rewrite, choice, control)) {
      if (is_settled() && !asks_all) break;
      if (!survey) survey = survey_of(candidate.problem);
      candidate.seconds = candidate.method->cost(candidate.problem, *survey, choice.lists);
      (is_settled() ? passed_over : asked).push_back(std::move(candidate));
    }
  }
  if (asked.empty()) refuse(problem, choice);
  // With a pattern to avoid, --engine sections means the classifier unless that is hopeless.
  std::ranges::stable_sort(asked, {}, [&](const Candidate& candidate) {
    const bool is_meant = choice.engine == Engine::kSections && !problem.avoid.empty() &&
                          candidate.method->traits.has_stages && candidate.seconds < kHopeless;
    return std::pair(!is_meant, candidate.seconds);
  });
  // With nothing to prune by, branch and bound is no way round the limits of the trees. So this
  // throws the trees' refusal, if they have one.
  if (asked.front().seconds > kHopeless && choice.engine == Engine::kAuto && choice.rule.empty() &&
      !problem.goal.is_set() && !problem.is_constrained() && problem.meet.empty() &&
      problem.where.empty())
    first_card_tree(problem);
  std::ranges::move(passed_over, std::back_inserter(asked));
  return {std::move(asked)};
}

std::string first_rule(const Problem& problem, Choice choice) {
  choice.rule.clear();
  const std::vector<Candidate> all = candidates_for(problem, rewrites().front(), choice, Control());
  if (all.empty()) refuse(problem, choice);
  return all.front().rule;
}

bool has_stages(const std::string& rule) {
  return std::ranges::any_of(methods(), [&](const MethodPtr& method) {
    return method->traits.has_stages && rule.starts_with(method->traits.rule);
  });
}

}  // namespace isodeck::search
