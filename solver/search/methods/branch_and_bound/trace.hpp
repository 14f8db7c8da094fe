// One thread's record of its walk, as the steps of a certificate (docs/internals/proofs.md).
//
// The checker's open cards are always among the walker's, and every rule only gains by that. So the
// walker writes a step wherever it closes a card that the blocks alone do not, and the checker need
// not follow it exactly. A small subtree that used only the counts of floors is left out, since the
// checker's own search does the same.
#pragma once

#include "search/methods/branch_and_bound/tables.hpp"
#include "search/run/tracer.hpp"

namespace isodeck::search {

// What the threads share.
struct TraceTables {
  // Throws InputError if the checker could not take the problem.
  TraceTables(const Action& action, const BoundTables& tables);

  std::vector<int> base;
  std::vector<int> block_of_row;  // the checker numbers the blocks in lexicographic order
};

class BoundTrace {
 public:
  // With no tracer, the text is dropped.
  BoundTrace(const TraceTables& of_problem, Tracer* tracer) : tables(of_problem), tracer_(tracer) {}

  void begin_piece(std::span<const int> steps);
  void end_piece();
  // Whether the checker's threads, or the memory, would gain by a new piece.
  bool is_long() const { return text_.size() > kLongText || takes_ - first_take_ > kManyTakes; }

  void take(int card) {
    ++takes_;
    append_line(text_, "take", {&card, 1});
  }
  void count_gains() { text_.append("gains\n"); }
  void end_hand() { text_.append("end\n"); }
  // The rest are steps that the checker's own search would not find.
  void add(std::string_view lines) {
    if (!lines.empty()) keep();
    text_.append(lines);
  }
  void recall(std::span<const int> cards) {
    keep();
    if (!cards.empty()) append_line(text_, "recall", cards);
  }
  // The map sends the base to `images`, and the cards are closed at that depth.
  void close_images(int depth, std::span<const int> images, std::span<const int> cards);
  void keep() { ++kept_; }
  void meet_answer(std::vector<int> cards);

  // Where a subtree begins.
  struct Mark {
    size_t bytes = 0;
    uint64_t takes = 0;
    uint64_t kept = 0;
  };
  Mark mark() const { return {text_.size(), takes_, kept_}; }
  // Leaves the finished subtree of this card to the checker, if that will do.
  void shorten(const Mark& start, int card) {
    if (kept_ != start.kept || takes_ - start.takes > kMostSearched) return;
    text_.resize(start.bytes);
    append_line(text_, "search", {&card, 1});
  }

  const TraceTables& tables;

 private:
  static constexpr size_t kLongText = 1 << 19;
  static constexpr uint64_t kManyTakes = 1 << 19;
  // The checker may choose other cards, and allows itself 500 times as many.
  static constexpr uint64_t kMostSearched = 200;

  Tracer* tracer_;
  std::vector<int> steps_;
  std::string text_;
  uint64_t takes_ = 0;
  uint64_t first_take_ = 0;
  uint64_t kept_ = 0;
};

}  // namespace isodeck::search
