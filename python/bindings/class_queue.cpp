#include "bindings/class_queue.hpp"

#include "deck/dense_deck.hpp"
#include "search/problem/hand_rows.hpp"

namespace isodeck::python {
namespace {

constexpr size_t kBlockBytes = size_t{1} << 19;
constexpr size_t kMostWaitingBlocks = 8;

}  // namespace

class ClassQueue::Sink final : public search::ClassSink {
 public:
  explicit Sink(ClassQueue& queue)
      : queue_(queue), rows_(all_digits(queue), queue.deck_.attributes * queue.digit_bytes()) {}

  void take(const search::FoundClass& found) override {
    ClassBlock& block = block_for(found.cards.size());
    rows_.write(found.cards, end_of(block));
    const auto order = static_cast<int64_t>(found.stabiliser.small());
    if (order <= 0)
      block.large_stabilisers.emplace_back(block.stabilisers.size(), found.stabiliser.value());
    block.stabilisers.push_back(order);
    hand_over_if_due(block);
  }

  bool take_children(std::span<const int> parent, int first, std::span<const Word> cards) override {
    return take_asymmetric(count_cards(cards.data(), cards.size()), parent.size() + 1,
                           [&](char* out) { rows_.write_children(parent, first, cards, out); });
  }

  bool take_pairs(std::span<const int> parent, size_t earlier,
                  std::span<const CardPair> pairs) override {
    return take_asymmetric(pairs.size(), parent.size() + 2,
                           [&](char* out) { rows_.write_pairs(parent, earlier, pairs, out); });
  }

  void flush() override {
    for (ClassBlock& block : blocks_) {
      if (block.digits) queue_.push(std::exchange(block, {}));
    }
  }

 private:
  static std::string all_digits(const ClassQueue& queue) {
    const int first = queue.deck_.kind() == DeckKind::kPoints ? kFirstPoint - 1 : 0;
    std::string bytes;
    for (const Card& card : DenseDeck(queue.deck_).all_cards()) {
      for (const Digit digit : card) {
        const int32_t value = digit - first;
        if (queue.digit_bytes() == 1) {
          bytes.push_back(static_cast<char>(value));
        } else {
          bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
      }
    }
    return bytes;
  }

  template <class Write>
  bool take_asymmetric(size_t hands, size_t cards, Write write) {
    if (!rows_.takes(hands, cards)) return false;
    ClassBlock& block = block_for(cards);
    write(end_of(block));
    block.stabilisers.insert(block.stabilisers.end(), hands, 1);
    hand_over_if_due(block);
    return true;
  }

  ClassBlock& block_for(size_t n) {
    if (n >= blocks_.size()) blocks_.resize(n + 1);
    ClassBlock& block = blocks_[n];
    if (block.digits) return block;
    block.cards = n;
    block.digits = std::make_unique_for_overwrite<char[]>(kBlockBytes + rows_.room(n));
    block.stabilisers.reserve(kBlockBytes / bytes_of_class(block) + kMostPairs);
    return block;
  }

  size_t bytes_of_class(const ClassBlock& block) const {
    return rows_.row_bytes(block.cards) + sizeof(int64_t);
  }
  char* end_of(const ClassBlock& block) const {
    return block.digits.get() + block.stabilisers.size() * rows_.row_bytes(block.cards);
  }

  void hand_over_if_due(ClassBlock& block) {
    if (block.stabilisers.size() * bytes_of_class(block) >= kBlockBytes ||
        queue_.is_starved_.load(std::memory_order_relaxed))
      queue_.push(std::exchange(block, {}));
  }

  ClassQueue& queue_;
  search::HandRows rows_;
  std::vector<ClassBlock> blocks_;  // by the size of their hands
};

search::SinkMaker ClassQueue::sinks() {
  return [this] { return std::make_unique<Sink>(*this); };
}

void ClassQueue::push(ClassBlock block) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return is_closed_ || blocks_.size() < kMostWaitingBlocks; });
  if (is_closed_) return;
  blocks_.push_back(std::move(block));
  is_starved_ = false;
  changed_.notify_all();
}

std::optional<ClassBlock> ClassQueue::pop(double seconds) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                    [&] { return is_closed_ || !blocks_.empty(); });
  if (blocks_.empty()) {
    is_starved_ = true;
    return std::nullopt;
  }
  ClassBlock block = std::move(blocks_.front());
  blocks_.pop_front();
  changed_.notify_all();
  return block;
}

void ClassQueue::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

bool ClassQueue::is_drained() {
  const std::lock_guard lock(mutex_);
  return is_closed_ && blocks_.empty();
}

}  // namespace isodeck::python
