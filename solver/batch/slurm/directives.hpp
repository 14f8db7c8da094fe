// Reads the #SBATCH lines of a script, which the user may have edited.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isodeck {

// The words of those lines, split and unquoted as sbatch does it.
std::vector<std::string> sbatch_options(std::string_view script);

// The value of the last --clusters or -M; empty if there is none.
std::string named_cluster(const std::vector<std::string>& options);

}  // namespace isodeck
