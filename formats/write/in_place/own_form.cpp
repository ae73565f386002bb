#include "formats/write/in_place/own_form.h"

#include <fmt/format.h>

#include "core/replay/replay.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

bool leaves_text_unread(const Problem& problem) {
  return problem.fault == Fault::ignored_text || problem.fault == Fault::unread_result;
}

/// The formats that one reader reads, such as the two numberings of .npy.
std::vector<const Format*> kin_of(const Format& own) {
  if (&own == &text_format) return {&text_format, &captioned_text_format};
  std::vector<const Format*> kin{&own};
  for (const Format* format : all_formats()) {
    if (format != &own && format->open == own.open && format->can_write()) kin.push_back(format);
  }
  return kin;
}

}  // namespace

std::string_view own_text(const InputSource& source, std::string_view text) {
  if (source.format->is_binary) return text;
  // A table's tabs part its cells, and a sheet's first row may start with spaces.
  if (source.format != &csv_format && source.format->find_layout == nullptr) return trim(text);
  const std::size_t start = std::min(text.find_first_not_of('\n'), text.size());
  return text.substr(start, text.find_last_not_of('\n') + 1 - start);
}

OwnForm::OwnForm(const InputSource& source, const Game& first, std::string_view start)
    : source_(source),
      has_usual_start_(trim(start).starts_with(trim(source.format->prologue))),
      first_writer_(writer_of(first)),
      first_row_(first.record.text) {}

bool OwnForm::is(const Format& format) const {
  const bool is_numbered = first_writer_ != nullptr && source_.format != &text_format;
  return &format == (is_numbered ? first_writer_ : source_.format) && (first_writer_ != nullptr || !is_binary());
}

std::string OwnForm::written(const Format& format, const Game& game, Aspects& lost) const {
  if (!refusal_of(format, game).empty()) return {};
  Buffer out;
  lost = write_game(format, game, out);
  return std::string(own_text(source_, out.view()));
}

const Format* OwnForm::writer_of(const Game& game) const {
  Aspects unused;
  for (const Format* format : kin_of(*source_.format)) {
    if (has_usual_start_ && written(*format, game, unused) == own_text(source_, game.record.text)) return format;
  }
  return nullptr;
}

std::optional<OwnForm::Piece> OwnForm::rewritten(const Game& own, const Record& wanted) const {
  const bool is_all_read = source_.format->keeps_all_it_reads && !own.record.details->malformed &&
                           std::ranges::none_of(own.record.details->problems, leaves_text_unread);
  const Format* format = is_all_read ? source_.format : writer_of(own);
  if (format == nullptr) return std::nullopt;
  Aspects lost;
  const Reading reading(*source_.reader, written(*format, {wanted, replay_one(wanted)}, lost));
  if (!lost.empty() || !reading.is_record() || reading.text() == own_text(source_, own.record.text))
    return std::nullopt;
  return Piece{reading.text(), reading.digest()};
}

OwnForm::Piece OwnForm::changed(const Game& own, const Record& wanted, const Digest& digest) const {
  if (std::optional<Piece> piece = rewritten(own, wanted)) return std::move(*piece);
  Aspects left = digest.differences_from(Digest(own.record));
  if (!is_binary() && !source_.format->keeps_all_it_reads && source_.format->open_sink == nullptr) {
    TextPatch patch(source_, source_.format == &text_format ? captioned_text_format : *source_.format,
                    std::string(own_text(source_, own.record.text)));
    left = patch.apply(left, wanted, digest);
    if (left.empty()) return {patch.now().text(), digest};
  }
  throw Failure(fmt::format("the new {} of game {} cannot be put into its text without changing or losing more",
                            to_string(left), own.record.number));
}

OwnForm::Piece OwnForm::added(const Game& game, const Digest& digest, bool keeps_captions, Aspects& lost) const {
  const Format& own = *source_.format;
  if (const char separator = has_usual_start_ ? '\0' : cell_separator(source_, first_row_)) {
    const std::string_view model = source_.reader->header_line().empty() ? first_row_ : source_.reader->header_line();
    TextPatch patch(source_, own,
                    std::string(static_cast<std::size_t>(std::ranges::count(model, separator)), separator));
    const Aspects left = patch.apply(Aspects::all(), game.record, digest);
    if (left.has(Aspect::moves) || !patch.now().is_record()) throw Failure("a new game does not fit its columns");
    lost = left & aspects_of(game);
    return {patch.now().text(), patch.now().digest()};
  }
  const Format* format = &own == &text_format && keeps_captions    ? &captioned_text_format
                         : first_writer_ != nullptr || is_binary() ? first_writer_
                                                                   : &own;
  if (format == nullptr || !has_usual_start_ || (own.open_sink != nullptr && !is_binary()))
    throw Failure("a new game cannot be written as its other games are");
  if (const std::string_view refusal = refusal_of(*format, game); !refusal.empty())
    throw Failure("a new game cannot be written: " + std::string(refusal));
  const Reading reading(*source_.reader, written(*format, game, lost));
  return {reading.text(), reading.digest()};
}

}  // namespace flipbook
