#pragma once

// The one definition of the command line. The parser, the help, the manual page and the completions all come from it.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/request.h"
#include "core/base/wording.h"

namespace flipbook::cli {

struct Option {
  /// "-o,--output" or "--strict".
  std::string_view names;
  /// "FILE"; empty for a flag. In brackets, as in "[=RANGE]", the value is optional.
  std::string_view value_name;
  std::string help;
  std::string_view group;
  std::vector<std::string_view> choices;
  /// Gets each value in turn; an empty one for a flag.
  std::function<void(const std::string&)> take;

  std::string_view long_name() const { return names.substr(names.find("--")); }
  std::string_view short_name() const { return names.starts_with("--") ? std::string_view{} : names.substr(0, 2); }
  bool needs_value() const { return !value_name.empty() && value_name[0] != '['; }
};

/// Each adder binds an option to a variable that outlives the parsing.
class Options {
 public:
  /// The heading of the options that are added next.
  void group(std::string_view heading) { group_ = heading; }

  Option& add(std::string_view names, std::string_view value_name, std::string help,
              std::function<void(const std::string&)> take);
  void flag(std::string_view names, std::string help, bool& target);
  void text(std::string_view names, std::string_view value_name, std::string help, std::string& target);
  /// May be given several times.
  void texts(std::string_view names, std::string_view value_name, std::string help, std::vector<std::string>& target);
  void choice(std::string_view names, std::string_view value_name, std::string help,
              std::vector<std::string_view> choices, std::string& target);

  /// The same, but `take` gets the index of the choice.
  void pick(std::string_view names, std::string_view value_name, std::string help,
            std::vector<std::string_view> choices, std::function<void(std::size_t)> take);
  /// `target` is an integer, or an optional one.
  template <class Target>
  void number(std::string_view names, std::string help, std::int64_t least, std::int64_t most, Target& target) {
    add(names, "N", std::move(help),
        [=, &target](const std::string& value) { assign(target, parse_number(value, least, most)); });
  }

  /// The arguments that are not options.
  void operands(std::string_view name, std::vector<std::string>& target) {
    operand_name_ = name;
    operands_ = &target;
  }

  const std::vector<Option>& all() const { return options_; }
  std::string_view operand_name() const { return operand_name_; }
  std::vector<std::string>* operand_target() const { return operands_; }

 private:
  template <class Target>
  static void assign(Target& target, std::int64_t value) {
    if constexpr (std::is_integral_v<Target>) {
      target = static_cast<Target>(value);
    } else {
      target = static_cast<typename Target::value_type>(value);
    }
  }

  std::vector<Option> options_;
  std::string_view group_ = "Options";
  std::string_view operand_name_;
  std::vector<std::string>* operands_ = nullptr;
};

}  // namespace flipbook::cli
