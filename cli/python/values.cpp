#include "cli/python/values.h"

#include <unordered_map>

#include "formats/tables/position_row.h"

namespace flipbook::python {
namespace {

using Kind = Value::Kind;

double number_in(const Value& value) {
  auto number = static_cast<double>(value.integer);
  if (value.kind == Kind::decimal) std::from_chars(value.text.data(), end_of(value.text), number);
  return number;
}

constexpr std::size_t large_array_bytes = 4 << 20;

/// Fresh small pages would take most of the time. The advice covers the first and the last page whole, or the system
/// would split the mapping, and `realloc` could no longer move it without a copy.
void prefer_large_pages(char* bytes, std::size_t size) {
  constexpr std::size_t page = 4096;
  const std::size_t before = reinterpret_cast<std::uintptr_t>(bytes) % page;
  os::prefer_large_pages(bytes - before, (2 * before + size + page - 1) / page * page);
}

/// Gives all of a column's cells one type, as a data frame needs.
class ColumnMaker {
 public:
  explicit ColumnMaker(const ColumnHead& head) : has_text_(!head.is_number) {}

  /// Sees every cell, before `add` does.
  void look_at(const Value& value) {
    has_gap_ |= value.kind == Kind::unknown;
    has_decimal_ |= value.kind == Kind::decimal;
    has_text_ |= value.kind > Kind::decimal;
  }

  void add(const Value& value) {
    if (is_array()) return has_decimal_ ? add_item(number_in(value)) : add_item(value.integer);
    if (value.kind == Kind::unknown || (!has_text_ && !has_decimal_)) return list_.append(to_python(value));
    if (!has_text_) return list_.append(number_in(value));
    value.kind == Kind::integer ? list_.append(to_string(value)) : list_.append(shared_text(value.text));
  }

  py::object finish() {
    return is_array() ? to_array(std::move(items_), py::str(has_decimal_ ? "float64" : "int64")) : list_;
  }

 private:
  bool is_array() const { return !has_text_ && !has_gap_; }

  template <class Item>
  void add_item(Item item) {
    items_.append({reinterpret_cast<const char*>(&item), sizeof item});
  }

  /// Names repeat, and one object for each is quicker and smaller. Transcripts do not, so the memory is bounded.
  py::str shared_text(std::string_view text) {
    constexpr std::size_t most_texts = 1 << 14;
    if (const auto known = texts_.find(text); known != texts_.end()) return known->second;
    return texts_.size() < most_texts ? texts_.emplace(text, to_python(text)).first->second : to_python(text);
  }

  bool has_text_;
  bool has_gap_ = false;
  bool has_decimal_ = false;
  ArrayBytes items_;
  py::list list_;
  std::unordered_map<std::string_view, py::str> texts_;
};

}  // namespace

void ArrayBytes::append(std::string_view bytes) {
  if (bytes.size() > capacity_ - size_) {
    const std::size_t capacity = std::max(size_ + bytes.size(), 2 * size_);
    auto* larger = static_cast<char*>(std::realloc(bytes_.get(), capacity));
    if (larger == nullptr) throw std::bad_alloc();
    (void)bytes_.release();
    bytes_.reset(larger);
    capacity_ = capacity;
    if (capacity >= large_array_bytes) prefer_large_pages(larger, capacity);
  }
  Buffer::put(bytes_.get() + size_, bytes);
  size_ += bytes.size();
}

py::buffer_info ArrayBytes::buffer() {
  static std::uint8_t nothing = 0;
  return {bytes_ ? reinterpret_cast<std::uint8_t*>(bytes_.get()) : &nothing, static_cast<py::ssize_t>(size_)};
}

py::object to_array(ArrayBytes bytes, const py::object& type) {
  return py::module_::import("numpy").attr("frombuffer")(py::cast(std::move(bytes)), type);
}

py::object position_type() { return py::module_::import("flipbook._game").attr("POSITION"); }

py::object to_python(const Value& value) {
  switch (value.kind) {
    case Kind::unknown: return py::none();
    case Kind::integer: return py::int_(value.integer);
    case Kind::decimal: return py::float_(number_in(value));
    default: return to_python(to_string(value));
  }
}

py::dict to_columns(const HeldTable& table) {
  constexpr std::size_t rows_between_looks = 1 << 16;
  std::vector<ColumnMaker> makers(table.heads().begin(), table.heads().end());
  table.for_each_cell(
      [&](std::size_t /*row*/, std::size_t column, const Value& value) { makers[column].look_at(value); });
  table.for_each_cell([&](std::size_t row, std::size_t column, const Value& value) {
    if (column == 0 && row % rows_between_looks == rows_between_looks - 1) let_others_run();
    makers[column].add(value);
  });
  py::dict columns;
  for (std::size_t i = 0; i < makers.size(); ++i) columns[to_python(table.heads()[i].name)] = makers[i].finish();
  return columns;
}

}  // namespace flipbook::python
