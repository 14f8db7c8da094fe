#include "search/methods/sections/extremes/extremes.hpp"

#include <oneapi/tbb/concurrent_set.h>

#include <numeric>
#include <set>

#include "core/machine.hpp"
#include "search/constraints/match_bounds.hpp"
#include "search/methods/card_tree/card_tree.hpp"
#include "search/methods/sections/extremes/quad_layers.hpp"
#include "search/methods/sections/extremes/set_layers.hpp"
#include "search/methods/sections/extremes/wreath_cosets.hpp"
#include "search/run/driver.hpp"
#include "symmetry/groups.hpp"

namespace isodeck::search {
namespace {

// The bound on a pattern's matches that the search is led by.
struct Extreme {
  Pattern pattern;
  int prime = 0;
  int sense = 0;
  int64_t worth = 0;  // the least that is wanted
};

// Zero unless the matches are the Sets of 3^D or the quads of 2^D.
int prime_of(Deck deck, const Pattern& pattern) {
  if (!deck.is_full()) return 0;
  const bool has_sets = pattern.is_set_of_three() ||
                        (pattern.law() == Law::kCollinear && pattern.sizes().front() == 3);
  return deck.values == 3 && has_sets ? 3 : pattern.law() == Law::kXorToZero ? 2 : 0;
}

double mean_matches(Deck deck, const Pattern& pattern, int n) {
  const int size = pattern.sizes().front();
  return binomial(n, size).get_d() / (deck.size().get_d() - size + 1);
}

// Of a floor and a ceiling, it takes the one that is further from the mean.
std::optional<Extreme> extreme_of(const Problem& problem) {
  constexpr int64_t kAny = 1 << 20;
  const Deck deck = problem.deck();
  const Goal& goal = problem.goal;
  if (goal.is_set() && prime_of(deck, goal.pattern) == 0) return std::nullopt;
  if (goal.is_set())
    return Extreme{goal.pattern, prime_of(deck, goal.pattern), goal.sense,
                   goal.known ? goal.sense * *goal.known + 1 : -kAny};
  for (const MatchBounds& bounds : match_bounds(problem)) {
    const int prime = prime_of(deck, bounds.pattern);
    if (prime == 0) continue;
    const auto floor = static_cast<int64_t>(std::min<uint64_t>(bounds.floor, kAny));
    const auto ceiling = static_cast<int64_t>(std::min<uint64_t>(bounds.ceiling, kAny));
    const bool is_many =
        ceiling == kAny || static_cast<double>(floor + ceiling) >
                               2 * mean_matches(deck, bounds.pattern, problem.min_n);
    return Extreme{bounds.pattern, prime, is_many ? 1 : -1, is_many ? floor : -ceiling};
  }
  return std::nullopt;
}

// A stored run numbers its tasks by these classes, so their tree has a fixed rule.
std::vector<std::vector<LayerClass>> classes_of(const Subproblem& layer, int most, int sense,
                                                Control& control) {
  struct Sink final : ClassSink {
    explicit Sink(std::vector<std::vector<LayerClass>>& all) : by_size(all) {}
    void take(const FoundClass& found) override {
      by_size[found.cards.size()].push_back({{found.cards.begin(), found.cards.end()},
                                             static_cast<int>(found.matches),
                                             found.stabiliser.value()});
    }
    std::vector<std::vector<LayerClass>>& by_size;
  };
  std::vector<std::vector<LayerClass>> by_size(layer.dense.size() + 1);
  const Problem problem{
      .action = layer.action, .max_n = std::min(most, layer.dense.size()), .by = {{layer.avoid}}};
  Control alone(&control);
  alone.threads = 1;
  if (!drive(first_card_tree(problem), problem,
             {.make_sink = [&] { return std::make_unique<Sink>(by_size); }}, alone)
           .finished)
    throw Stopped();
  for (std::vector<LayerClass>& classes : by_size)
    std::ranges::sort(classes, {}, [&](const LayerClass& one) {
      return std::pair(-sense * one.matches, one.cards);
    });
  return by_size;
}

// The exact forms of the classes that some thread has put in its tally.
using KeptForms = tbb::concurrent_set<std::vector<int>>;

// A branch's path is one task, and then perhaps the start and the end of some of its second layers.
class ExtremeWorker final : public Worker, public ExtremeHands {
 public:
  ExtremeWorker(const Problem& problem, const Extreme& extreme, const LayerSearch& search,
                const std::vector<ExtremeTask>& tasks, KeptForms& kept, Driver& driver)
      : deck_size_(DenseDeck(problem.deck()).size()),
        problem_(problem),
        extreme_(extreme),
        search_(search),
        tasks_(tasks),
        kept_(kept),
        control_(driver.control),
        packing_(problem.packing()),
        forms_(*problem.action, driver.control) {
    if (driver.incumbent) incumbent_.emplace(*driver.incumbent, problem);
    if (problem.action->kind() != GroupKind::kWreath) return;
    affine_ = affine_action(problem.deck());
    affine_forms_.emplace(*affine_, control_);
    cosets_ = wreath_cosets(DenseDeck(problem.deck()));
  }

