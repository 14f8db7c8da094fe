// Process-wide set-up.
#pragma once

#include "core/control.hpp"

namespace isodeck {

// With OMP_PROC_BIND or OMP_PLACES set, libgomp pins the main thread to one core as it loads, and
// every thread started later inherits that. This gives back the mask that the process began with.
void restore_affinity();

// Each thread reserves address space for its stack and for a heap of its own. Under a limit on that
// space, as from `ulimit -v` or `-d`, this shares the heaps and returns how many threads fit.
int fit_threads_in_address_space(int threads);

// SIGINT, SIGTERM, SIGHUP and SIGUSR1 interrupt `control`, which must live to the end. A later
// Ctrl-C ends the process at once.
void stop_on_signals(Control& control);

}  // namespace isodeck
