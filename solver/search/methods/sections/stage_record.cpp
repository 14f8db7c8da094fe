#include "search/methods/sections/stage_record.hpp"

#include "deck/patterns/match_finder.hpp"
#include "search/methods/sections/bound.hpp"
#include "search/run/stage_run.hpp"

namespace isodeck::search {
namespace {

// The finder shares no code with the completions.
void require_no_match(const Subproblem& subproblem, std::span<const HandClass> hands,
                      const Control& control) {
  std::vector<uint32_t> cards;
  for (const int size : subproblem.avoid.sizes()) {
    MatchFinder finder(NumberedCards(subproblem.dense), subproblem.avoid.of_size(size),
                       MatchOrder::kAny, &control);
    for (const HandClass& hand : hands) {
      cards.assign(hand.cards.begin(), hand.cards.end());
      for (size_t last = size - 1; last < cards.size(); ++last) {
        if (finder.first_with(cards[last], std::span(cards).first(last)).empty()) continue;
        throw CheckFailed("a stage has a hand of {} cards of {} that holds a match", cards.size(),
                          subproblem.dense.deck().name());
      }
    }
  }
}

}  // namespace

Stage stage_record(const Subproblem& subproblem, const StageHeading& heading,
                   const StagePart& concluded, const Control& control) {
  share_out(concluded.hands, control, [&](size_t /*first*/, std::span<const HandClass> stretch) {
    require_no_match(subproblem, stretch, control);
  });
  Stage stage{heading, concluded.sums, concluded.hands.size()};
  const mpz_class order = subproblem.action->order();
  concluded.hands.for_each([&](const HandClass& hand) {
    control.throw_if_stopped();
    if (hand.stabiliser < 1 || order % hand.stabiliser != 0) {
      throw CheckFailed(
          "a stage has a stabiliser of order {}, which does not divide the group's {}",
          hand.stabiliser.get_str(), order.get_str());
    }
    const int marks =
        heading.kind == StageKind::kExtension
            ? heading.n
            : qualifying_sections(heading.bound, subproblem.sections->sizes_in(hand.indices()));
    const mpz_class hands = order / hand.stabiliser;
    stage.hands += hands;
    stage.marked_in_classes += hands * marks;
  });
  return stage;
}

}  // namespace isodeck::search
