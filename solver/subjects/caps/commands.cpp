#include "subjects/caps/commands.hpp"

#include "subjects/registry.hpp"

namespace isodeck {

std::vector<Command> caps_commands() {
  return {caps_max_command(), caps_search_command(), caps_verify_command()};
}

}  // namespace isodeck