  // What is handed back comes in two halves, so that a long task spreads over the threads.
  std::vector<Branch> walk(const Branch& branch, const Requests& requests) override try {
    const int task = branch.path[0];
    const bool is_whole = branch.path.size() == 1;
    SecondLayerRange part;
    if (!is_whole) std::tie(part.from, part.to) = std::pair(branch.path[1], branch.path[2]);
    hand_back_.start(requests);
    const std::optional<SecondLayerRange> left =
        search_.search(tasks_[task], part, *this, control_);
    visited += is_whole ? 1 : 0;
    std::vector<Branch> halves;
    if (!left) return halves;
    const size_t middle = std::midpoint(left->from, left->to);
    for (const auto [from, to] :
         {SecondLayerRange{middle, left->to}, SecondLayerRange{left->from, middle}}) {
      if (from < to) halves.push_back({{task, static_cast<int>(from), static_cast<int>(to)}});
    }
    return halves;
  } catch (const Stopped&) {
    return {branch};
  }
  Tally take_tally() override { return std::exchange(tally_, {}); }

  int64_t wanted() const override {
    const std::optional<int64_t> best = incumbent_ ? incumbent_->value() : std::nullopt;
    return best ? std::max(extreme_.worth, extreme_.sense * *best + 1) : extreme_.worth;
  }

  bool should_hand_back() override { return hand_back_.is_due(); }

  void take(std::vector<int> cards) override {
    control_.throw_if_stopped();
    std::ranges::sort(cards);
    const DenseDeck deck(problem_.deck());
    if (incumbent_) {
      if (problem_.values_of(deck.hand(cards), 1, packing_, control_)) incumbent_->take(cards);
      return;
    }
    if (!affine_) return keep(cards);
    const std::span<const int> form = affine_forms_->form(cards);
    std::vector<int> key(form.begin(), form.end());
    if (split_.contains(key)) return;
    for (const std::vector<uint8_t>& images : cosets_) {
      control_.throw_if_stopped();
      for (size_t i = 0; i < key.size(); ++i) cards[i] = images[key[i]];
      keep(cards);
    }
    split_.insert(std::move(key));
  }

 private:
  void keep(std::span<const int> cards) {
    constexpr size_t kBytesPerHand = 1000;
    const std::span<const int> form = forms_.form(cards);
    if (!kept_.insert(std::vector(form.begin(), form.end())).second) return;
    tally_.emplace(hand_key(kUnsettled, form, deck_size_), 1);
    static const uint64_t most_bytes = usable_memory_bytes() / 2;
    if (kept_.size() * kBytesPerHand <= most_bytes) return;
    throw OutOfRoom(
        "the layers have met {} classes, which is more than the memory holds: use --engine cards",
        kept_.size());
  }

  const int deck_size_;
  const Problem& problem_;
  const Extreme& extreme_;
  const LayerSearch& search_;
  const std::vector<ExtremeTask>& tasks_;
  KeptForms& kept_;
  const Control& control_;
  const Packing packing_;
  HandForms forms_;
  std::optional<IncumbentView> incumbent_;
  // Under the wreath group, each affine class that is met is split once.
  ActionPtr affine_;
  std::optional<HandForms> affine_forms_;
  std::vector<std::vector<uint8_t>> cosets_;
  std::set<std::vector<int>> split_;
  HandBack hand_back_;
  Tally tally_;
};

class ExtremesByLayers final : public Method {
 public:
  ExtremesByLayers()
      : Method({.name = "the layers of extreme hands",
                .rule = "extreme-layers-1",
                .engine = Engine::kSections}) {}

