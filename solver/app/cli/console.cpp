#include "app/cli/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "core/text.hpp"

namespace isodeck {

Console::Console(Control& control, bool quiet)
    : control_(control),
      terminal_(isatty(STDERR_FILENO) != 0),
      results_on_terminal_(isatty(STDOUT_FILENO) != 0) {
  control.on_note = [this](const std::string& text) { say(text); };
  if (quiet) return;
  ticker_ = repeat_every(0.2, [this] {
    show_progress();
    return true;
  });
}

Console::~Console() {
  end_progress();
  control_.on_note = nullptr;
}

void Console::write(std::string_view bytes) {
  if (results_on_terminal_) {
    const std::lock_guard lock(mutex_);
    erase_bar();
    bar_allowed_ = false;
  }
  StandardOutput().write(bytes);
}

void Console::say(const std::string& text) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  std::fputs((text + "\n").c_str(), stderr);
}

void Console::end_progress() {
  ticker_ = {};
  erase_bar();
}

void Console::erase_bar() {
  if (bar_shown_) std::fputs("\r\033[K", stderr);
  bar_shown_ = false;
}

void Console::show_progress() {
  const Progress now = control_.progress();
  const double seconds = control_.elapsed_seconds();
  if (now.fraction < 0 && now.items == 0) return;
  if (first_seconds_ < 0 || now.items < first_.items || now.unit != first_.unit) {
    first_ = now;
    first_seconds_ = seconds;
    return;
  }
  const double span = seconds - first_seconds_;
  std::vector<std::string> parts;
  if (now.fraction >= 0) parts.push_back(fmt::format("{:.1f}%", 100 * now.fraction));
  if (now.items > 0) {
    parts.push_back(describe_quantity(static_cast<double>(now.items)) + " " + now.unit);
    parts.push_back(describe_quantity(static_cast<double>(now.items - first_.items) / span) + "/s");
  }
  if (const double gained = now.fraction - std::max(first_.fraction, 0.0); gained > 0) {
    parts.push_back(describe_seconds(std::max(0.0, 1 - now.fraction) * span / gained) + " left");
  }
  if (terminal_) {
    constexpr int kWidth = 16;
    const auto filled = static_cast<size_t>(kWidth * std::clamp(now.fraction, 0.0, 1.0));
    const std::string line =
        fmt::format("[{:<{}}] {}", std::string(filled, '#'), kWidth, join(parts, ", "));
    const std::lock_guard lock(mutex_);
    if (!bar_allowed_) return;
    winsize window{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    std::fputs(
        ("\r" + line.substr(0, window.ws_col > 0 ? window.ws_col - 1 : 79) + "\033[K").c_str(),
        stderr);
    bar_shown_ = true;
  } else if (seconds >= next_log_line_) {
    next_log_line_ = seconds + std::min(seconds, 600.0);
    say(fmt::format("after {}: {}", describe_seconds(seconds), join(parts, ", ")));
  }
}

}  // namespace isodeck
