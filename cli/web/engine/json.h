#pragma once

#include <string_view>

#include "formats/encoding/escape.h"
#include "formats/system/buffer.h"

namespace flipbook::web {

/// An object or an array that is being written.
template <char opening, char closing>
class JsonGroup {
 public:
  /// Where the next member or item goes, as JSON.
  Buffer& next() { return body_.empty() ? body_ : body_ << ','; }
  void write(Buffer& out) const { out << opening << body_.view() << closing; }

 private:
  Buffer body_;
};

class JsonObject : public JsonGroup<'{', '}'> {
 public:
  /// Inlined with its callers, so that a name is stored as the constant that it is.
  [[gnu::always_inline]] Buffer& member(std::string_view name) { return next() << '"' << name << "\":"; }

  [[gnu::always_inline]] JsonObject& text(std::string_view name, std::string_view value) {
    write_json_string(member(name), value);
    return *this;
  }
  [[gnu::always_inline]] JsonObject& number(std::string_view name, std::uint64_t value) {
    member(name) << value;
    return *this;
  }
  JsonObject& flag(std::string_view name, bool value) {
    member(name) << (value ? "true" : "false");
    return *this;
  }
  template <char opening, char closing>
  JsonObject& group(std::string_view name, const JsonGroup<opening, closing>& value) {
    value.write(member(name));
    return *this;
  }
};

class JsonArray : public JsonGroup<'[', ']'> {
 public:
  void add(const JsonObject& item) { item.write(next()); }
  void add(std::string_view item) { write_json_string(next(), item); }
};

}  // namespace flipbook::web
