#include "formats/io/archive_library.h"

#include "formats/io/failure.h"
#include "formats/io/system.h"

namespace flipbook {
namespace {

ArchiveLibrary open_libarchive() {
#ifdef FLIPBOOK_ARCHIVE_LIBRARY
  try {
    const os::Library file(FLIPBOOK_ARCHIVE_LIBRARY);
#define FLIPBOOK_ADDRESS(name) reinterpret_cast<decltype(&::name)>(file.symbol(#name)),
    return {FLIPBOOK_ARCHIVE_FUNCTIONS(FLIPBOOK_ADDRESS)};
  } catch (const Failure& failure) {
    throw Failure(std::string("archives and workbooks need libarchive, which cannot be loaded: ") + failure.what());
  }
#else
#define FLIPBOOK_ADDRESS(name) &::name,
  return {FLIPBOOK_ARCHIVE_FUNCTIONS(FLIPBOOK_ADDRESS)};
#endif
#undef FLIPBOOK_ADDRESS
}

}  // namespace

const ArchiveLibrary& libarchive() {
  static const ArchiveLibrary library = open_libarchive();
  return library;
}

}  // namespace flipbook
