// Any bytes are a workbook, or are refused with a message. tests/formats/packing/workbooks has files to start from.

#include <cstdint>

#include "formats/packing/workbook.h"
#include "formats/system/failure.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    flipbook::read_workbook({reinterpret_cast<const char*>(bytes), size});
  } catch (const flipbook::Failure&) {
    return 0;
  }
  return 0;
}
