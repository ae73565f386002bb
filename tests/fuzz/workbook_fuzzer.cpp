// Any bytes are a workbook, or are refused with a message. tests/formats/workbooks has files to start from.

#include <cstdint>

#include "formats/io/failure.h"
#include "formats/io/workbook.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    flipbook::read_workbook({reinterpret_cast<const char*>(bytes), size});
  } catch (const flipbook::Failure&) {
    return 0;
  }
  return 0;
}
