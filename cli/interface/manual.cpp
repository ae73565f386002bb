#include "cli/interface/manual.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "core/base/text.h"
#include "core/rules/simd.h"

namespace flipbook::cli {
namespace {

constexpr std::string_view tagline = "check, convert, draw and study Othello game records";
constexpr std::size_t help_width = 100;

constexpr std::string_view about_input =
    "Input is files, directories or standard input, in any format that 'flipbook formats' lists, compressed or not. "
    "The format and the text encoding are recognised from the content.";
constexpr std::string_view about_exit_codes =
    "The exit code is 0 if the job was done and no game has an error, 1 if some game has an error, and 2 if some of "
    "the job could not be done.";
constexpr std::string_view about_environment =
    "FLIPBOOK_SIMD=scalar|avx2|avx512|neon caps the vector path. NO_COLOR turns colour off. TMPDIR is where scratch "
    "files "
    "go.";
constexpr std::string_view program_examples =
    "flipbook check round3.txt\nFind the illegal moves and wrong results.\n"
    "flipbook convert WTH_2020.wtb -o 2020.pgn\nConvert, and hear of anything that is lost.\n"
    "flipbook score -m f5d6c3d3c4\nScore a game from the command line.";

std::string wrapped(std::string_view text, std::size_t indent) {
  std::string lines;
  for (std::size_t column = indent; !text.empty();) {
    const std::string_view word = take_until(text, ' ');
    if (column > indent) {
      const bool fits = column + 1 + word.size() <= help_width;
      lines += fits ? " " : '\n' + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    lines += word;
    column += word.size();
  }
  return lines + '\n';
}

std::string label_of(const Option& option) {
  const std::string names = option.short_name().empty()
                                ? std::string(option.names)
                                : fmt::format("{}, {}", option.short_name(), option.long_name());
  return fmt::format("{}{}{}", names, option.needs_value() ? " " : "", option.value_name);
}

std::string help_of(const Option& option) {
  return option.choices.empty() ? option.help : fmt::format("{} One of {}.", option.help, either_of(option.choices));
}

std::string usage_of(const CommandInfo& command, const Options& options) {
  return std::string(trim(fmt::format("flipbook {} [options] {}", command.name, options.operand_name())));
}

std::string examples_help(std::string_view examples) {
  std::string text = "\nExamples:\n";
  while (!examples.empty()) {
    const std::string_view command = take_until(examples, '\n');
    text += fmt::format("  {}\n      {}", command, wrapped(take_until(examples, '\n'), 6));
  }
  return text;
}

std::string replaced(std::string_view text, std::initializer_list<std::pair<char, std::string_view>> escapes) {
  std::string result;
  for (const char c : text) {
    const auto* escape =
        std::find_if(escapes.begin(), escapes.end(), [c](const auto& known) { return known.first == c; });
    result += escape != escapes.end() ? escape->second : std::string_view(&c, 1);
  }
  return result;
}

std::string roff(std::string_view text) {
  return "\\&" + replaced(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}});
}
std::string markdown(std::string_view text) { return replaced(text, {{'|', "\\|"}, {'*', "\\*"}, {'<', "&lt;"}}); }

/// How a whole reference is marked up.
struct Markup {
  std::string (*heading)(std::string_view text);
  std::string (*paragraph)(std::string_view text);
  std::string (*code)(std::string_view text);
  std::string_view options_head;
  std::string (*option)(const Option& option);
};

/// Groups of options that several commands have are described once, at the end.
std::string reference(const Markup& markup) {
  std::string text;
  std::map<std::string_view, std::string> shared_groups;
  for (const CommandInfo* command : all_commands()) {
    const DescribedCommand described(*command);
    text += markup.heading(command->name) + markup.code(usage_of(*command, described.options));
    for (std::string_view rest = command->description; !rest.empty();) text += markup.paragraph(take_until(rest, '\n'));
    std::map<std::string_view, std::string> groups;
    for (const Option& option : described.options.all()) groups[option.group] += markup.option(option);
    if (const auto own = groups.extract("Options")) text += fmt::format("{}{}\n", markup.options_head, own.mapped());
    std::string names;
    for (const auto& group : groups) names += fmt::format("{}{}", names.empty() ? "" : ", ", group.first);
    if (!names.empty()) text += markup.paragraph(fmt::format("It also takes these groups of options: {}.", names));
    shared_groups.merge(groups);
    std::string examples;
    for (std::string_view rest = command->examples; !rest.empty();) {
      const std::string_view line = take_until(rest, '\n');
      examples += fmt::format("# {}\n{}\n", take_until(rest, '\n'), line);
    }
    text += markup.code(trim(examples));
  }
  for (const auto& [name, options] : shared_groups)
    text += markup.heading(name) + fmt::format("{}{}\n", markup.options_head, options);
  return text + markup.heading("Exit codes") + markup.paragraph(about_exit_codes) + markup.heading("Environment") +
         markup.paragraph(about_environment);
}

}  // namespace

