#include "subjects/oeis/entries.hpp"

#include <fmt/format.h>

#include "deck/deck.hpp"

namespace isodeck {
namespace {

OeisEntry oeis_row(const char* number, Deck deck, const char* group = "wreath") {
  return {.number = number,
          .what = fmt::format("{} classes of n cards of {}", group, deck.name()),
          .command = fmt::format("count --deck {} --group {} -n 0..{{last}}", deck.name(), group),
          .column = "classes",
          .terms = deck.size().get_si() + 1,
          .zeros_after = true};
}

OeisEntry oeis_column(const char* number, int values, int cards) {
  return {.number = number,
          .what = fmt::format("wreath classes of {} cards of {}^n", cards, values),
          .command = fmt::format("count --deck {}^1..{{last}} -n {}", values, cards),
          .column = "classes",
          .offset = 1,
          .terms = 100,
          .most = kMaxAttributes};
}

}  // namespace

// One line an entry, by number.
const std::vector<OeisEntry>& oeis_entries() {
  // clang-format off
  static const std::vector<OeisEntry> entries{
      {.number = "A000214", .what = "affine classes of all hands of 2^n", .command = "count --deck 2^{i} --group affine --total", .column = "classes", .offset = 1, .most = 24},
      {.number = "A000616", .what = "wreath classes of all hands of 2^n", .command = "count --deck 2^{i} --total", .column = "classes", .offset = -1, .most = 26, .before = "1 2"},
      oeis_row("A034188", {2, 3}),
      oeis_row("A034189", {2, 4}),
      oeis_row("A034190", {2, 5}),
      oeis_row("A034191", {2, 6}),
      oeis_row("A034192", {2, 7}),
      oeis_row("A034193", {2, 8}),
      oeis_row("A034194", {2, 9}),
      oeis_row("A034195", {2, 10}),
      oeis_row("A034196", {2, 11}),
      oeis_row("A034197", {2, 12}),
      oeis_column("A034198", 2, 3),
      oeis_column("A034199", 2, 4),
      oeis_column("A034200", 2, 5),
      oeis_column("A034201", 2, 6),
      oeis_column("A034202", 2, 7),
      oeis_column("A034203", 2, 8),
      oeis_column("A034204", 2, 9),
      oeis_column("A034205", 2, 10),
      oeis_column("A034206", 2, 11),
      oeis_column("A034207", 2, 12),
      oeis_column("A034208", 2, 13),
      oeis_column("A034209", 2, 14),
      oeis_column("A034210", 2, 15),
      oeis_column("A034211", 2, 16),
      oeis_column("A034212", 2, 17),
      oeis_column("A034213", 2, 18),
      oeis_row("A034214", {3, 2}),
      oeis_row("A034215", {3, 3}),
      oeis_row("A034216", {3, 4}),
      oeis_row("A034217", {3, 5}),
      oeis_row("A034218", {3, 6}),
      oeis_row("A034219", {3, 7}),
      oeis_row("A034220", {3, 8}),
      oeis_row("A034221", {3, 9}),
      oeis_row("A034222", {3, 10}),
      oeis_column("A034223", 3, 3),
      oeis_column("A034224", 3, 4),
      oeis_column("A034225", 3, 5),
      oeis_column("A034226", 3, 6),
      oeis_column("A034227", 3, 7),
      oeis_column("A034228", 3, 8),
      oeis_column("A034229", 3, 9),
      oeis_column("A034230", 3, 10),
      oeis_column("A034231", 3, 11),
      oeis_column("A034232", 3, 12),
      oeis_row("A034233", {4, 2}),
      oeis_row("A034234", {4, 3}),
      oeis_row("A034235", {4, 4}),
      oeis_row("A034236", {4, 5}),
      oeis_row("A034237", {4, 6}),
      oeis_row("A034238", {4, 7}),
      oeis_row("A034239", {4, 8}),
      oeis_row("A034240", {4, 9}),
      oeis_column("A034241", 4, 4),
      oeis_column("A034242", 4, 5),
      oeis_column("A034243", 4, 6),
      oeis_column("A034244", 4, 7),
      oeis_column("A034245", 4, 8),
      oeis_column("A034246", 4, 9),
      oeis_column("A034247", 4, 10),
      oeis_column("A034248", 4, 11),
      oeis_column("A034249", 4, 12),
      oeis_column("A034250", 4, 13),
      oeis_column("A034251", 4, 14),
      oeis_column("A034252", 4, 15),
      {.number = "A039754", .what = "wreath classes of 2^D: the rows for D = 0, 1, 2, ... end to end", .command = "count --deck 2^{i}", .column = "classes", .most = 65551, .before = "1 1"},
      {.number = "A090245", .what = "largest cap of 3^n", .command = "caps max --deck 3^{i}", .column = "size", .most = 5, .before = "1"},
      oeis_row("A182240", {3, 4}, "affine"),
      {.number = "A361613", .what = "magic quad squares of 2^n cards", .command = "squares quad --deck 2^{i}", .column = "squares", .offset = 4, .terms = 100, .most = 997, .from = 4, .row = "kind=magic"},
      {.number = "A362874", .what = "strongly magic quad squares of 2^n cards", .command = "squares quad --deck 2^{i}", .column = "squares", .offset = 4, .terms = 100, .most = 997, .from = 4, .row = "kind=strong"},
      {.number = "A362964", .what = "semimagic quad squares of 2^n cards", .command = "squares quad --deck 2^{i}", .column = "squares", .offset = 4, .terms = 100, .most = 997, .from = 4, .row = "kind=semimagic"},
      {.number = "A380167", .what = "most Sets among n cards of 3^3", .command = "enumerate --deck 3^3 --group affine --by set -n {i}", .column = "matches", .offset = 3, .most = 25, .from = 3, .largest = true},
      {.number = "A394031", .what = "largest quad-free hand of 2^n", .command = "caps max --deck 2^{i} --avoid quad", .column = "size", .offset = 1, .terms = 8, .most = 9},
  };
  // clang-format on
  return entries;
}

}  // namespace isodeck
