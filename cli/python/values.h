#pragma once

// Tables and arrays as Python's values. NumPy is reached through buffers alone, so any version of it will do.

#include "cli/python/call.h"
#include "formats/tables/held_table.h"

namespace flipbook::python {

/// The bytes of an array. They grow where they lie, since an array may take most of the memory.
class ArrayBytes {
 public:
  void append(std::string_view bytes);
  py::buffer_info buffer();

 private:
  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };

  std::unique_ptr<char, Free> bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// `type` is NumPy's name for that of an item, or a list of fields.
py::object to_array(ArrayBytes bytes, const py::object& type);
py::object position_type();

/// None if it is unknown.
py::object to_python(const Value& value);
/// A column of numbers without a gap is an array, and any other is a list.
py::dict to_columns(const HeldTable& table);

}  // namespace flipbook::python