std::string version_text() {
  return fmt::format("flipbook {} (vector path: {})\n", FLIPBOOK_VERSION, to_string(active_simd()));
}

std::string program_help() {
  std::string text = fmt::format("flipbook: {}\n\nUsage: flipbook COMMAND [options] [FILE...]\n\nCommands:\n", tagline);
  for (const CommandInfo* command : all_commands())
    text += fmt::format("  {:<11}{}\n", command->name, command->summary);
  text += "\n" + wrapped(about_input, 0) + "\n" + wrapped(about_exit_codes, 0);
  return text + "\n'flipbook COMMAND --help' lists a command's options; 'flipbook --version' gives the version.\n" +
         examples_help(program_examples);
}

std::string command_help(const CommandInfo& command) {
  constexpr std::size_t label_width = 26;
  const DescribedCommand described(command);
  std::string text = fmt::format("Usage: {}\n", usage_of(command, described.options));
  for (std::string_view rest = command.description; !rest.empty();) text += '\n' + wrapped(take_until(rest, '\n'), 0);
  std::string_view group;
  for (const Option& option : described.options.all()) {
    if (std::exchange(group, option.group) != option.group) text += fmt::format("\n{}:\n", group);
    const std::string label = (option.short_name().empty() ? "      " : "  ") + label_of(option);
    text += fmt::format("{:<{}}{}", label, label_width,
                        label.size() + 1 < label_width ? "" : '\n' + std::string(label_width, ' '));
    text += wrapped(help_of(option), label_width);
  }
  return text + examples_help(command.examples);
}

std::string manual_page() {
  const Markup markup{
      [](std::string_view text) { return fmt::format(".SS {}\n", text); },
      [](std::string_view text) { return fmt::format(".PP\n{}\n", roff(text)); },
      [](std::string_view text) {
        std::string lines;
        while (!text.empty()) lines += roff(take_until(text, '\n')) + '\n';
        return fmt::format(".PP\n.RS 4\n.nf\n{}.fi\n.RE\n", lines);
      },
      "",
      [](const Option& option) {
        return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(label_of(option)), roff(help_of(option)));
      },
  };
  return fmt::format(
      ".TH FLIPBOOK 1 \"\" \"flipbook {}\"\n.SH NAME\nflipbook \\- {}\n.SH SYNOPSIS\n"
      "\\fBflipbook\\fR \\fICOMMAND\\fR [\\fIoptions\\fR] [\\fIFILE\\fR...]\n.SH DESCRIPTION\n{}\n.SH COMMANDS\n{}",
      FLIPBOOK_VERSION, tagline, roff(about_input), reference(markup));
}

std::string markdown_reference() {
  const Markup markup{
      [](std::string_view text) { return fmt::format("## {}\n\n", text); },
      [](std::string_view text) { return wrapped(markdown(text), 0) + '\n'; },
      [](std::string_view text) { return fmt::format("```sh\n{}\n```\n\n", text); },
      "| Option | Meaning |\n|---|---|\n",
      [](const Option& option) {
        return fmt::format("| `{}` | {} |\n", replaced(label_of(option), {{'|', "\\|"}}), markdown(help_of(option)));
      },
  };
  return fmt::format("# Command reference\n\n<!-- Made by: flipbook manual markdown -->\n\n{}\n{}\n",
                     wrapped(about_input, 0), trim(reference(markup)));
}

}  // namespace flipbook::cli
