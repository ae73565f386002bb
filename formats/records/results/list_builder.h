#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/key_map.h"
#include "core/record/batch.h"
#include "formats/records/format.h"

namespace flipbook {

/// A player as a results list introduces one. The texts must outlive the batch.
struct ListedPlayer {
  std::string_view name;
  std::string_view country;
  std::string_view rating;
  /// As `listed_tags::total`.
  std::string_view total;
  bool is_new = false;
  /// From 1; 0 if the list has no order of players.
  std::size_t rank = 0;
};

struct ListedResult {
  /// Without leading zeros; empty for an unknown player.
  std::array<std::string_view, 2> ids;
  /// With the first player as Black.
  std::optional<Winner> winner;
  std::optional<std::array<Margin, 2>> discs;
  /// The first player's, if the list gives it.
  std::optional<Colour> colour;
  std::string_view remark;
  std::string_view table;
};

/// Makes the records of a results list, whatever its syntax.
class ListBuilder {
 public:
  /// `text` is the whole list.
  ListBuilder(Batch& batch, std::string_view text);

  std::string_view keep(std::string_view text) { return builder_.keep(text); }
  void set_event(std::string_view name) { event_ = name; }
  void set_site(std::string_view site) { site_ = site; }
  /// A day, or the first and the last, each with the day first.
  void set_date(std::string_view text);
  void start_round(int number);
  /// A stage after the rounds, such as "Final".
  void start_stage(std::string_view name) { round_ = name; }
  void set_program(std::string_view name) { program_ = name; }
  /// A line such as "%%Sender: Ash", for which a record has no field.
  void add_header(std::string_view line);
  /// Anything but a number is no constant.
  void set_brightwell(std::string_view text);
  void add_player(std::string_view id, const ListedPlayer& player);
  /// For the moves of the next result.
  RecordBuilder& record() { return builder_; }
  bool has_results() const { return has_results_; }

  void add_result(ListedResult result, std::string_view text);
  void add_bye(std::string_view id, std::string_view text);
  void add_unreadable(std::string_view text, std::string_view expected);
  void add_failure(std::string_view text, std::string_view message);
  /// Gives the last result what the list says of itself as a whole. Only a list that orders its players needs it.
  void finish();

 private:
  struct Member {
    ListedPlayer player;
    std::string_view id_tag;
    std::string_view rank_tag;
    bool has_played = false;
  };

  std::string idle_players() const;
  void finish_record(std::string_view text);
  void set_headings();
  void set_player(Colour colour, std::string_view id);
  void set_result(const ListedResult& result, std::string_view text);

  RecordBuilder builder_;
  std::string_view event_;
  std::string_view site_;
  std::string_view date_;
  std::string_view last_day_;
  std::string_view round_;
  std::string_view program_;
  std::string_view brightwell_;
  std::string_view headers_;
  int result_count_ = 0;
  std::optional<std::size_t> last_result_;
  int round_number_ = 0;
  int part_ = 1;
  bool has_results_ = false;
  bool round_has_results_ = false;
  /// By their ids.
  KeyMap<Member> players_;
};

/// A list is read whole, so one with too many results for the memory becomes a single faulty record.
class ListReader : public Reader {
 public:
  bool is_results_list() const final { return true; }
  void parse(const Block& block, Batch& batch) const final;

 private:
  virtual void read(std::string_view text, ListBuilder& list) const = 0;
};

/// The round that a heading such as "Round: 3" or "Résultats de la ronde 3" names.
std::optional<int> round_in_heading(std::string_view heading);
/// Whether it is one such as "Semi-finals" or "Match 3/4".
bool is_stage_heading(std::string_view heading);

}  // namespace flipbook
