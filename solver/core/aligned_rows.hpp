// A table of equal rows, aligned for vector loads.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>

namespace isodeck {

// Starts as zeros, and takes up memory only where it is touched: most levels of a tree never are.
template <class Item>
class AlignedRows {
 public:
  AlignedRows(size_t rows, size_t width) : width_(width) {
    constexpr size_t kAlignment = 64;
    size_t bytes = rows * width * sizeof(Item) + 2 * kAlignment;
    memory_.reset(std::calloc(bytes, 1));
    if (!memory_) throw std::bad_alloc();
    void* start = memory_.get();
    items_ = static_cast<Item*>(std::align(kAlignment, 1, start, bytes));
  }

  Item* operator[](size_t row) { return items_ + row * width_; }
  const Item* operator[](size_t row) const { return items_ + row * width_; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  size_t width_;
  std::unique_ptr<void, Free> memory_;
  Item* items_;
};

}  // namespace isodeck
