// The one table of the rules' names and words. Every front lists and sets single rules through it.
#pragma once

#include <functional>
#include <gridwalk/rules.hpp>
#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace gridwalk::detail {

/// Gives one rule a value.
using Change = std::function<void(Rules&)>;

struct RuleFlag {
  std::string_view name;
  std::string_view value;  ///< The value's name in the help. If it is empty, the flag takes none,
  std::string_view word;   ///< and stands for this one.
  std::string_view help;
};

struct Rule {
  std::string_view name;  ///< Python's keyword.
  /// The kind of value, for fronts that have types: word, boolean, whole, number, numbers, size,
  /// step, steps, place, window, pace or heights. Heights have no words and no flag: each front
  /// reads its own.
  std::string_view form;
  Change (*parse)(std::string_view words);  ///< Throws Error on malformed words.
  std::vector<RuleFlag> flags;
};

std::span<const Rule> rule_table();

/// The single rules that a user has set on top of a preset.
class Settings {
 public:
  /// Each of these throws Error on a name that is not in the table.
  void set(std::string_view name, std::string_view words);
  void set(std::string_view name, Change change);
  [[nodiscard]] bool has(std::string_view name) const;

  [[nodiscard]] Rules over(Rules rules) const;

 private:
  std::map<const Rule*, Change> changes_;
};

}  // namespace gridwalk::detail
