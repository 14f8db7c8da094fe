// Writes hands as rows of bytes, as quickly as a tree finds them.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kernels/card_mask.hpp"

namespace isodeck::search {

// A row is some fixed bytes, those of each card of a hand, and some more fixed bytes.
class HandRows {
 public:
  // A copy of fixed size needs no loop. What it takes too much is overwritten by the next one,
  // or lies past the end.
  static constexpr size_t kCopied = 32;

  // `cards` has `width` bytes for each card of the deck.
  HandRows(std::string_view cards, size_t width) : cards_(cards), width_(width) {
    cards_.append(kCopied, ' ');
  }

  // For cards that each end with a space. The first byte of `after` replaces the last card's.
  void set_frame(std::string_view before, std::string_view after) {
    opening_.assign(before).append(kCopied, ' ');
    closer_ = after.front();
    ending_.assign(after.substr(1)).append(kCopied, ' ');
  }

  size_t row_bytes(size_t cards) const { return before() + cards * width_ + after(); }
  // Whether one call may write so many hands of so many cards.
  bool takes(size_t hands, size_t cards) const { return hands * row_bytes(cards) <= kCallBytes; }
  // The bytes that one call may touch, for hands of so many cards.
  size_t room(size_t cards) const { return kCallBytes + row_bytes(cards) + kCopied; }

  // Returns the end of the row.
  char* write(std::span<const int> hand, char* out) const {
    out = write_spaced(hand, out);
    if (closer_) *(out - after() - 1) = *closer_;
    return out;
  }

  // Writes `parent`, which ascends, with each card of a mask that begins at `first`. The
  // parent's row is made once, and each new card is spliced into it.
  char* write_children(std::span<const int> parent, int first, std::span<const Word> children,
                       char* out) {
    const size_t width = width_;
    const size_t length = row_bytes(parent.size());
    const char* const row = row_of(parent);
    const char* const cards = cards_.data();
    const size_t start = before();
    const std::optional<char> closer = closer_;
    const size_t last_space = length + width - after() - 1;
    size_t earlier = 0;
    for (int card : CardsOf(children.data(), children.size())) {
      card += first;
      while (earlier < parent.size() && parent[earlier] < card) ++earlier;
      const size_t cut = start + earlier * width;
      copy(row, cut, out);
      copy(row + cut, length - cut, copy(cards + card * width, width, out + cut));
      if (closer) out[last_space] = *closer;
      out += length + width;
    }
    return out;
  }

  // Writes `parent` with each pair spliced in after its first `earlier` cards.
  char* write_pairs(std::span<const int> parent, size_t earlier, std::span<const CardPair> pairs,
                    char* out) {
    const size_t width = width_;
    const size_t length = row_bytes(parent.size());
    const char* const row = row_of(parent);
    const char* const cards = cards_.data();
    const size_t cut = before() + earlier * width;
    const std::optional<char> closer = closer_;
    const size_t last_space = length + 2 * width - after() - 1;
    for (const auto [first, second] : pairs) {
      char* const middle = copy(cards + first * width, width, copy(row, cut, out));
      copy(row + cut, length - cut, copy(cards + second * width, width, middle));
      if (closer) out[last_space] = *closer;
      out += length + 2 * width;
    }
    return out;
  }

 private:
  static constexpr size_t kCallBytes = 1 << 18;

  size_t before() const { return opening_.size() - kCopied; }
  size_t after() const { return ending_.size() - kCopied; }

  const char* row_of(std::span<const int> parent) {
    const size_t room = row_bytes(parent.size()) + kCopied;
    if (row_.size() < room) row_.resize(room);
    write_spaced(parent, row_.data());
    return row_.data();
  }

  char* write_spaced(std::span<const int> hand, char* out) const {
    const size_t width = width_;
    const char* const cards = cards_.data();
    out = copy(opening_.data(), before(), out);
    for (const int card : hand) out = copy(cards + card * width, width, out);
    return copy(ending_.data(), after(), out);
  }

  static char* copy(const char* from, size_t bytes, char* to) {
    std::memcpy(to, from, kCopied);
    for (size_t i = kCopied; i < bytes; i += kCopied) std::memcpy(to + i, from + i, kCopied);
    return to + bytes;
  }

  std::string cards_;
  size_t width_;
  // Each of these two is followed by kCopied spaces.
  std::string opening_ = std::string(kCopied, ' ');
  std::string ending_ = opening_;
  std::optional<char> closer_;
  std::string row_;
};

}  // namespace isodeck::search
