#include "formats/records/typed/captioned_reader.h"

#include "core/text.h"
#include "formats/records/typed/stray_text.h"

namespace flipbook {
namespace {

/// What some lines of captions say between them.
struct CaptionKinds {
  bool black = false;
  bool white = false;
  bool result = false;
  bool outcome = false;

  bool names() const { return black || white; }
};

CaptionKinds kinds_in(std::string_view lines) {
  CaptionKinds kinds;
  while (!lines.empty()) {
    const NarrowText line(take_until(lines, '\n'));
    const Caption caption = parse_caption(line.text());
    kinds.black |= !caption.black.empty();
    kinds.white |= !caption.white.empty();
    kinds.result |= caption.has_result();
    kinds.outcome |= caption.has_outcome();
  }
  return kinds;
}

/// The lines before the first blank one.
std::string_view first_paragraph(std::string_view lines) {
  std::string_view rest = lines;
  for (std::string_view next = rest; !rest.empty() && !trim(take_until(next, '\n'), ",;").empty();) rest = next;
  return lines.substr(0, lines.size() - rest.size());
}

}  // namespace

void CaptionedReader::study_captions(const Head& head) {
  constexpr std::size_t games_to_study = 32;
  std::vector<std::string_view> gaps;
  std::string_view rest = head.bytes;
  for (std::string_view body; gaps.size() < games_to_study && !(body = next_body(rest)).empty();) {
    gaps.push_back(between(rest.data(), body.data()));
    rest = between(end_of(body), end_of(rest));
  }
  if (gaps.empty()) return;
  const bool saw_the_end = gaps.size() < games_to_study && head.is_whole;
  if (gaps.size() < games_to_study) gaps.push_back(rest);

  // A caption belongs to the game that it touches. One that touches both, or neither, goes the way of the file's ends.
  const std::string_view lead = gaps[0];
  const std::string_view below_first = first_paragraph(gaps[1]);
  const bool lead_touches =
      !lead.empty() && !trim(lead.substr(whole_lines(lead.substr(0, lead.size() - 1)).size()), ",;").empty();
  const bool touches_only_first = kinds_in(below_first).names() && below_first.size() < gaps[1].size();
  const bool ends_with_names = saw_the_end && kinds_in(rest).names();
  CaptionKinds above = kinds_in(lead);
  if (!lead_touches && kinds_in(below_first).names() && (ends_with_names || (touches_only_first && !saw_the_end)))
    above = {};
  results_above_ = above.outcome;
  names_above_ = above.names();
  names_below_ = !above.names() && kinds_in(gaps[1]).names() &&
                 (saw_the_end ? ends_with_names || touches_only_first : kinds_in(below_first).names());
  for (std::size_t i = 1; i < gaps.size(); ++i) {
    has_captions_below_ |= trailer_length(gaps[i], saw_the_end && i + 1 == gaps.size()) > 0;
  }
}

std::size_t CaptionedReader::trailer_length(std::string_view gap, bool is_last) const {
  if (gap.empty() || !allows_captions_below_) return 0;
  const std::string_view paragraph = first_paragraph(gap);
  const CaptionKinds directly_below = kinds_in(paragraph);
  const bool clings = (directly_below.outcome || directly_below.names()) && (paragraph.size() < gap.size() || is_last);
  if (clings && !(names_above_ && directly_below.names())) return paragraph.size();

  CaptionKinds taken;
  std::size_t length = 0;
  for (std::string_view rest = gap; !rest.empty();) {
    const CaptionKinds line = kinds_in(take_until(rest, '\n'));
    const bool repeats = (line.black && taken.black) || (line.white && taken.white) || (line.result && taken.result);
    if (repeats || (line.names() && !names_below_) || (line.outcome && results_above_)) break;
    taken = {taken.black || line.black, taken.white || line.white, taken.result || line.result};
    if (line.names() || line.outcome) length = gap.size() - rest.size();
  }
  return length;
}

std::size_t CaptionedReader::whole_records(std::string_view bytes) const {
  std::string_view rest = whole_lines(bytes);
  // The last body may go on, and what looks like a caption after it may be its start.
  std::string_view last_gap;
  std::string_view gap;
  std::size_t bodies = 0;
  for (std::string_view body; !(body = next_body(rest)).empty(); ++bodies) {
    last_gap = std::exchange(gap, between(rest.data(), body.data()));
    rest = between(end_of(body), end_of(rest));
  }
  if (bodies < 3) return 0;
  return static_cast<std::size_t>(last_gap.data() - bytes.data()) + trailer_length(last_gap, false);
}

bool CaptionedReader::read_game(std::string_view& text, RecordBuilder& builder) const {
  const std::string_view body = next_body(text);
  if (body.empty()) return false;
  const std::string_view after = between(end_of(body), end_of(text));
  std::string_view trailer = after.substr(0, 0);
  if (allows_captions_below_) {
    const std::string_view next = next_body(after);
    const std::string_view gap = next.empty() ? after : between(after.data(), next.data());
    trailer = gap.substr(0, trailer_length(gap, next.empty()));
  }
  CaptionReader captions(builder);
  captions.read_lines(between(text.data(), body.data()));
  read_body(body, builder, captions);
  captions.read_lines(trailer);
  captions.finish();
  std::string_view own = between(text.data(), end_of(trailer));
  while (own.starts_with('\n')) own.remove_prefix(1);
  builder.finish(own);
  text = between(end_of(trailer), end_of(text));
  return true;
}

void CaptionedReader::read_leftovers(std::string_view text, RecordBuilder& builder) {
  if (const CaptionKinds kinds = kinds_in(text); !kinds.result && !kinds.names() && !holds_games(text)) return;
  CaptionReader(builder).read_lines(text);
  builder.fail(
      Fault::syntax, nullptr,
      holds_games(text) ? std::string_view(foreign_games_message) : "these names or this result have no moves");
  builder.finish(trim(text));
}

void CaptionedReader::parse(const Block& block, Batch& batch) const {
  RecordBuilder builder(batch);
  std::string_view text = block.bytes;
  while (read_game(text, builder)) {
  }
  read_leftovers(text, builder);
}

}  // namespace flipbook