  std::string obstacle(const Problem& problem) const override {
    const std::optional<Extreme> extreme = extreme_of(problem);
    if (!extreme || !problem.max_n) return "they need -n, and a goal or a bound on Sets or quads";
    const Action& action = *problem.action;
    const bool can_split = action.kind() == GroupKind::kWreath && !problem.goal.is_set();
    if (action.kind() != GroupKind::kAffine &&
        (extreme->prime != 3 || (action.geometry() == nullptr && !can_split)))
      return "they need the affine group, or for Sets the wreath group";
    const mpz_class layer = problem.deck().size() / extreme->prime;
    if (layer < 3 || layer > kMostCardsInExtremeLayer) return "they take decks of 8 to 81 cards";
    if (!problem.avoid.empty() || !problem.meet.empty() || problem.restriction)
      return "they take no pattern to avoid, blocks or restriction";
    if (problem.goal.is_set() && problem.has_condition_on_stabiliser())
      return "they take no goal with a condition on the stabiliser";
    return problem.constraints.empty() ? "" : "they prune by themselves";
  }

  // The work grows with the classes of the two large layers, and each answer is met many times. The
  // matches have about the variance that they would have if the cards were independent.
  double cost(const Problem& problem, const Survey& survey, bool /*lists*/) const override {
    constexpr double kSetUpSeconds = 0.01;
    constexpr double kSecondsPerAnswer = 5e-4;
    constexpr double kSecondsPerCoset = 2e-5;
    constexpr double kSecondsForFewest = 0.2;  // among 40 cards
    constexpr double kSecondsForMost = 0.02;
    const Extreme extreme = extreme_of(problem).value();
    const double cards = problem.deck().size().get_d();
    const int size = extreme.pattern.sizes().front();
    double seconds = kSetUpSeconds;
    for (int n = problem.min_n; n <= problem.max_n; ++n) {
      const double share = n / cards;
      seconds += (extreme.sense > 0 ? kSecondsForMost : kSecondsForFewest) * std::pow(n / 40.0, 3);
      if (problem.goal.is_set()) continue;
      const double mean = mean_matches(problem.deck(), extreme.pattern, n);
      const double variance = std::max(0.1, mean * std::pow(1 - share, size));
      const double excess =
          std::max(0.0, static_cast<double>(extreme.worth) - extreme.sense * mean);
      // The upper tail is the heavier, as in Bernstein's inequality.
      const double tail =
          std::exp(-excess * excess / (2 * variance + (extreme.sense > 0 ? excess : 0)));
      const bool is_split = problem.action->kind() == GroupKind::kWreath;
      seconds += is_split ? kSecondsPerCoset * (std::pow(cards, 2.5) + tail * survey.at(n))
                          : kSecondsPerAnswer * tail * survey.at(n);
    }
    return seconds;
  }

  void work(const Problem& problem, Driver& driver) const override {
    State& state = driver.state;
    if (state.undone.empty()) return;
    const Extreme extreme = extreme_of(problem).value();
    Deck deck{extreme.prime, 0};
    while (deck.size() * extreme.prime < problem.deck().size()) ++deck.attributes;
    const Subproblem layer(affine_action(deck),
                           parse_pattern(deck, {extreme.prime == 3 ? "set" : "quad"}), "");
    const ExtremeProblem layers{
        layer, classes_of(layer, problem.most_cards(), extreme.sense, driver.control),
        extreme.sense};
    const std::unique_ptr<LayerSearch> search =
        (extreme.prime == 3 ? search_set_layers : search_quad_layers)(layers);
    std::vector<ExtremeTask> tasks;
    for (int n = problem.min_n; n <= problem.max_n; ++n) {
      for (const SectionShape& shape : search->shapes(n, extreme.worth)) {
        for (const LayerClass& first : layers.classes[shape[0]]) tasks.push_back({shape, &first});
      }
    }
    if (state.split_depth == State::kNotSplit) {
      state.undone.clear();
      state.split_depth = 1;
      for (auto task = std::ssize(tasks); task-- > 0;) {
        if (task % driver.shard().count == driver.shard().index)
          state.undone.push_back({{static_cast<int>(task)}});
      }
    }
    const auto is_task = [&](const Branch& branch) {
      return (branch.path.size() == 1 || branch.path.size() == 3) &&
             std::ranges::min(branch.path) >= 0 && branch.path[0] < tasks.size();
    };
    if (!std::ranges::all_of(state.undone, is_task))
      throw InputError("the saved state has a branch that this problem does not");
    KeptForms kept;
    driver.walk(
        [&](ClassSink* /*sink*/) {
          return std::make_unique<ExtremeWorker>(problem, extreme, *search, tasks, kept, driver);
        },
        static_cast<double>(state.undone.size()), "layers");
  }
};

}  // namespace

MethodPtr extremes_by_layers() { return std::make_shared<ExtremesByLayers>(); }

}  // namespace isodeck::search
