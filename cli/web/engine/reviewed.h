#pragma once

// Papers with their review, and its questions as the page takes them.

#include "cli/web/engine/json.h"
#include "core/tournament/review/review.h"

namespace flipbook::web {

struct Reviewed {
  explicit Reviewed(EventPapers taken) : papers(std::move(taken)), review(papers) {}
  Reviewed(const Reviewed&) = delete;

  /// As the rulings leave it, or as it was typed if they leave it out.
  const Record& shown_sheet(std::size_t sheet) const;

  EventPapers papers;
  Review review;
};

/// A game that is no part of an event.
EventPaper lone_paper(const Record& record, std::string_view source);

/// Each answer comes with the ruling that it makes, so that the page only has to keep that. A question about
/// a sheet is answered beside its game, so it has its answers, and their previews, only there.
JsonObject to_json(const Reviewed& reviewed, const Question& question, bool is_game_open);

}  // namespace flipbook::web
