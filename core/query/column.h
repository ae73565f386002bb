#pragma once

// Typed columns: a name and the function that gives its value, in one place.

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// What one cell holds. Its text is valid until the same thread makes another value.
struct Value {
  enum class Kind : std::uint8_t {
    unknown,
    integer,
    /// A number, already spelled out.
    decimal,
    truth,
    text,
    /// Text of our own, such as a board, that nothing needs to escape.
    plain_text,
    /// Texts with `list_separator` between them.
    list,
  };
  static constexpr char list_separator = '\0';

  Kind kind = Kind::unknown;
  std::int64_t integer = 0;
  std::string_view text;
};

/// A number to so many decimal places.
struct Decimal {
  double value;
  int places;
};

/// A file's text that is meant as a number, such as a rating. If it is none, it stays text.
struct WrittenNumber {
  std::string_view text;
};

struct PlainText {
  std::string_view text;
};

template <std::integral Integer>
Value value_of(Integer number) {
  return {std::same_as<Integer, bool> ? Value::Kind::truth : Value::Kind::integer, static_cast<std::int64_t>(number)};
}
/// Empty text is unknown.
inline Value value_of(std::string_view text) {
  return {text.empty() ? Value::Kind::unknown : Value::Kind::text, 0, text};
}
inline Value value_of(PlainText plain) { return {Value::Kind::plain_text, 0, plain.text}; }
Value value_of(std::string text);
Value value_of(Decimal number);
Value value_of(WrittenNumber number);
Value value_of(const std::vector<std::string>& texts);
template <class Known>
Value value_of(const std::optional<Known>& value) {
  return value ? value_of(*value) : Value{};
}

/// As a table of text shows it; empty if it is unknown.
std::string to_string(const Value& value);

template <class Type>
constexpr bool is_number_type = (std::integral<Type> && !std::same_as<Type, bool>) || std::same_as<Type, Decimal> ||
                                std::same_as<Type, WrittenNumber>;
template <class Type>
constexpr bool is_number_type<std::optional<Type>> = is_number_type<Type>;

enum class Shown : std::uint8_t { usually, on_request };

struct ColumnHead {
  std::string_view name;
  bool is_number = false;
  Shown shown = Shown::usually;
};

template <class Row>
struct Column {
  /// `Get` is a lambda without captures. What it returns sets the column's type.
  template <class Get>
  constexpr Column(std::string_view name, Get /*get*/, Shown shown = Shown::usually)
      : head{name, is_number_type<std::invoke_result_t<Get, const Row&>>, shown},
        value([](const Row& row) { return value_of(Get{}(row)); }) {}

  ColumnHead head;
  Value (*value)(const Row&);
};

template <class Row>
using Columns = std::span<const Column<Row>>;

template <class Row>
std::vector<ColumnHead> heads_of(Columns<Row> columns) {
  std::vector<ColumnHead> heads;
  heads.reserve(columns.size());
  for (const Column<Row>& column : columns) heads.push_back(column.head);
  return heads;
}

/// `value` if the condition holds, and otherwise unknown.
template <class Known>
std::optional<Known> known_if(bool condition, Known value) {
  return condition ? std::optional(value) : std::nullopt;
}

}  // namespace flipbook
