#include "cli/terminal/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <new>

#include "cli/commands/command.h"
#include "formats/io/escape.h"
#include "formats/io/output.h"

namespace flipbook::cli {
namespace {

void end_by_signal(int signal) {
  Output::discard_all_pending();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) != 0; }

std::optional<int> terminal_width(Stream stream) {
  winsize size{};
  if (::ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

bool wants_colour(std::string_view setting, bool is_to_terminal) {
  if (setting != "auto") return setting == "always";
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return is_to_terminal && (refusal == nullptr || *refusal == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void write_error_stream(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
    if (written <= 0) return;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void print_note(std::string_view text) { write_error_stream("flipbook: note: " + printable(text) + '\n'); }
void print_error(std::string_view text) { write_error_stream("flipbook: error: " + printable(text) + '\n'); }

void print_error(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::bad_alloc&) {
    write_error_stream("flipbook: error: out of memory\n");
  } catch (const std::exception& known) {
    print_error(known.what());
  }
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural_ending) {
  return std::to_string(count) + ' ' + std::string(noun) + std::string(count == 1 ? "" : plural_ending);
}

void end_cleanly_on_signals() {
  struct sigaction ending {};
  ending.sa_handler = end_by_signal;
  sigfillset(&ending.sa_mask);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction before {};
    ::sigaction(signal, nullptr, &before);
    // A job under nohup, or in the background, stays deaf to what it was started deaf to.
    if (before.sa_handler != SIG_IGN || signal == SIGPIPE) ::sigaction(signal, &ending, nullptr);
  }
  // A file size limit is then an ordinary failed write.
  std::signal(SIGXFSZ, SIG_IGN);
}

void give_up(const std::exception_ptr& error) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  Output::discard_all_pending();
  print_error(error);
  std::_Exit(static_cast<int>(Exit::failed));
}

}  // namespace flipbook::cli
