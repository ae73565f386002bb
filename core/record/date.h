#pragma once

#include <string>
#include <string_view>

#include "core/base/text.h"

namespace flipbook {

/// What a record's date says. A part that is unknown is 0.
struct Date {
  int year = 0;
  int month = 0;
  int day = 0;
  /// The text says more than the three parts: a time of day, a range, or words.
  bool says_more = false;
};

/// Reads 1977, 2024.??.??, 2000-4-16 11:13 EST, 2004.09.18_05:54:38.MDT, 25/12/2026, 25 Dec 2026,
/// Unix seconds and a spreadsheet's day number.
/// Where day and month could be either way round, only the year is taken.
Date parse_date(std::string_view text);

/// 1 for "January", "jan" or "janvier"; 0 if the word is no month.
int month_number(std::string_view word);

/// "1977", "1977-10" or "1977-10-29"; empty without a year.
std::string to_string(Date date);

/// Four digits that are a known year: all that WTHOR has, and already as `to_string` spells it.
constexpr bool is_bare_year(std::string_view text) {
  return text.size() == 4 && text[0] != '0' && std::all_of(text.begin(), text.end(), is_digit);
}

}  // namespace flipbook
