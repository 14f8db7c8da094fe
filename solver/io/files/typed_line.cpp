#include "io/files/typed_line.hpp"

#include <poll.h>
#include <unistd.h>

#include "core/text.hpp"

namespace isodeck {

std::optional<std::string> read_typed_line(const Control& control) {
  constexpr size_t kLongestLine = 1 << 16;
  constexpr int kWaitMilliseconds = 100;
  std::string line;
  while (!control.stopped()) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, kWaitMilliseconds) <= 0) continue;
    char byte = 0;
    const bool ended = read(STDIN_FILENO, &byte, 1) != 1;
    if (ended && line.empty()) break;
    if (ended || byte == '\n') return std::string(trim(line));
    if (line.size() < kLongestLine) line += byte;
  }
  return std::nullopt;
}

}  // namespace isodeck
