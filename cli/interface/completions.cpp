#include <fmt/format.h>

#include <algorithm>

#include "cli/interface/manual.h"
#include "core/base/text.h"

namespace flipbook::cli {
namespace {

bool takes_path(const Option& option) { return contains(option.value_name, "FILE") || option.value_name == "DIR"; }

/// The first clause of a help text, without the characters that some shell would have to escape.
std::string hint_of(std::string_view help) {
  std::string hint(help.substr(0, std::min(help.find(". "), help.find_first_of(":;("))));
  std::erase_if(hint, [](char c) { return contains("'\"[]\\$`", c); });
  return std::string(trim(hint, "."));
}

std::string spaced(const std::vector<std::string_view>& words) {
  std::string text;
  for (const std::string_view word : words) text += fmt::format("{}{}", text.empty() ? "" : " ", word);
  return text;
}

/// The words that an operand such as "man|bash" allows; none if it is a path.
std::string operand_words(const Options& options) {
  std::string words(options.operand_name());
  if (!contains(words, "|")) return {};
  std::replace(words.begin(), words.end(), '|', ' ');
  return words;
}

}  // namespace

std::string bash_completion() {
  std::vector<std::string_view> commands;
  std::string names;
  std::string values;
  for (const CommandInfo* command : all_commands()) {
    commands.push_back(command->name);
    const DescribedCommand described(*command);
    std::vector<std::string_view> options{"--help"};
    for (const Option& option : described.options.all()) {
      options.push_back(option.long_name());
      if (option.choices.empty()) continue;
      const std::string alias =
          option.short_name().empty() ? "" : fmt::format("{}:{} | ", command->name, option.short_name());
      values +=
          fmt::format("    {}{}:{}) words='{}' ;;\n", alias, command->name, option.long_name(), spaced(option.choices));
    }
    if (const std::string words = operand_words(described.options); !words.empty())
      values += fmt::format("    {0}:{0}) words='{1}' ;;\n", command->name, words);
    names += fmt::format("      {}) words='{}' ;;\n", command->name, spaced(options));
  }
  return fmt::format(R"bash(# shellcheck shell=bash
_flipbook() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  # Bash makes three words of --option=value.
  if [[ $current == = ]]; then current=; fi
  if [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  case ${{COMP_WORDS[1]}}:$previous in
{}  esac
  if ((COMP_CWORD == 1)); then
    words='{} --help --version'
  elif [[ $current == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o bashdefault -o default -F _flipbook flipbook
)bash",
                     values, spaced(commands), names);
}

std::string zsh_completion() {
  std::string commands;
  std::string cases;
  for (const CommandInfo* command : all_commands()) {
    commands += fmt::format("    '{}:{}'\n", command->name, hint_of(command->summary));
    cases += fmt::format("  {})\n    _arguments \\\n", command->name);
    const DescribedCommand described(*command);
    for (const Option& option : described.options.all()) {
      const std::string action = !option.choices.empty() ? '(' + spaced(option.choices) + ')'
                                 : takes_path(option)    ? "_files"
                                                         : " ";
      const auto add = [&](std::string_view name, char joint) {
        cases += option.needs_value()
                     ? fmt::format("      '*{}{}[{}]:value:{}' \\\n", name, joint, hint_of(option.help), action)
                     : fmt::format("      '*{}[{}]' \\\n", name, hint_of(option.help));
      };
      add(option.long_name(), '=');
      if (!option.short_name().empty()) add(option.short_name(), '+');
    }
    const std::string words = operand_words(described.options);
    cases += fmt::format("      '--help[Show the help]' '{}' ;;\n",
                         words.empty() ? "*:file:_files" : fmt::format(":kind:({})", words));
  }
  return fmt::format(
      "#compdef flipbook\nif ((CURRENT == 2)); then\n  local -a commands=(\n{}  )\n  _describe command commands\n  "
      "return\nfi\n"
      "shift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
      commands, cases);
}

std::string fish_completion() {
  std::string text =
      "complete -c flipbook -l help -d 'Show the help'\n"
      "complete -c flipbook -n __fish_use_subcommand -l version -d 'Show the version'\n";
  for (const CommandInfo* command : all_commands()) {
    text += fmt::format("complete -c flipbook -f -n __fish_use_subcommand -a {} -d '{}'\n", command->name,
                        hint_of(command->summary));
    const DescribedCommand described(*command);
    const std::string rule = fmt::format("complete -c flipbook -n '__fish_seen_subcommand_from {}'", command->name);
    if (const std::string words = operand_words(described.options); !words.empty())
      text += fmt::format("{} -f -a '{}'\n", rule, words);
    for (const Option& option : described.options.all()) {
      text += fmt::format("{} -l {}", rule, option.long_name().substr(2));
      if (!option.short_name().empty()) text += fmt::format(" -s {}", option.short_name().substr(1));
      if (option.needs_value()) text += takes_path(option) ? " -r" : " -x";
      if (!option.choices.empty()) text += fmt::format(" -a '{}'", spaced(option.choices));
      text += fmt::format(" -d '{}'\n", hint_of(option.help));
    }
  }
  return text;
}

std::string powershell_completion() {
  std::vector<std::string_view> commands;
  std::string entries;
  for (const CommandInfo* command : all_commands()) {
    commands.push_back(command->name);
    const DescribedCommand described(*command);
    std::vector<std::string_view> options{"--help"};
    const auto add = [&](std::string_view previous, const std::string& words) {
      if (!previous.empty() && !words.empty())
        entries += fmt::format("  $table['{} {}'] = '{}'\n", command->name, previous, words);
    };
    for (const Option& option : described.options.all()) {
      options.push_back(option.long_name());
      add(option.long_name(), spaced(option.choices));
      add(option.short_name(), spaced(option.choices));
    }
    add(command->name, operand_words(described.options));
    add("-", spaced(options));
  }
  return fmt::format(R"ps(Register-ArgumentCompleter -Native -CommandName flipbook, flipbook.exe -ScriptBlock {{
  param($current, $line, $cursor)
  # What may follow a command and a word. Where nothing is offered, PowerShell offers files.
  $table = New-Object System.Collections.Hashtable
{}  $before = @($line.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ "$_" }})
  $words = if ($before.Count -lt 2) {{ '{} --help --version' }}
    elseif ($current.StartsWith('-')) {{ $table["$($before[1]) -"] }}
    else {{ $table["$($before[1]) $($before[-1])"] }}
  "$words".Split(' ') | Where-Object {{ $_ -and $_.StartsWith($current) }} |
    ForEach-Object {{ [System.Management.Automation.CompletionResult]::new($_) }}
}}
)ps",
                     entries, spaced(commands));
}

}  // namespace flipbook::cli
