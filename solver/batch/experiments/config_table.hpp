// A TOML table whose every complaint names the file and the line. Only the reader of experiments
// includes this.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace isodeck {

class ConfigValue {
 public:
  ConfigValue(std::string key, const toml::node& node) : key_(std::move(key)), node_(&node) {}

  const std::string& key() const { return key_; }
  const toml::node& node() const { return *node_; }
  std::string place() const;
  [[noreturn]] void refuse(const std::string& reason) const;
  [[noreturn]] void refuse_type(const std::string& wanted) const;

  std::string text() const;
  bool flag() const;
  int64_t integer(int64_t least, int64_t most) const;
  // A string, number or boolean, as a table would show it.
  std::string cell() const;
  // The items of a list; anything else is a list of one.
  std::vector<ConfigValue> items() const;
  std::vector<std::string> texts() const;

  // These are for tables. The members come in the order of the file.
  std::vector<ConfigValue> members() const;
  std::optional<ConfigValue> find(std::string_view key) const;
  ConfigValue require(std::string_view key) const;
  void allow_only(const std::vector<std::string>& keys) const;
  std::string text(std::string_view key, const std::string& fallback = "") const;
  bool flag(std::string_view key, bool fallback = false) const;
  // Empty if the key is absent.
  std::vector<ConfigValue> items(std::string_view key) const;
  std::vector<ConfigValue> members(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;

 private:
  const toml::table& table() const;

  std::string key_;
  const toml::node* node_;
};

}  // namespace isodeck
