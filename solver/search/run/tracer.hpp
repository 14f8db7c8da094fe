// Where a run writes its proof, for a certificate. The text is that of docs/internals/proofs.md.
#pragma once

#include <fmt/format.h>

#include "search/run/state.hpp"

namespace isodeck::search {

// The largest deck on which the checker takes a cover by sections.
inline constexpr int kMostCoveredCards = 2048;

// Thread-safe. A failure to write is a WriteError.
class Tracer {
 public:
  virtual ~Tracer() = default;

  // A piece of a tree, which begins after these steps. The pieces may come in any order. Each rests
  // only on those whose steps come earlier in lexicographic order.
  virtual void add_piece(std::span<const int> steps, std::string_view text) = 0;
  // The ascending cards of an answer that some piece meets.
  virtual void add_answer(std::span<const int> cards) = 0;
  // The next stage of a proof by covers.
  virtual void add_stage(std::string_view text) = 0;
  // All that was added so far belongs to this state, and must outlast a crash.
  virtual void save(const State& state) = 0;
};

inline void append_number(std::string& text, int64_t number) {
  const fmt::format_int digits(number);
  text.push_back(' ');
  text.append(digits.data(), digits.size());
}

inline void append_line(std::string& text, std::string_view word, std::span<const int> numbers) {
  text.append(word);
  for (const int number : numbers) append_number(text, number);
  text.push_back('\n');
}

// Cards that only the identity fixes, so that their images name an element of the group. Throws
// InputError if the checker could not hold the group.
std::vector<int> certificate_base(const Action& action);

}  // namespace isodeck::search
