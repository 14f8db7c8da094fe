// Finds where each hand of a list ends: with its line, its paragraph, or its matrix.
#pragma once

#include "io/cards/input.hpp"

namespace isodeck::cards {

class Paragraphs {
 public:
  explicit Paragraphs(Input& input) : input_(input) {}

  // False at the end. Where the options are silent, a hand is a line, and it is an InputError if
  // the paragraphs could be the hands as well.
  bool next(HandText& hand);

 private:
  bool next_entry(HandText& entry);
  void gather(HandText& hand, size_t most_rows);
  void watch(const HandText& entry);
  void weigh_paragraph();
  void settle();

  Input& input_;
  std::optional<HandText> held_;

  // Where the options are silent, `watch` looks for paragraphs that could be hands too.
  bool is_watching_ = input_.options().parting == Parting::kUnsaid;
  HandText sample_;  // the start of the current paragraph
  size_t lines_ = 0;
  size_t first_gap_ = 0;  // the first line after a blank one
  int hands_ = 0;         // the paragraphs of several lines that would be hands
  int faults_ = 0;        // and those that would not
};

}  // namespace isodeck::cards
