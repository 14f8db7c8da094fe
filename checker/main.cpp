// isodeck-check replays a certificate. It needs only the standard library:
//   c++ -std=c++20 -O2 -march=native -pthread checker/main.cpp -o isodeck-check
#include <chrono>
#include <fstream>
#include <iostream>

#include "check.hpp"

namespace {

constexpr const char* kUsage =
    "usage: isodeck-check [--threads N] [--quiet] FILE\n"
    "Checks a certificate from isodeck's --certificate; - is standard input. It prints the claim\n"
    "and exits with 0 if that is proved, 1 if a step fails, and 2 if it cannot read the file.\n";

// Every few seconds, from whichever thread comes first.
void show_progress(int64_t line) {
  using Clock = std::chrono::steady_clock;
  static const Clock::time_point start = Clock::now();
  static std::atomic<int64_t> shown = 0;
  const int64_t seconds = (Clock::now() - start) / std::chrono::seconds(5) * 5;
  if (seconds > shown && shown.exchange(seconds) < seconds)
    std::cerr << "at line " + std::to_string(line) + " after " + std::to_string(seconds) + " s\n";
}

}  // namespace

int main(int count, char** words) {
  std::ios::sync_with_stdio(false);
  checker::Settings settings;
  settings.threads = std::max<int>(1, std::thread::hardware_concurrency());
  settings.on_progress = show_progress;
  std::vector<std::string> paths;
  for (int i = 1; i < count; ++i) {
    const std::string word = words[i];
    if (word == "--help") return std::cout << kUsage, 0;
    if (word == "--quiet") {
      settings.on_progress = [](int64_t) {};
    } else if (word == "--threads" && i + 1 < count) {
      settings.threads = std::atoi(words[++i]);
    } else if (word.starts_with("--")) {
      return std::cerr << kUsage, 2;
    } else {
      paths.push_back(word);
    }
  }
  if (paths.size() != 1 || settings.threads < 1 || settings.threads > 4096)
    return std::cerr << kUsage, 2;
  std::ifstream file(paths[0], std::ios::binary);
  if (paths[0] != "-" && !file) return std::cerr << "cannot open " << paths[0] << '\n', 2;
  try {
    const std::string claim = checker::Check(paths[0] == "-" ? std::cin : file, settings).run();
    std::cout << claim << "\nproved\n";
    return 0;
  } catch (const checker::Refusal& refusal) {
    std::cerr << paths[0] << ", line " << refusal.line << ": " << refusal.reason << '\n';
    std::cout << (refusal.exit_code == 1 ? "a step fails\n" : "the file cannot be read\n");
    return refusal.exit_code;
  } catch (const std::exception& error) {
    std::cerr << paths[0] << " is too large for this machine: " << error.what() << '\n';
    return 2;
  }
}
