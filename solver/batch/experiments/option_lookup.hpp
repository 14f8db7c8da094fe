// Finds a declared option by its name.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "command/arguments.hpp"

namespace isodeck {

// Null if there is none.
inline const Option* option_named(const std::vector<Option>& options, std::string_view name) {
  const auto found = std::find_if(options.begin(), options.end(),
                                  [&](const Option& option) { return option.name == name; });
  return found == options.end() ? nullptr : &*found;
}

inline bool has_option(const std::vector<Option>& options, std::string_view name) {
  return option_named(options, name) != nullptr;
}

}  // namespace isodeck
