// `hand deal`: uniformly random hands. It deals until the conditions hold, which leaves every hand
// that meets them equally likely.
#include <algorithm>
#include <set>

#include "algebra/permutation.hpp"
#include "command/group_argument.hpp"
#include "command/limit_arguments.hpp"
#include "command/options.hpp"
#include "command/pattern_argument.hpp"
#include "core/text.hpp"
#include "deck/dense_deck.hpp"
#include "deck/patterns/matches.hpp"
#include "io/cards/reader.hpp"
#include "io/tables/format.hpp"
#include "search/constraints/closer.hpp"
#include "subjects/hands/commands.hpp"

namespace isodeck {
namespace {

class Dealer {
 public:
  Dealer(Deck deck, size_t cards, search::Limits limits, uint64_t seed)
      : deck_(deck), cards_(cards), given_(std::move(limits.containing)), random_(seed) {
    search::require_nested({given_, limits.within});
    const mpz_class most = limits.within ? mpz_class(limits.within->size()) : deck.size();
    if (cards < given_.size() || cards > most) {
      throw InputError("-n {} is not allowed with these cards: use {} to {}", cards, given_.size(),
                       most.get_str());
    }
    // Drawing from a deck that is nearly all taken would seldom give a new card.
    constexpr int kSmallDeck = 4096;
    if (!limits.within && most > std::max<size_t>(kSmallDeck, 2 * cards)) return;
    stock_ = limits.within ? *limits.within : DenseDeck(deck).all_cards();
    const std::set<Card> taken(given_.begin(), given_.end());
    std::erase_if(*stock_, [&](const Card& card) { return taken.contains(card); });
    std::ranges::sort(*stock_);
    order_ = identity_permutation(static_cast<int>(stock_->size()));
  }

  // From now on, most deals with a match are refused before their cards are spelt out. That pays
  // only after many deals, since it fills a table.
  void sift(const Pattern& avoid, const Control& control) {
    if (!stock_ || avoid.empty() || avoid.sizes().back() > 4 || deck_.size() > kMostSiftedCards)
      return;
    closer_.emplace(dense_.emplace(deck_), avoid, control);
    numbers_ = dense_->indices(*stock_);
  }

  // Null if the sifting finds a match. Any other deal must still be checked.
  const Hand* deal() {
    if (!stock_) {
      std::set<Card> taken(given_.begin(), given_.end());
      while (taken.size() < cards_) taken.insert(deck_.draw(random_));
      return &(hand_ = Hand(taken.begin(), taken.end()));
    }
    const std::span<const int> drawn = std::span(order_).first(cards_ - given_.size());
    for (size_t i = 0; i < drawn.size(); ++i)
      std::swap(order_[i], order_[i + random_.below(order_.size() - i)]);
    if (closer_ && has_match(drawn)) return nullptr;
    hand_.resize(cards_);
    std::ranges::copy(given_, hand_.begin());
    for (size_t i = 0; i < drawn.size(); ++i) hand_[given_.size() + i] = (*stock_)[drawn[i]];
    return &hand_;
  }

 private:
  static constexpr int kMostSiftedCards = 256;

  bool has_match(std::span<const int> drawn) {
    std::array<Word, words_for(kMostSiftedCards)> open;
    open.fill(~Word{0});
    std::array<int, kMostSiftedCards> hand;
    for (size_t i = 0; i < drawn.size(); ++i) {
      hand[i] = numbers_[drawn[i]];
      if (!has_card(open.data(), hand[i])) return true;
      closer_->close(std::span(hand).first(i), hand[i], open.data());
    }
    return false;
  }

  Deck deck_;
  size_t cards_;
  Hand given_;
  Random random_;
  std::optional<Hand> stock_;
  std::vector<int> order_;  // places in the stock, with those of the last deal first
  Hand hand_;
  std::optional<DenseDeck> dense_;
  std::optional<search::Closer> closer_;
  std::vector<int> numbers_;  // of the stock's cards
};

Outcome run_hand_deal(const Arguments& arguments, Context& context) {
  Control& control = context.control;
  const Deck deck = deck_argument(arguments);
  require_written_cards(deck);
  const auto most = std::min(kMostHandCards, kMostHandDigits / deck.attributes);
  const Range sizes = sizes_argument(arguments, deck, static_cast<int64_t>(most));
  if (sizes.first != sizes.last)
    throw InputError("-n {} is not allowed: a deal has one size", arguments.text("n"));
  const Pattern avoid = pattern_argument(arguments, "avoid", deck);
  const std::vector<search::Condition> where = where_argument(arguments, deck);
  const search::Limits limits = limit_arguments(arguments, deck, control);
  search::require_free(avoid, limits.containing, control);
  Dealer dealer(deck, sizes.first, limits, control.seed);

  const auto is_wanted = [&](const Hand& hand) {
    const auto holds = [&](const search::Condition& condition) {
      if (!condition.measure.is_stabiliser())
        return condition.holds_for(condition.measure.of(deck, hand, control));
      return condition.holds_for(
          group_argument(arguments, deck)->stabiliser(hand, {&control}).order);
    };
    return for_each_match(
               avoid, hand, [](auto) { return false; }, &control) &&
           std::ranges::all_of(where, holds);
  };

  Outcome outcome{.table = {.columns = {{"hand", ColumnKind::kHand}}, .bare = true, .deck = deck},
                  .params = {{"seed", json_string(std::to_string(control.seed))}}};
  RowStream& stream = context.stream(outcome.table);
  const int64_t wanted = arguments.integer("count");
  const int64_t patience = arguments.integer("tries");
  int64_t found = 0;
  uint64_t deals = 0;
  try {
    for (int64_t misses = 0; found < wanted && misses < patience; ++misses) {
      control.throw_if_stopped();
      control.report({static_cast<double>(found) / static_cast<double>(wanted), ++deals, "deals"});
      constexpr uint64_t kDealsBeforeSifting = 10'000;
      if (deals == kDealsBeforeSifting) dealer.sift(avoid, control);
      const Hand* const dealt = dealer.deal();
      if (dealt == nullptr || !is_wanted(*dealt)) continue;
      Hand hand = *dealt;
      std::ranges::sort(hand);
      stream.add(make_row(hand));
      ++found;
      misses = -1;
    }
    if (found < wanted)
      outcome.mark_stopped(fmt::format(
          "gave up after {} deals in a row failed; a greater --tries goes on longer", patience));
  } catch (const Stopped&) {
    outcome.mark_stopped();
  }
  outcome.summary = fmt::format("{} of {} from {}; seed {}", counted(found, "hand"), deck.name(),
                                counted(deals, "deal"), control.seed);
  return outcome;
}

}  // namespace

Command hand_deal_command() {
  Option cards = sizes_option("the cards in a hand", true);
  cards.value_name = "N";
  return {.name = "hand deal",
          .summary = "Deal uniformly random hands, among those that meet some conditions",
          .options = with_limit_options(
              with_group_options({deck_option(),
                                  cards,
                                  {.name = "count",
                                   .help = "how many hands",
                                   .kind = OptionKind::kInteger,
                                   .fallback = "1",
                                   .least = 1},
                                  where_option("hands"),
                                  pattern_option("avoid", "only hands with no match"),
                                  {.name = "tries",
                                   .help = "give up after so many deals in a row fail",
                                   .kind = OptionKind::kInteger,
                                   .fallback = "10000000",
                                   .least = 1}})),
          .examples = {"hand deal -n 12 --where 'set=6' --names",
                       "hand deal --deck pg:2,7 -n 6 --avoid collinear --count 10 --seed 2"},
          .run = run_hand_deal};
}

}  // namespace isodeck
