// The Python package beside the program, as whole processes on one thread.
#include "bench/timed_process.hpp"

namespace isodeck {
namespace {

void add_python(const std::string& name, const std::string& code) {
  const std::string build = "\"$(dirname \"$(command -v isodeck)\")\"";
  add_timed_process(name, "env PYTHONPATH=" + build + "/python " + build + "/venv/bin/python -c " +
                              shell_word("import isodeck\n" + code));
}

[[maybe_unused]] const bool kPythonBenchmarks = [] {
  add_python("python/list/classes",
             "print(sum(map(len, isodeck.classes(n=10, threads=1, quiet=True))))");
  add_timed_process("python/list/plain",
                    "isodeck enumerate -n 10 --list --threads 1 --quiet >/dev/null && isodeck "
                    "count -n 10 --format bfile --quiet | cut -d' ' -f2");
  // The rate is that of calls.
  add_python("python/small_calls",
             "print(sum(len(isodeck.caps.verify([[0, 0], [1, 1]]).rows) for _ in range(20000)))");
  add_python("python/small_enumerations",
             "print(sum(len(isodeck.enumerate(n=4, quiet=True).rows) for _ in range(5000)))");
  return true;
}();

}  // namespace
}  // namespace isodeck
