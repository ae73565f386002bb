#pragma once

// libarchive, loaded when a file first needs it: with the libraries that it brings, it is slow to start.

#include <archive.h>
#include <archive_entry.h>

#include "formats/system/function_table.h"

namespace flipbook {

// clang-format off
#define FLIPBOOK_ARCHIVE_FUNCTIONS(X)                                                                                  \
  X(archive_entry_filetype) X(archive_entry_pathname) X(archive_entry_pathname_utf8) X(archive_error_string)           \
  X(archive_read_data) X(archive_read_free) X(archive_read_new) X(archive_read_next_header) X(archive_read_open)       \
  X(archive_read_open_memory) X(archive_read_set_format_option) X(archive_read_support_format_tar)                     \
  X(archive_read_support_format_zip) X(archive_read_support_format_zip_streamable)
// clang-format on

struct ArchiveLibrary {
  FLIPBOOK_ARCHIVE_FUNCTIONS(FLIPBOOK_FUNCTION_MEMBER)
};

/// Throws `Failure` if it is not installed.
const ArchiveLibrary& libarchive();

}  // namespace flipbook
