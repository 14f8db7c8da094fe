#pragma once

#include <optional>
#include <string>

#include "batch/experiments/experiment.hpp"

namespace isodeck {

// Says where the table first fails the expectation, if it does. An expectation that meets no row
// fails.
std::optional<std::string> first_mismatch(const Expectation& expected, const Table& table);

}  // namespace isodeck
