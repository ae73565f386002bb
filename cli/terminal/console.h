#pragma once

// Standard error, colour, and how the program ends when it cannot go on.

#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace flipbook::cli {

enum class Stream : int { input = 0, output = 1, error = 2 };

bool is_terminal(Stream stream);
/// The terminal's columns, if it says.
std::optional<int> terminal_width(Stream stream);

/// By `--color` (auto, always or never) and `NO_COLOR`.
bool wants_colour(std::string_view setting, bool is_to_terminal);

/// Wraps text in a terminal's styles, or leaves it plain.
struct Palette {
  bool is_on = false;

  std::string styled(std::string_view style, std::string_view text) const {
    return is_on ? "\x1b[" + std::string(style) + 'm' + std::string(text) + "\x1b[0m" : std::string(text);
  }
  std::string bold(std::string_view text) const { return styled("1", text); }
  std::string red(std::string_view text) const { return styled("1;31", text); }
  std::string green(std::string_view text) const { return styled("1;32", text); }
  std::string yellow(std::string_view text) const { return styled("1;33", text); }
};

/// To standard error, as it is. A failure to write there has nowhere to be told.
void write_error_stream(std::string_view text);
/// "flipbook: note: …" and "flipbook: error: …", with control characters spelled out.
void print_note(std::string_view text);
void print_error(std::string_view text);
void print_error(const std::exception_ptr& error);

/// "1 game", "2 games".
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural_ending = "s");

/// From now on, an interrupt or a closed pipe removes the unfinished output files and ends the program quietly.
void end_cleanly_on_signals();

/// Ends the program from any thread, without waiting for the others: one may be waiting for input.
[[noreturn]] void give_up(const std::exception_ptr& error);

}  // namespace flipbook::cli
