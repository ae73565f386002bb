#pragma once

#include "formats/compare/archive_store.h"

namespace flipbook {

/// One thing in which two copies of a game differ. An empty value is one that the copy lacks.
struct Difference {
  std::string field;
  std::string old_value;
  std::string new_value;
};

/// A row of `diff`: a game that only one side has, or one difference of a pair.
struct Change {
  const ArchiveStore& store;
  const StoredGame* old_game;
  const StoredGame* new_game;
  Difference difference;
  /// The two may be one game, but were both kept.
  bool is_doubt = false;

  std::string_view kind() const {
    return is_doubt ? "doubt" : old_game == nullptr ? "added" : new_game == nullptr ? "removed" : "changed";
  }
};

Columns<Change> change_columns();

/// The quick test that spares nearly every pair the full one.
inline bool are_plainly_equal(const StoredGame& a, const StoredGame& b) {
  return a.identity == b.identity && a.fields == b.fields && a.result == b.result && a.theoretical == b.theoretical &&
         a.details == &no_details && b.details == &no_details;
}

/// What one copy's format cannot hold, or holds only in part, is no difference. Nor are the orientation and the passes.
std::vector<Difference> differences_between(const ArchiveStore& store, const StoredGame& old_game,
                                            const StoredGame& new_game);

/// Whether the copy's result is only what its format makes of the original's, as 0-64 is of "White won".
bool has_altered_result(const ArchiveStore& store, const StoredGame& copy, const StoredGame& original);

/// Whether `fuller` says all that `lesser` does: a whole name for a cut one, a day for its year.
bool says_more(Field field, std::string_view fuller, std::string_view lesser);

}  // namespace flipbook
