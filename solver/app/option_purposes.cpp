#include "app/option_purposes.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace isodeck {
namespace {

struct Purpose {
  const char* heading;
  std::string_view names;
};

// An option that is not named here is its command's own.
constexpr const char* kOwnOptions = "Options";
constexpr std::array kPurposes{
    Purpose{"The deck and its group", "deck group generators on"},
    Purpose{"Which hands", "n avoid meet maximal where containing within symmetry"},
    Purpose{"What to report", "by joint list report"},
    Purpose{"When to stop", "target"},
    Purpose{kOwnOptions, ""},
    Purpose{"What to ask SLURM for",
            "partition account time-limit memory cpus at-once sbatch setup"},
    Purpose{"The method and its proof", "engine method rule proof confirm certificate"},
    Purpose{"Long runs", "estimate shard checkpoint checkpoint-every stages"},
    Purpose{"Reading hands",
            "as one-based zero-based header no-header columns span paragraphs lines take"}};

std::string heading_of(const Option& option) {
  const auto* const purpose = std::ranges::find_if(kPurposes, [&](const Purpose& each) {
    return std::ranges::count(split_words(each.names), option.name) > 0;
  });
  return purpose == kPurposes.end() ? kOwnOptions : purpose->heading;
}

}  // namespace

std::vector<OptionGroup> by_purpose(const std::vector<Option>& options) {
  constexpr size_t kLongestPlainList = 9;
  if (options.size() <= kLongestPlainList) return {{kOwnOptions, options}};
  std::vector<OptionGroup> groups;
  for (const Purpose& purpose : kPurposes) {
    OptionGroup group{purpose.heading};
    std::ranges::copy_if(options, std::back_inserter(group.options),
                         [&](const Option& option) { return heading_of(option) == group.heading; });
    if (!group.options.empty()) groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace isodeck
