#include "subjects/games/simulation/tally.hpp"

#include <algorithm>

namespace isodeck::games {
namespace {

template <class Item>
inline Item& grown_to(std::vector<Item>& items, size_t index) {
  if (index >= items.size()) [[unlikely]]
    items.resize(index + 1);
  return items[index];
}

template <class Item>
void add_each(std::vector<Item>& totals, const std::vector<Item>& items) {
  for (size_t i = 0; i < items.size(); ++i) grown_to(totals, i) += items[i];
}

uint64_t count_at(const std::vector<uint64_t>& counts, size_t index) {
  return index < counts.size() ? counts[index] : 0;
}

}  // namespace

GameTally::TableTally& GameTally::TableTally::operator+=(const TableTally& other) {
  no_goal += other.no_goal;
  add_each(by_stock, other.by_stock);
  splits += other.splits;
  return *this;
}

GameTally::KindTally& GameTally::KindTally::operator+=(const KindTally& other) {
  taken += other.taken;
  add_each(by_turn, other.by_turn);
  return *this;
}

void GameTally::add(const GameRecord& record) {
  first_no_goal_.add(record.first_goals == 0);
  first_goals_.add(record.first_goals);
  add_looks(record.looks);
  mean_left_.add(record.cards_left);
  ++grown_to(games_by_left_, record.cards_left);
  if (record.last_table_splits) {
    splits_.add(*record.last_table_splits);
    grown_to(tables_, record.last_table).splits.add(*record.last_table_splits);
  }
}

void GameTally::add_looks(const std::vector<Look>& looks) {
  size_t turns = 0;
  for (const Look& look : looks) {
    TableTally& table = grown_to(tables_, look.table);
    table.in_game.add(look.kind == Look::kNoGoal);
    grown_to(table.by_stock, look.stock).add(look.kind == Look::kNoGoal);
    if (look.kind == Look::kNoGoal) continue;
    KindTally& kind = grown_to(numbered_kinds_, look.kind);
    ++kind.in_game;
    ++grown_to(kind.by_turn, turns++);
  }
  for (TableTally& table : tables_) {
    if (table.in_game.trials == 0) continue;
    table.no_goal.add(table.in_game.hits, table.in_game.trials);
    table.in_game = {};
  }
  taken_.add(0, turns);
  for (KindTally& kind : numbered_kinds_) kind.taken.add(std::exchange(kind.in_game, 0), turns);
}

void GameTally::name_kinds(const std::vector<std::string>& names) {
  for (size_t kind = 0; kind < numbered_kinds_.size(); ++kind) {
    kinds_[names[kind]] += numbered_kinds_[kind];
  }
  numbered_kinds_.clear();
}

GameTally& GameTally::operator+=(const GameTally& other) {
  first_no_goal_ += other.first_no_goal_;
  first_goals_ += other.first_goals_;
  add_each(tables_, other.tables_);
  for (const auto& [name, kind] : other.kinds_) kinds_[name] += kind;
  taken_ += other.taken_;
  mean_left_ += other.mean_left_;
  add_each(games_by_left_, other.games_by_left_);
  splits_ += other.splits_;
  return *this;
}

std::vector<Statistic> GameTally::statistics(const Game& game) const {
  std::vector<Statistic> statistics{{"no_goal_first_deal", first_no_goal_.estimate()},
                                    {"mean_goals_first_deal", first_goals_.mean()}};
  describe_tables(statistics);
  describe_kinds(statistics);
  describe_ends(game, statistics);
  std::stable_sort(statistics.begin(), statistics.end(),
                   [](const Statistic& a, const Statistic& b) { return a.report < b.report; });
  return statistics;
}

void GameTally::describe_tables(std::vector<Statistic>& statistics) const {
  for (int size = 0; size < tables_.size(); ++size) {
    const TableTally& table = tables_[size];
    if (table.no_goal.trials() == 0) continue;
    const std::string name = fmt::format("no_goal_table_{}", size);
    statistics.push_back(
        {.name = name, .estimate = table.no_goal.chance(first_goals_.trials()), .table = size});
    for (int stock = static_cast<int>(table.by_stock.size()) - 1; stock >= 0; --stock) {
      if (table.by_stock[stock].trials == 0) continue;
      statistics.push_back({fmt::format("{}_stock_{}", name, stock),
                            table.by_stock[stock].estimate(), Report::kStages, size, stock});
    }
  }
}

void GameTally::describe_kinds(std::vector<Statistic>& statistics) const {
  std::vector<std::string> names;
  std::vector<uint64_t> games_by_turn;
  for (const auto& [name, kind] : kinds_) {
    names.push_back(name);
    add_each(games_by_turn, kind.by_turn);
  }
  // So that order_10 follows order_9.
  std::stable_sort(names.begin(), names.end(),
                   [](const std::string& a, const std::string& b) { return a.size() < b.size(); });
  for (const std::string& name : names) {
    const KindTally& kind = kinds_.at(name);
    statistics.push_back(
        {.name = "taken_" + name,
         .estimate = kind.taken.with_trials_of(taken_).chance(first_goals_.trials()),
         .kind = name});
    for (int turn = 1; turn <= games_by_turn.size(); ++turn) {
      const uint64_t taken = count_at(kind.by_turn, turn - 1);
      statistics.push_back({.name = fmt::format("taken_{}_turn_{}", name, turn),
                            .estimate = estimate_chance(taken, games_by_turn[turn - 1]),
                            .report = Report::kKinds,
                            .turn = turn,
                            .kind = name});
    }
  }
}

void GameTally::describe_ends(const Game& game, std::vector<Statistic>& statistics) const {
  const uint64_t games = mean_left_.trials();
  const int deck_size = static_cast<int>(game.deck.size().get_si());
  const std::vector<bool> can_be_taken = sums_of_sizes(deck_size, game.goal.sizes());
  statistics.push_back({"mean_cards_left", mean_left_.mean()});
  for (int left = 0; left < games_by_left_.size(); ++left) {
    if (!can_be_taken[deck_size - left]) continue;
    statistics.push_back({.name = fmt::format("cards_left_{}", left),
                          .estimate = estimate_chance(games_by_left_[left], games),
                          .table = left});
  }
  statistics.push_back({"cleared", estimate_chance(games_by_left_[0], games)});
  // A share of only the games whose last tables were small enough would mislead.
  if (splits_.trials == games) statistics.push_back({"clearable", splits_.estimate()});
  for (int size = 0; size < tables_.size() && can_be_taken[deck_size]; ++size) {
    if (tables_[size].splits.trials == 0) continue;
    statistics.push_back({.name = fmt::format("clearable_table_{}", size),
                          .estimate = tables_[size].splits.estimate(),
                          .table = size});
  }
}

}  // namespace isodeck::games
