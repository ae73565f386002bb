#include "core/record/date.h"

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/base/text.h"

namespace flipbook {
namespace {

Date from_unix_seconds(std::int64_t seconds) {
  using namespace std::chrono;
  const year_month_day date{floor<days>(sys_seconds(std::chrono::seconds(seconds)))};
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day())), true};
}

/// The first run of exactly four digits, as in "Spring 1999".
int year_among_words(std::string_view text) {
  while (!text.empty()) {
    take_while(text, [](char c) { return !is_digit(c); });
    if (const auto digits = take_while(text, is_digit); digits.size() == 4) return parse_integer(digits).value_or(0);
  }
  return 0;
}

/// "18 October 2025", "Oct 18, 2025", "le 1er déc. 2026" and "2026年12月5日"; or else just the year. Of a range of
/// days, the first is taken.
Date date_in_words(std::string_view text) {
  const auto is_wordy = [](char c) { return is_letter(c) || !is_ascii(c); };
  Date date{year_among_words(text), 0, 0, false};
  for (std::string_view rest = text;
       take_while(rest, [&](char c) { return !is_digit(c) && !is_wordy(c); }), !rest.empty();) {
    const std::string_view digits = take_while(rest, is_digit);
    const std::string_view word = take_while(rest, is_wordy);
    const int number = parse_integer(digits).value_or(0);
    const bool is_time =
        rest.starts_with(':') || (!digits.empty() && digits.data() != text.data() && digits.data()[-1] == ':');
    if (date.month == 0 && (word.starts_with("月") || word.starts_with("월"))) {
      date.month = number;
    } else if (digits.empty() && month_number(word) != 0 && (date.month == 0 || date.day == 0)) {
      date.month = month_number(word);
    } else if (!digits.empty() && digits.size() <= 2 && date.day == 0 && !is_time) {
      date.day = number;
    } else if (number != date.year && !is_one_of(word, {"de", "le", "of", "the", "del"})) {
      date.says_more = true;
    }
  }
  if (date.year != 0 && date.month != 0 && date.month <= 12 && date.day <= 31) return date;
  return {date.year, 0, 0, text.find_first_not_of("0?.-/") != std::string_view::npos};
}

Date possible_parts(Date date) {
  const bool month_fits = date.month <= 12;
  const bool day_fits = date.day <= 31 && (date.day == 0 || date.month != 0);
  if (!month_fits) date.month = 0;
  if (!month_fits || !day_fits) date = {date.year, date.month, 0, true};
  return date;
}

}  // namespace

int month_number(std::string_view word) {
  // English, French, German, Dutch, Italian, Spanish and Portuguese.
  static constexpr std::array<std::string_view, 12> months{
      "january janvier januar januari gennaio enero janeiro",
      "february février fevrier februar februari febbraio febrero fevereiro",
      "march mars märz maerz maart mrt marzo março",
      "april avril aprile abril",
      "may mai mei maggio mayo maio",
      "june juin juni giugno junio junho",
      "july juillet juli luglio julio julho",
      "august août aout augustus agosto",
      "september septembre settembre septiembre setembro",
      "october octobre oktober ottobre octubre outubro",
      "november novembre noviembre novembro",
      "december décembre decembre dezember dicembre diciembre dezembro"};
  constexpr std::size_t shortest_abbreviation = 3;
  if (word.size() < shortest_abbreviation) return 0;
  // By their first letters, since nearly every word that is asked about is no month.
  static const auto names_by_letter = [] {
    std::array<std::vector<std::pair<std::string_view, int>>, 'z' - 'a' + 1> table;
    for (int month = 1; std::string_view names : months) {
      while (!names.empty()) {
        const std::string_view name = take_until(names, ' ');
        table.at(static_cast<std::size_t>(name[0] - 'a')).emplace_back(name, month);
      }
      ++month;
    }
    return table;
  }();
  if (!is_letter(word[0])) return 0;
  for (const auto& [name, month] : names_by_letter.at(static_cast<std::size_t>(to_lower(word[0]) - 'a'))) {
    if (starts_ignoring_case(name, word)) return month;
  }
  return 0;
}

Date parse_date(std::string_view text) {
  if (is_bare_year(text)) return {parse_integer(text).value_or(0)};
  const auto is_figure = [](char c) { return is_digit(c) || c == '?'; };
  std::string_view rest = text;
  std::array<std::string_view, 3> parts{take_while(rest, is_figure)};
  for (std::size_t i = 1; i < 3 && rest.size() > 1 && contains(".-/", rest[0]) && is_figure(rest[1]); ++i) {
    rest.remove_prefix(1);
    parts.at(i) = take_while(rest, is_figure);
  }
  const auto number = [&](std::size_t i) { return parse_integer(parts.at(i)).value_or(0); };
  const bool more = !rest.empty();
  if (rest.starts_with("年") || rest.starts_with("년")) return date_in_words(text);
  if (parts[0].size() == 4 && number(0) != 0) return possible_parts({number(0), number(1), number(2), more});
  if (const auto whole = parse_integer<std::int64_t>(text); whole && is_digit(text[0])) {
    if (text.size() == 9 || text.size() == 10) return from_unix_seconds(*whole);
    // A spreadsheet counts days, and has 25569 for the first of 1970.
    if (text.size() == 5 && *whole >= 25569 && *whole < 73051) return from_unix_seconds((*whole - 25569) * 86400);
    if (text.size() == 8 && number(0) >= 10'000'000) {
      return possible_parts({number(0) / 10000, number(0) / 100 % 100, number(0) % 100, false});
    }
  }
  if (parts[2].size() == 4 && number(2) != 0) {
    if (number(0) > 12 || number(0) == number(1)) return possible_parts({number(2), number(1), number(0), more});
    if (number(1) > 12) return possible_parts({number(2), number(0), number(1), more});
  }
  return date_in_words(text);
}

std::string to_string(Date date) {
  if (date.year == 0) return {};
  std::string text = std::to_string(date.year);
  if (text.size() < 4) text.insert(0, 4 - text.size(), '0');
  for (const int part : {date.month, date.day}) {
    if (part == 0) break;
    text += {'-', static_cast<char>('0' + part / 10), static_cast<char>('0' + part % 10)};
  }
  return text;
}

}  // namespace flipbook
