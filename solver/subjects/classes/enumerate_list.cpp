#include "subjects/classes/enumerate_list.hpp"

#include <array>
#include <unordered_map>

#include "command/pattern_argument.hpp"
#include "deck/dense_deck.hpp"
#include "deck/spelling.hpp"
#include "search/problem/hand_rows.hpp"

namespace isodeck {
namespace {

class ClassListSink final : public search::ClassSink {
 public:
  ClassListSink(const search::Problem& problem, RowStream& stream, RowsDigest* digest)
      : stream_(stream),
        total_digest_(digest),
        columns_(stream.heading().columns.size()),
        group_order_(problem.class_action()->order()),
        packing_(problem.packing()),
        cells_(columns_),
        values_(problem.by.size()) {
    if (stream.hand_writer() != nullptr) {
      writer_.emplace(*stream.hand_writer()).spell_deck();
      return;
    }
    for (const Card& card : DenseDeck(problem.deck()).all_cards()) {
      card_starts_.push_back(card_texts_.size());
      card_texts_.append(format_digits(problem.deck(), card)).push_back(' ');
    }
    card_starts_.push_back(card_texts_.size());
    hand_text_.resize(card_texts_.size() + search::HandRows::kCopied);
    if (problem.deck().values > kMaxWrittenValues) return;
    framed_rows_ = bare_rows_.emplace(card_texts_, problem.deck().attributes + 1);
    // LaTeX sets a hand with letters apart from one with none.
    seeks_frames_ = problem.deck().values <= 10 && digest == nullptr && values_.empty();
  }

  std::string_view text_of(const search::FoundClass& found) {
    if (writer_) {
      writer_->write(found.cards, hand_text_);
      return hand_text_;
    }
    char* end = hand_text_.data();
    if (bare_rows_) {
      end = bare_rows_->write(found.cards, end);
    } else {
      const char* texts = card_texts_.data();
      for (const int card : found.cards)
        end = std::copy(texts + card_starts_[card], texts + card_starts_[card + 1], end);
    }
    return {hand_text_.data(), found.cards.empty() ? end : end - 1};
  }

  void take(const search::FoundClass& found) override {
    const size_t n = found.cards.size();
    if (found.stabiliser.small() != 1 || n == 0 || n != framed_cards_) return take_in_full(found);
    framed_ = framed_rows_->write(found.cards, room_in_frame()) - framed_text_.data();
  }

  bool take_children(std::span<const int> parent, int first, std::span<const Word> cards) override {
    if (!are_framed(64 * cards.size(), parent.size() + 1)) return false;
    framed_ =
        framed_rows_->write_children(parent, first, cards, room_in_frame()) - framed_text_.data();
    return true;
  }

  bool take_pairs(std::span<const int> parent, size_t earlier,
                  std::span<const CardPair> pairs) override {
    if (!are_framed(pairs.size(), parent.size() + 2)) return false;
    framed_ =
        framed_rows_->write_pairs(parent, earlier, pairs, room_in_frame()) - framed_text_.data();
    return true;
  }

  void flush() override {
    write_block();
    if (total_digest_ != nullptr) total_digest_->add(std::exchange(digest_, {}));
  }

 private:
  static constexpr size_t kFramedBytes = 1 << 13;

  bool are_framed(size_t hands, size_t cards) const {
    return cards == framed_cards_ && framed_rows_->takes(hands, cards);
  }

  char* room_in_frame() {
    if (framed_ > kFramedBytes) [[unlikely]] {
      gather_framed_rows();
      if (block_.is_full()) stream_.write(block_);
    }
    return framed_text_.data() + framed_;
  }

  void gather_framed_rows() { block_.text.append(framed_text_.data(), std::exchange(framed_, 0)); }

  void write_block() {
    gather_framed_rows();
    stream_.write(block_);
  }

