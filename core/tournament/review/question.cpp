#include "core/tournament/review/question.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/request.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace flipbook {

std::string_view to_string(Topic topic) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"unreadable", "illegal-sheet", "entered-twice", "name-by-scores", "other-winner", "shared-number",
       "unclear-finals", "lapsed-ruling", "unlisted-game", "other-colours", "other-discs", "unfinished", "list-fault",
       "missing-sheet", "remark"});
  static_assert(names.size() == static_cast<std::size_t>(Topic::remark) + 1);
  return names.at(static_cast<std::size_t>(topic));
}

Ruling Question::rule(std::string_view word) const {
  const auto answer =
      std::ranges::find_if(answers, [&](const Answer& one) { return equal_ignoring_case(one.word, word); });
  if (answer == answers.end()) {
    std::vector<std::string_view> words;
    words.reserve(answers.size());
    for (const Answer& one : answers) words.push_back(one.word);
    throw UsageError(words.empty() ? fmt::format("{} is only a note, and takes no answer", id)
                                   : fmt::format("{} is no answer to {}, which takes {}", quoted_briefly(word), id,
                                                 either_of(words)));
  }
  // A sheet that is left out stays out, whatever the list comes to say.
  const bool rests_on_list = answer->kind != Answer::Kind::drop;
  std::string about = round.empty() ? black : "round " + round + ", " + black;
  if (!white.empty()) about.append(" v ").append(white);
  if (!black.empty() || !white.empty()) about += ": ";
  about += answer->meaning;
  return {id,
          answer->word,
          sheet_key,
          rests_on_list ? line_key : std::string(Ruling::nothing),
          answer->choice.empty() ? std::string(Ruling::nothing) : answer->choice,
          std::move(about)};
}

std::string TextDigest::key() const {
  constexpr std::string_view symbols = "abcdefghjkmnpqrstuvwxyz23456789";
  constexpr std::size_t letters = 23;
  constexpr std::size_t length = 6;
  std::uint64_t hash = hash_ ^ hash_ >> 32;
  // A letter comes first, so that no spreadsheet takes it for a number.
  std::string key(1, symbols[static_cast<std::size_t>(hash % letters)]);
  for (hash /= letters; key.size() < length; hash /= symbols.size())
    key += symbols[static_cast<std::size_t>(hash % symbols.size())];
  return key;
}

}  // namespace flipbook
