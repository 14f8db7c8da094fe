#include <cmath>
#include <set>

#include "deck/patterns/matches.hpp"
#include "kernels/deal_lanes.hpp"
#include "subjects/games/odds.hpp"
#include "subjects/games/simulation/ranking.hpp"
#include "subjects/games/simulation/simulate.hpp"
#include "subjects/games/table/finders.hpp"
#include "subjects/games/tictactoe.hpp"
#include "subjects/squares/square.hpp"
#include "support/catch.hpp"
#include "support/digit_sum.hpp"
#include "support/hands.hpp"
#include "support/program.hpp"
#include "symmetry/groups.hpp"

namespace isodeck::games {
namespace {

using testing::run_isodeck;

Game game_of(const std::string& deck, const std::vector<std::string>& goal) {
  return usual_game(parse_deck(deck), parse_pattern(parse_deck(deck), goal));
}

Estimate statistic(const Simulation& simulation, const std::string& name) {
  for (const Statistic& each : simulation.statistics) {
    if (each.name == name) return each.estimate;
  }
  throw std::out_of_range(name);
}

std::string as_text(const Simulation& simulation) {
  std::string text;
  for (const Statistic& each : simulation.statistics) {
    const auto [value, low, high, trials] = each.estimate;
    text += fmt::format("{} {} {} {} {}\n", each.name, value, low, high, trials);
  }
  return text;
}

// Within about four standard errors.
bool is_near(const Estimate& estimate, double value) {
  return std::abs(estimate.value - value) <= estimate.high - estimate.low;
}

bool splits_by_brute_force(const Pattern& goal, const Hand& hand) {
  if (hand.empty()) return true;
  return !for_each_match(goal, hand, [&](std::span<const int> places) {
    if (places[0] != 0) return true;
    Hand rest = hand;
    for (size_t i = places.size(); i > 0; --i) rest.erase(rest.begin() + places[i - 1]);
    return !splits_by_brute_force(goal, rest);
  });
}

TEST_CASE("every quick finder plays the same games as the plain one, on any threads") {
  const std::vector<Game> games{game_of("3^4", {"set"}),
                                game_of("3^5", {"set"}),
                                game_of("3^4", {"stun"}),
                                game_of("3^4", {"soot", "set"}),
                                game_of("4^3", {"quad"}),
                                game_of("8^2", {"quad"}),
                                game_of("4^2", {"set"}),
                                game_of("6^2", {"closer:2"}),
                                game_of("3^4", {"stun", "closer:2"}),
                                game_of("5^2", {"set"}),
                                game_of("2^5", {"like:00000 00001 00011 00111 01111"}),
                                game_of("3^3", {"like:000 001 012 122"})};
  for (Game game : games) {
    INFO(game.goal.name() << " on " << game.deck.name());
    game.deal = std::min(game.deal, 9);
    Control control;
    control.threads = 3;
    const std::string quick = as_text(simulate_games(game, 300, control));
    game.plain = true;
    control.threads = 1;
    CHECK(as_text(simulate_games(game, 300, control)) == quick);
    game.plain = false;
    control.seed = 2;
    CHECK(as_text(simulate_games(game, 300, control)) != quick);
  }
  Control control;
  const std::string alone = as_text(simulate_games(games[4], 5000, control));
  control.threads = 3;
  CHECK(as_text(simulate_games(games[4], 5000, control)) == alone);
}

TEST_CASE("a table knows its goals as cards come and go") {
  const Control control;
  for (const Game& game : {game_of("3^3", {"set"}), game_of("3^3", {"set", "closer:2"}),
                           usual_game({3, 3}, testing::digit_sum(3))}) {
    const DenseDeck dense(game.deck);
    const auto finder = make_finder(dense, game.goal, false, control);
    Tableau table(*finder, dense.size());
    Random random(3);
    for (int step = 0; step < 500; ++step) {
      const auto card = static_cast<CardId>(random.below(dense.size()));
      if (table.place(card) == kNotOnTable) {
        table.add(card);
      } else if (!table.goals().empty()) {
        table.take(random.below(table.goals().size()));
      }
      REQUIRE(table.goals().size() == count_matches(game.goal, dense.hand(table.cards())));
    }
  }
}

TEST_CASE("the stock deals every order equally often") {
  Stock stock(5, 3);
  Random random(1);
  std::map<std::vector<CardId>, int> seen;
  for (int i = 0; i < 60000; ++i) {
    const auto cards = stock.deal(random);
    ++seen[{cards.begin(), cards.end()}];
  }
  CHECK(seen.size() == 60);
  for (const auto& entry : seen) CHECK(std::abs(entry.second - 1000) < 140);
}

TEST_CASE("the lanes deal and test as plain code does") {
  Random random(5);
  for (const auto& [attributes, deal] :
       {std::pair{4, 12}, {4, 2}, {4, 7}, {3, 6}, {2, 9}, {1, 3}}) {
    const DenseDeck dense({3, attributes});
    const Pattern set = parse_pattern(dense.deck(), {"set"});
    DealLanes lanes(dense.size(), deal);
    std::vector<DealLanes::Noise> noise(deal);
    for (int round = 0; round < 50; ++round) {
      for (auto& bits : noise)
        std::generate(bits.begin(), bits.end(), [&] { return random.next(); });
      const DealLanes::Bytes unfair = lanes.deal(noise.data());
      const DealLanes::Bytes found = lanes.find_sets();
      for (int lane = 0; lane < DealLanes::kLanes; ++lane) {
        Hand stock = dense.all_cards();
        Hand plain;
        Hand dealt;
        bool is_fair = true;
        for (int place = 0; place < deal; ++place) {
          const size_t product = noise[place][lane] * stock.size();
          is_fair = is_fair && product % 65536 >= 65536 % stock.size();
          plain.push_back(stock[product / 65536]);
          std::erase(stock, plain.back());
          dealt.push_back(dense.card(lanes.card(lane, place)));
        }
        REQUIRE(dealt == plain);
        REQUIRE((unfair[lane] == 0) == is_fair);
        REQUIRE((found[lane] != 0) == (count_matches(set, plain) > 0));
      }
    }
  }
}

TEST_CASE("SET agrees with Warne's games and Knuth's count, and never ends with three cards") {
  Control control;
  const Game set = game_of("set", {"set"});
  const double no_set = 2284535476080.0 / binomial(81, 12).get_d();
  const Simulation played = simulate_games(set, 200'000, control);
  CHECK(is_near(statistic(played, "no_goal_first_deal"), no_set));
  CHECK(is_near(statistic(played, "mean_goals_first_deal"), 220.0 / 79));
  CHECK(is_near(statistic(played, "no_goal_table_12_stock_6"), 1 / 14.3));
  CHECK(is_near(statistic(played, "no_goal_table_15"), 1 / 89.0));
  CHECK(is_near(statistic(played, "cleared"), 0.0122));
  CHECK(statistic(played, "taken_order_3_turn_1").trials == 200'000);
  CHECK(statistic(played, "cards_left_3").value == 0);
  CHECK(statistic(played, "clearable").value > statistic(played, "cleared").value);
  CHECK(is_near(statistic(simulate_first_deals(set, 4'000'000, control), "no_goal_first_deal"),
                no_set));
}

TEST_CASE("each policy does what it says") {
  Control control;
  Game game = game_of("set", {"set"});
  const auto measure = [&](Policy policy, const std::string& name) {
    game.policy = policy;
    return statistic(simulate_games(game, 3000, control), name);
  };
  const Estimate similar = measure(Policy::kRandom, "taken_order_1");
  CHECK(measure(Policy::kLowestOrder, "taken_order_1").low > similar.high);
  CHECK(measure(Policy::kHighestOrder, "taken_order_1").high < similar.low);
  const Estimate stalls = measure(Policy::kRandom, "no_goal_table_12");
  CHECK(measure(Policy::kKeepMost, "no_goal_table_12").high < stalls.low);
  CHECK(measure(Policy::kKeepFewest, "no_goal_table_12").low > stalls.high);
}

TEST_CASE("intervals allow for trials that go together") {
  const Estimate wilson = estimate_chance(10, 100);
  CHECK(std::abs(wilson.low - 0.05523) < 1e-5);
  CHECK(std::abs(wilson.high - 0.17437) < 1e-5);
  // Twenty trials that always agree are worth one.
  GameSums sums;
  for (int game = 0; game < 100; ++game) sums.add(game < 10 ? 20 : 0, 20);
  CHECK(std::abs(sums.chance(1000).low - wilson.low) < 1e-9);
  CHECK(std::abs(sums.chance(1000).high - wilson.high) < 1e-9);
}

TEST_CASE("the mean of a few games has Student's interval") {
  games::GameSums sums;
  sums.add(10);
  CHECK(std::isinf(sums.mean().high));
  for (const uint64_t cards : {12, 14, 16, 18}) sums.add(cards);
  // The standard error is the root of 2, and the tables give 2.776 for four degrees of freedom.
  CHECK(std::abs(sums.mean().high - (14 + 2.776 * std::sqrt(2))) < 1e-3);
}

TEST_CASE("exact odds and splits equal brute force over all deals") {
  const std::vector<Game> games{game_of("3^2", {"set"}), game_of("3^2", {"stun"}),
                                game_of("3^2", {"set", "closer:2"}), game_of("2^3", {"quad"}),
                                game_of("2^3", {"like:000 001 011"})};
  for (const Game& game : games) {
    INFO(game.goal.name());
    const Hand cards = DenseDeck(game.deck).all_cards();
    const int size = static_cast<int>(cards.size());
    Control control;
    DealCounts by_matches;
    std::vector<mpz_class> splittable(size + 1);
    std::vector<mpq_class> means(size + 1);
    for (int subset = 0; subset < 1 << size; ++subset) {
      Hand hand;
      for (int i = 0; i < size; ++i) {
        if ((subset >> i & 1) != 0) hand.push_back(cards[i]);
      }
      const int n = static_cast<int>(hand.size());
      const uint64_t matches = count_matches(game.goal, hand);
      ++by_matches.deals[n][matches];
      means[n] += mpq_class(matches) / binomial(size, n);
      const bool splits = splits_by_brute_force(game.goal, hand);
      splittable[n] += static_cast<int>(splits);
      REQUIRE(split_hand(game.deck, game.goal, hand, control).parts.has_value() == splits);
    }
    const ExactParams params{quickest_action(game.deck, game.goal), game.goal, 0, size};
    CHECK(count_by_matches(params, control).deals == by_matches.deals);
    CHECK(mean_goals(params, control) == means);
    DealCounts without = count_without_goal(params, control);
    DealCounts split = count_splittable(params, control);
    for (int n = 0; n <= size; ++n) {
      CHECK(without.deals[n][0] == by_matches.deals[n][0]);
      CHECK(split.deals[n][1] == splittable[n]);
    }
  }
}

TEST_CASE("both splitters agree with brute force on random tables") {
  const Game stun = game_of("3^4", {"stun"});
  const DenseDeck dense(stun.deck);
  const Control control;
  const auto finder = make_finder(dense, stun.goal, false, control);
  TableSplitter splitter(control);
  Random random(11);
  std::set<bool> answers;
  for (int trial = 0; trial < 300; ++trial) {
    const Hand hand = testing::random_hand(stun.deck, 6 + trial % 3 * 3, random);
    Tableau table(*finder, dense.size());
    for (const Card& card : hand) table.add(dense.index(card));
    const bool splits = splits_by_brute_force(stun.goal, hand);
    answers.insert(splits);
    CHECK(splitter.splits(table) == splits);
    CHECK(split_hand(stun.deck, stun.goal, hand, control).parts.has_value() == splits);
  }
  CHECK(answers.size() == 2);
  CHECK(split_hand(stun.deck, stun.goal, dense.all_cards(), control).parts->size() == 27);
}

TEST_CASE("ranked goals have the exact odds of their classes") {
  Control control;
  const Deck deck{3, 3};
  for (const RankedGoal& goal : rank_goals({deck, 4, 7, 20'000, 0.9}, control)) {
    const Pattern like = parse_pattern(deck, {"like:" + format_hand(goal.example)});
    const ExactParams params{wreath_action(deck), like, 7, 7};
    const double without = count_without_goal(params, control).deals[7][0].get_d();
    CHECK(is_near(goal.chance, 1 - without / binomial(27, 7).get_d()));
    CHECK(goal.mean == mean_goals(params, control)[0]);
  }
  CHECK(rank_goals({{}, 4, 16, 1, 0.9}, control).size() == 144);
}

TEST_CASE("the first player wins tic-tac-toe by their fourth card, against every reply") {
  TicTacToe game(squares::example_square({}, {2, 3, 3, 4}));
  CHECK(game.solve({}).verdict == Verdict::kWin);
  CHECK(game.solve({}).cards == 4);
  CHECK(game.drawn_endings() == 0);
  const Pattern set = parse_pattern({}, {"set"});
  std::set<int> first_replies;
  for (const std::vector<int>& moves : game.strategy()) {
    std::array<Hand, 2> owned;
    for (size_t i = 0; i < moves.size(); ++i) owned[i % 2].push_back(game.cards()[moves[i]]);
    CHECK(count_matches(set, owned[0]) > 0);
    CHECK(count_matches(set, owned[1]) == 0);
    CHECK(owned[0].size() <= 4);
    first_replies.insert(moves[1]);
  }
  CHECK(first_replies.size() == 8);
  // Nine cards with no Set can only be drawn.
  TicTacToe cap(parse_hand({}, "0000 0001 0010 0011 0100 0101 0110 0111 1000"));
  CHECK(cap.solve({}).verdict == Verdict::kDraw);
}

TEST_CASE("the game commands answer as documented") {
  CHECK_THAT(run_isodeck({"game", "odds", "--goal", "set", "-n", "12", "--format", "csv"}).out,
             mentions("12,70724320184700,2284535476080,220/79,"));
  const auto played = run_isodeck({"game", "tictactoe", "--play", "--first", "solver"},
                                  "banana\r\nhint\r\n1\n2\n3\n4\n5\n6\n7\n8\n9\n");
  CHECK_THAT(played.out, mentions("'banana' is not a free card") && mentions("a loss for you") &&
                             mentions("I win with the Set"));
  const auto unsplit = run_isodeck({"game", "partition", "--goal", "set", "0000 0111 0221"});
  CHECK(unsplit.status == 1);
  CHECK_THAT(unsplit.err, mentions("attribute 3"));
  const auto stopped =
      run_isodeck({"game", "simulate", "--games", "1000000000000", "--time", "0.3"});
  CHECK(stopped.status == 3);
  CHECK_THAT(stopped.out + stopped.err, mentions("stopped early"));
}

TEST_CASE("the given cards of a deal may hold a goal") {
  // Each of the three lies in 39 other Sets, so 117 of the 3003 deals have a second one.
  CHECK_THAT(
      run_isodeck({"game", "odds", "-n", "5", "--containing", "0000 0001 0002", "--format", "csv"})
          .out,
      mentions("5,3003,0,80/77,"));
}

TEST_CASE("the game commands refuse what they cannot do") {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"game", "odds", "--goal", "stun", "-n", "25", "--by", "matches"}, "game simulate"},
      {{"game", "odds", "--goal", "stun", "-n", "5", "--group", "affine"}, "does not preserve"},
      {{"game", "odds", "-n", "82"}, "0 to 81"},
      {{"game", "simulate", "--deal", "82"}, "1 to 81"},
      {{"game", "simulate", "--deck", "3^10"}, "32768"},
      {{"game", "rank", "--deal", "3"}, "holds no goal"},
      {{"game", "partition"}, "either"},
      {{"game", "rank", "--cards", "5"}, "cannot be ranked"}};
  for (const auto& [arguments, message] : cases) {
    const auto refused = run_isodeck(arguments);
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, mentions(message));
  }
}

}  // namespace
}  // namespace isodeck::games