  // Nearly all rows differ only in the digits of their hands. If the format writes those as they
  // are, it is asked for one such row, and the text around the hand is copied for the others.
  void find_frame(const search::FoundClass& found, std::string_view hand, std::string_view row) {
    // A shorter hand could be mistaken for another cell.
    if (found.cards.size() < 3 || found.stabiliser.small() != 1) return;
    const size_t start = row.find(hand);
    seeks_frames_ = start != std::string_view::npos && start + hand.size() < row.size();
    if (!seeks_frames_) return;
    framed_cards_ = found.cards.size();
    framed_rows_->set_frame(row.substr(0, start), row.substr(start + hand.size()));
    const size_t room = kFramedBytes + framed_rows_->room(framed_cards_);
    if (framed_text_.size() < room) framed_text_.resize(room);
  }

  [[gnu::noinline]] void take_in_full(const search::FoundClass& found) {
    if (framed_ > 0) gather_framed_rows();
    const size_t start = block_.text.size();
    const std::string_view hand = text_of(found);
    if (columns_ == 1) {
      add(Cells(&hand, 1));
    } else {
      const auto& [stabiliser, hands] = order_texts(found.stabiliser);
      const std::string n = to_cell(found.cards.size());
      std::ranges::copy(std::array<std::string_view, 4>{n, hand, stabiliser, hands},
                        cells_.begin());
      if (!values_.empty())
        std::ranges::transform(packing_.values(found.matches), values_.begin(), statistic_cell);
      std::ranges::copy(values_, cells_.end() - std::ssize(values_));
      add(cells_);
    }
    if (seeks_frames_) find_frame(found, hand, std::string_view(block_.text).substr(start));
    if (block_.is_full()) stream_.write(block_);
  }

  void add(Cells cells) {
    writer_ ? stream_.append_written(block_, cells) : stream_.append(block_, cells);
    if (total_digest_ != nullptr) digest_.add(cells);
  }

  // The stabiliser's order and the class's size.
  const std::pair<std::string, std::string>& order_texts(const search::Order& order) {
    auto& texts = order_texts_[order.small()];
    if (texts.first.empty() || order.small() == 0) {
      texts = {order.value().get_str(), mpz_class(group_order_ / order.value()).get_str()};
    }
    return texts;
  }

  RowStream& stream_;
  RowsDigest* total_digest_;
  size_t columns_;
  mpz_class group_order_;
  search::Packing packing_;
  std::vector<std::string_view> cells_;
  std::vector<std::string> values_;
  std::optional<search::HandRows> bare_rows_;  // if all the cards are of one width
  std::vector<size_t> card_starts_;
  std::string card_texts_;
  std::string hand_text_;
  std::unordered_map<uint64_t, std::pair<std::string, std::string>> order_texts_;
  std::optional<HandWriter> writer_;
  bool seeks_frames_ = false;
  std::optional<search::HandRows> framed_rows_;
  size_t framed_cards_ = 0;  // in the hands that the frame is for
  std::string framed_text_;  // it follows the rows of the block
  size_t framed_ = 0;        // the bytes of it that are in use
  RowBlock block_;
  RowsDigest digest_;
};

}  // namespace

Table class_list_heading(const EnumerateRequest& request, const Style& style) {
  const search::Problem& problem = request.problem;
  require_written_cards(problem.deck());
  const Column hand{"hand", ColumnKind::kHand};
  if (style.format == "table") return {.columns = {hand}, .bare = true, .deck = problem.deck()};
  Table heading{.columns = {{"n", ColumnKind::kInteger},
                            hand,
                            {"stabiliser", ColumnKind::kCount},
                            {"hands", ColumnKind::kCount}},
                .deck = problem.deck()};
  std::ranges::copy(measure_columns(request), std::back_inserter(heading.columns));
  return heading;
}

search::SinkMaker class_list_sinks(const EnumerateRequest& request, RowStream& stream,
                                   RowsDigest* digest) {
  return [&problem = request.problem, &stream, digest] {
    return std::make_unique<ClassListSink>(problem, stream, digest);
  };
}

}  // namespace isodeck
