#pragma once

// An event's papers, held against each other and against the director's rulings.
//
//     const Review review(papers);
//     for (const Question& question : review.questions())
//       if (question.is_blocking()) papers.rulings.push_back(question.rule("list"));
//
// The steps build on one another: sheets are dropped and repaired, then matched with the list, and then their results
// are compared. So a ruling may bring up a new question, but it never changes another's id.

#include <functional>
#include <set>

#include "core/base/key_map.h"
#include "core/record/owned_record.h"
#include "core/replay/finding.h"
#include "core/tournament/results_match.h"
#include "core/tournament/review/question.h"
#include "core/tournament/standings.h"

namespace flipbook {

/// A sheet, or a line of the list, as it was typed.
struct EventPaper {
  struct PlacedFault {
    Finding finding;
    Place place;
  };

  OwnedRecord record;
  Origin origin;
  std::vector<PlacedFault> faults;
  /// Only for a record that could not be read whole.
  std::string text;
};

/// A name's place in the federation's archive.
struct ArchiveName {
  int number = 0;
  bool is_new = false;
};

struct EventPapers {
  std::vector<EventPaper> sheets;
  /// Empty if there is no list; the sheets' own results then count.
  std::vector<EventPaper> lines;
  std::vector<Ruling> rulings;
  /// Gives two names one number only if the archive would. May be null.
  std::function<ArchiveName(std::string_view name)> archive_name;
};

/// A sheet as it is published.
struct EventGame {
  /// With the board's result, if it was played out.
  OwnedRecord record;
  Result official;
  /// Black's and White's.
  std::array<std::string, 2> archive_names;
};

/// What a ruling holds on to. `copy` tells papers that are alike apart, by their order.
std::string paper_key(const EventPaper& paper, int copy = 1);

class Review {
 public:
  /// The papers must outlive it. Throws a `UsageError` if the list is of another event.
  explicit Review(const EventPapers& papers, StandingRules rules = {});

  /// Worst first, and then by round. The settled ones are among them.
  const std::vector<Question>& questions() const { return questions_; }
  std::size_t count_blocking() const;

  /// The sheet as the rulings leave it; null if they leave it out.
  const Record* sheet(std::size_t index) const { return sheets_[index].is_dropped ? nullptr : &*sheets_[index].record; }
  /// For one of the papers' lines.
  bool has_sheet(const EventPaper& line) const;
  /// In the order of the list.
  std::vector<EventGame> games() const;
  /// The list's results as the rulings leave them.
  std::vector<OwnedRecord> results() const;
  const Standings& standings() const { return standings_; }

 private:
  struct SheetState {
    OwnedRecord record;
    Verdict verdict;
    std::string key;
    bool is_dropped = false;
    /// A ruling says that it is none of the list's games.
    bool is_stranger = false;
    std::optional<LineMatch> line;
    /// The lines that it could be, if it has none.
    LineDoubts doubts;
    /// What the rulings have changed, for the published comment.
    std::string remark;
  };
  struct LineState {
    OwnedRecord record;
    const EventPaper* paper;
    std::string key;
    std::optional<std::size_t> sheet;
  };
  struct ArchivePlayer {
    std::string name;
    /// Each spelling, as `person_of` gives it.
    std::vector<std::string> persons;
    std::size_t first_sheet;
    bool is_listed;
  };

  // review.cpp
  void take_papers();
  void name_listed_players();
  void match();
  void change_sheet(std::size_t sheet, const std::function<void(RecordBuilder&)>& edit, std::string_view remark = {});
  Question about_sheet(Topic topic, std::size_t sheet, std::string message) const;
  Question about_line(Topic topic, std::size_t line, std::string message) const;
  /// Adds the question, and returns the ruling that settles it; null if there is none.
  const Ruling* ask(Question question);
  const Ruling* ruling_on(const Question& question) const;
  void note_lapsed_rulings();

  // sheet_questions.cpp
  void apply_drops_and_pairings();
  void ask_about_illegal_sheets();
  void ask_about_copies();
  bool may_be_pasted(std::size_t sheet, std::size_t other) const;
  void ask_about_copy(std::size_t sheet, std::size_t other, const std::string& message);
  void ask_about_unlisted_sheets();
  void note_sheet_warnings();
  std::vector<Answer> repairs_of(std::size_t sheet, bool must_fit_result) const;
  void repair(std::size_t sheet, const Ruling& ruling);

  // name_questions.cpp
  void ask_about_names();
  void ask_about_spellings();
  void ask_about_missing_names();
  void name_unlisted_players();
  void rename(std::string_view name, const std::string& right, std::span<const std::size_t> sheets);
  void ask_about_archive_numbers();
  std::map<int, std::vector<ArchivePlayer>> players_by_number();
  /// The list's name and id; the sheet's name for someone who is not in the list.
  std::string person_of(std::size_t sheet, Colour colour) const;
  std::string_view player_name(std::size_t sheet, Colour colour) const;

  // result_questions.cpp
  /// What counts of a sheet: its board, unless it was not played out.
  static Pairing pairing_of(const Record& record, const Verdict& verdict);
  void ask_about_result(std::size_t sheet);
  void ask_about_own_result(std::size_t sheet);
  void take_boards_result(std::size_t sheet);
  void follow_changed_results();
  void swap_players(std::size_t sheet);
  void note_list_faults();
  void rank();
  /// The line's result with the sheet's Black first.
  Result listed_result(const SheetState& sheet) const;
  Player listed_player(const SheetState& sheet, Colour colour) const;

  const EventPapers& papers_;
  StandingRules rules_;
  std::vector<SheetState> sheets_;
  std::vector<LineState> lines_;
  /// Only if there are rulings.
  std::map<std::string, std::size_t, std::less<>> sheets_by_key_;
  std::map<std::string_view, const Ruling*> rulings_by_id_;
  Event list_;
  /// By player, as they are published.
  std::vector<std::string> listed_names_;
  /// By the name on the sheets, as far as their lines show it.
  KeyMap<Player> listed_players_;
  /// By `person_of`.
  std::map<std::string, std::string> archive_names_;
  /// The list's own totals are then out of date.
  bool has_changed_results_ = false;
  std::set<const Ruling*> used_rulings_;
  std::vector<Question> questions_;
  Standings standings_;
};

}  // namespace flipbook
