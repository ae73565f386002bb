#include "cli/interface/options.h"

namespace flipbook::cli {

Option& Options::add(std::string_view names, std::string_view value_name, std::string help,
                     std::function<void(const std::string&)> take) {
  return options_.emplace_back(Option{names, value_name, std::move(help), group_, {}, std::move(take)});
}

void Options::flag(std::string_view names, std::string help, bool& target) {
  add(names, {}, std::move(help), [&target](const std::string&) { target = true; });
}

void Options::text(std::string_view names, std::string_view value_name, std::string help, std::string& target) {
  add(names, value_name, std::move(help), [&target](const std::string& value) { target = value; });
}

void Options::texts(std::string_view names, std::string_view value_name, std::string help,
                    std::vector<std::string>& target) {
  add(names, value_name, std::move(help), [&target](const std::string& value) { target.push_back(value); });
}

void Options::choice(std::string_view names, std::string_view value_name, std::string help,
                     std::vector<std::string_view> choices, std::string& target) {
  pick(names, value_name, std::move(help), choices, [choices, &target](std::size_t index) { target = choices[index]; });
}

void Options::pick(std::string_view names, std::string_view value_name, std::string help,
                   std::vector<std::string_view> choices, std::function<void(std::size_t)> take) {
  const auto take_name = [choices, take = std::move(take)](const std::string& value) {
    take(find_name("value", value, choices));
  };
  add(names, value_name, std::move(help), take_name).choices = std::move(choices);
}

}  // namespace flipbook::cli
