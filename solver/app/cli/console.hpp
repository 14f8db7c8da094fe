// Results on standard output; progress, notes and the summary on standard error.
#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "core/control.hpp"
#include "io/files/output.hpp"

namespace isodeck {

// Shows a bar on a terminal, and an occasional line in a log.
class Console final : public Output {
 public:
  Console(Control& control, bool quiet);
  ~Console() override;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  // Results on the terminal end the bar, which would run into them.
  void write(std::string_view bytes) override;
  void say(const std::string& text);
  // Takes the bar away for good, before results are printed.
  void end_progress();

 private:
  void show_progress();
  void erase_bar();

  Control& control_;
  bool terminal_;
  std::mutex mutex_;
  bool results_on_terminal_;
  bool bar_allowed_ = true;
  bool bar_shown_ = false;
  double next_log_line_ = 10;
  // The first progress seen, so that a resumed run's pace counts only its own work.
  Progress first_;
  double first_seconds_ = -1;
  std::jthread ticker_;
};

}  // namespace isodeck
