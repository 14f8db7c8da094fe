#include "subjects/quarto/board_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "deck/dense_deck.hpp"
#include "io/svg/card_picture.hpp"
#include "subjects/quarto/rules/notation.hpp"

namespace isodeck {
namespace {

// Where a cell lies, across and then down. Each level of nesting adds `gap` to the space between
// its parts.
std::array<int, 2> nested_place(quarto::Board board, int cell, std::array<int, 2> cell_size,
                                std::array<int, 2> gap) {
  std::array<int, 2> place{};
  std::array<int, 2> extent = cell_size;
  for (int axis = 0; axis < board.dimensions; ++axis, cell /= board.side) {
    const int way = axis % 2;
    const int space = axis / 2 * gap[way];
    place[way] += cell % board.side * (extent[way] + space);
    extent[way] = board.side * (extent[way] + space) - space;
  }
  return place;
}

void draw_quarto_piece(Svg& svg, const quarto::Game& game, int piece, const Box& cell) {
  if (game.pieces().values > kMaxWrittenValues) {
    return svg.text(cell.centre(), format_piece(game, piece), 20);
  }
  draw_card(svg, game.pieces(), DenseDeck(game.pieces()).card(piece), cell.grown(-5));
}

}  // namespace

std::string quarto_board_text(const quarto::Position& position) {
  const quarto::Game& game = position.game();
  const auto label = [&](int cell) {
    return position.is_empty(cell) ? fmt::format("({})", cell)
                                   : format_piece(game, position.cells()[cell]);
  };
  const int last = game.size() - 1;
  const int width = 2 + std::max(std::to_string(last).size() + 2, format_piece(game, last).size());
  std::vector<std::string> rows;
  for (int cell = 0; cell < game.size(); ++cell) {
    const auto [x, y] = nested_place(game.board(), cell, {width, 1}, {3, 1});
    rows.resize(std::max<size_t>(rows.size(), y + 1));
    rows[y].resize(x, ' ');
    rows[y] += fmt::format("{:>{}}", label(cell), width);
  }
  std::string text;
  for (const std::string& row : rows) text.append(row).push_back('\n');
  return text;
}

std::string quarto_board_svg(const quarto::Position& position, int in_hand) {
  constexpr int kMargin = 16;
  constexpr int kNestingGap = 28;
  constexpr int kLeastCell = 96;
  const quarto::Game& game = position.game();
  const Box card = card_box(game.pieces());
  const int width = std::max(kLeastCell, static_cast<int>(card.width) + 10);
  const int height = kLeastCell;
  const auto box_of = [&](int cell) {
    const auto [x, y] =
        nested_place(game.board(), cell, {width, height}, {kNestingGap, kNestingGap});
    return Box{1.0 * (kMargin + x), 1.0 * (kMargin + y), 1.0 * width, 1.0 * height};
  };
  Svg svg;
  for (int cell = 0; cell < game.size(); ++cell) {
    svg.rectangle(box_of(cell), {"#e9eef2", "#7d8790", 1.5});
  }
  for (int i = 0; position.won_line() && i < game.side(); ++i) {
    svg.rectangle(box_of(position.won_line()->cell(i)).grown(-2),
                  {"#bfe3f7", palette_colour(0), 4});
  }
  for (int cell = 0; cell < game.size(); ++cell) {
    if (position.is_empty(cell)) {
      svg.text(box_of(cell).centre(), std::to_string(cell), 20, TextAnchor::kMiddle, "#66707a");
    } else {
      draw_quarto_piece(svg, game, position.cells()[cell], box_of(cell));
    }
  }
  Box last = box_of(game.size() - 1);
  if (in_hand != quarto::kNone) {
    last.y += height + kMargin;
    svg.text({last.x, last.centre().y}, "to place:", 20, TextAnchor::kEnd);
    draw_quarto_piece(svg, game, in_hand, last);
  }
  return svg.document(last.x + width + kMargin, last.y + height + kMargin,
                      "Quarto, " + game.name());
}

}  // namespace isodeck
