#include "formats/compare/merged_game.h"

#include "core/base/per_thread.h"
#include "core/record/listed.h"
#include "core/record/owned_record.h"
#include "formats/compare/differences.h"

namespace flipbook {
namespace {

bool is_kept_from_earlier(Field field, std::string_view earlier, std::string_view later) {
  return !earlier.empty() && (later.empty() || says_more(field, earlier, later));
}

/// Gives the builder's moves the earlier copy's notes, where they have none of that kind. The two may differ in their
/// passes, and be turned.
void fill_notes(const Record& earlier, const Record& later, RecordBuilder& builder) {
  const bool can_keep_lines =
      earlier.moves[0] == later.moves[0] &&
      (later.details->notation == Notation::none || later.details->notation == earlier.details->notation);
  std::size_t own = 0;
  for (std::size_t ply = 0; ply < earlier.moves.size(); ++ply) {
    while (own < later.moves.size() && later.moves[own].is_pass() && !earlier.moves[ply].is_pass()) ++own;
    if (own == later.moves.size() || later.moves[own].is_pass() != earlier.moves[ply].is_pass()) continue;
    const Note& from = earlier.details->notes[ply];
    Note& note = builder.note(own++);
    for (const auto part : {&Note::evaluation, &Note::seconds, &Note::comment, &Note::variations, &Note::markup}) {
      if ((note.*part).empty() && (can_keep_lines || (part != &Note::variations && part != &Note::markup)))
        note.*part = from.*part;
    }
  }
  if (can_keep_lines && earlier.details->notation != Notation::none) builder.set_notation(earlier.details->notation);
}

/// A results file gives a player whose id it does not know a new one.
bool is_invented(const Tag& tag) {
  return std::ranges::count(listed_tags::id.names, tag.name) > 0 && tag.value.starts_with('+');
}

/// The details of both copies. Those of `moves_from` come first, since its notes belong to its moves.
const Details* merged_details(const Record& earlier, const Record& later, const Record& moves_from, bool has_same_moves,
                              Arena& arena) {
  FLIPBOOK_PER_THREAD(scratch, Batch);
  scratch.clear();
  RecordBuilder builder(scratch);
  builder.start_from_whole(moves_from);
  for (const Record* copy : {&earlier, &later}) {
    for (const Field field : std::span(all_fields).subspan(common_field_count)) builder.set(field, (*copy)[field]);
    const auto is_taken = [&](const Tag& tag) {
      return copy == &earlier || !is_invented(tag) || earlier.tag(tag.name).empty();
    };
    for (const Tag& tag : copy->details->tags) {
      if (is_taken(tag)) builder.remove_tag(tag.name);
    }
    for (const Tag& tag : copy->details->tags) {
      if (is_taken(tag)) builder.add_tag(tag.name, tag.value);
    }
  }
  if (has_same_moves && &moves_from == &later && !earlier.details->notes.empty()) fill_notes(earlier, later, builder);
  return kept_copy({.details = builder.finish({}).details}, arena).details;
}

bool keeps_earlier_moves(const ArchiveStore& store, const StoredGame& earlier, const StoredGame& later) {
  if (later.identity == 0) return true;
  // A binary format may have turned them.
  if (earlier.identity == later.identity)
    return later.details->notes.empty() &&
           (!earlier.details->notes.empty() || store.source_of(later).format->is_binary);
  if (later.is_complete || earlier.identity == 0) return false;
  return earlier.is_complete || (!earlier.has_error && later.upright_moves().size() < earlier.upright_moves().size());
}

/// For two copies of one transcript, or a transcript and a bare result.
const StoredGame& better_result(const ArchiveStore& store, const StoredGame& earlier, const StoredGame& later) {
  if (!earlier.result.is_known() || has_altered_result(store, earlier, later)) return later;
  const bool is_vaguer =
      later.result.form == Result::Form::winner && earlier.stated_outcome(store.texts()).winner == later.result.winner;
  return !later.result.is_known() || is_vaguer || has_altered_result(store, later, earlier) ? earlier : later;
}

}  // namespace

StoredGame merged(ArchiveStore& store, const StoredGame& earlier, const StoredGame& later) {
  const TextPool& texts = store.texts();
  const bool has_same_moves = earlier.identity == later.identity;
  const StoredGame& moves_from = keeps_earlier_moves(store, earlier, later) ? earlier : later;
  const StoredGame& other = &moves_from == &later ? earlier : later;
  StoredGame game = moves_from;
  // Later comparisons ask the source's format what it cannot hold.
  const StoredGame& fuller = store.source_of(later).format->is_binary ? earlier : later;
  game.source = fuller.source;
  game.number = fuller.number;
  for (std::size_t i = 0; i < common_field_count; ++i) {
    const bool is_kept = earlier.fields[i] != later.fields[i] &&
                         is_kept_from_earlier(all_fields[i], texts[earlier.fields[i]], texts[later.fields[i]]);
    game.fields[i] = (is_kept ? earlier : later).fields[i];
  }
  // The result and the theoretical score of other moves say nothing of a finished game.
  const bool is_same_play = has_same_moves || earlier.identity == 0 || later.identity == 0;
  const StoredGame& result_from =
      is_same_play || !moves_from.is_complete ? better_result(store, earlier, later) : moves_from;
  const StoredGame& overruled = &result_from == &later ? earlier : later;
  game.result = result_from.result;
  game.may_reverse_result = result_from.may_reverse_result;
  if (game.result.ending == Ending::played_out &&
      (!overruled.result.is_known() || earlier.stated_outcome(texts).winner == later.stated_outcome(texts).winner))
    game.result.ending = overruled.result.ending;
  if (is_same_play) game.theoretical = (later.theoretical.is_known() ? later : earlier).theoretical;
  if (other.details != &no_details || &moves_from == &earlier) {
    const Record first = earlier.record(texts);
    const Record second = later.record(texts);
    game.details =
        merged_details(first, second, &moves_from == &earlier ? first : second, has_same_moves, store.arena());
  }
  return game;
}

}  // namespace flipbook
