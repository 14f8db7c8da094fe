// Plots of tables, drawn by gnuplot.
#pragma once

#include <optional>
#include <string>

#include "batch/experiments/experiment.hpp"

namespace isodeck {

// A script that holds its data, and writes SVG to standard output.
std::string gnuplot_script(const Plot& plot, const Table& table);

// Nothing if gnuplot is not installed.
std::optional<std::string> run_gnuplot(const std::string& script);

}  // namespace isodeck
