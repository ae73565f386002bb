#include "formats/packing/archive_library.h"

#include "library_files.h"

namespace flipbook {

const ArchiveLibrary& libarchive() {
#ifdef FLIPBOOK_ARCHIVE_LIBRARY
  static const os::Library file = library_for("a zip, a tar or a workbook", FLIPBOOK_ARCHIVE_LIBRARY);
  static const ArchiveLibrary library{FLIPBOOK_ARCHIVE_FUNCTIONS(FLIPBOOK_LOADED_FUNCTION)};
#else
  static const ArchiveLibrary library{FLIPBOOK_ARCHIVE_FUNCTIONS(FLIPBOOK_LINKED_FUNCTION)};
#endif
  return library;
}

}  // namespace flipbook
