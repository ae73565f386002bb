#include "formats/packing/archive_library.h"

#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

ArchiveLibrary open_libarchive() {
#ifdef FLIPBOOK_ARCHIVE_LIBRARY
  try {
    const os::Library file(FLIPBOOK_ARCHIVE_LIBRARY);
    return {FLIPBOOK_ARCHIVE_FUNCTIONS(FLIPBOOK_LOADED_FUNCTION)};
  } catch (const Failure& failure) {
    throw Failure(std::string("archives and workbooks need libarchive, which cannot be loaded: ") + failure.what());
  }
#else
  return {FLIPBOOK_ARCHIVE_FUNCTIONS(FLIPBOOK_LINKED_FUNCTION)};
#endif
}

}  // namespace

const ArchiveLibrary& libarchive() {
  static const ArchiveLibrary library = open_libarchive();
  return library;
}

}  // namespace flipbook
