#include "cli/terminal/console.h"

#include <new>

#include "formats/encoding/escape.h"
#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook::cli {

Colouring colouring_for(std::string_view setting) {
  if (setting != "auto") return setting == "always" ? Colouring::always : Colouring::never;
  return os::environment("NO_COLOR").empty() && os::environment("TERM") != "dumb" ? Colouring::on_terminal
                                                                                  : Colouring::never;
}

void write_error_stream(std::string_view text) {
  try {
    os::File::standard(os::Stream::error).write(text, {});
  } catch (const Failure&) {
    return;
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

}  // namespace flipbook::cli
