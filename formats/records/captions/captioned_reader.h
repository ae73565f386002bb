#pragma once

#include "formats/records/captions/caption_reader.h"
#include "formats/records/format.h"
#include "formats/records/syntax/lines.h"

namespace flipbook::typed {

/// Whether the text has a forfeit or a bye, which is a record without moves.
bool has_unplayed_game(std::string_view text);

/// Reads games that are typed as some lines of moves, the body, with captions on the lines above or below.
class CaptionedReader : public Reader {
 public:
  std::size_t whole_records(std::string_view bytes) const override;
  void parse(const Block& block, Batch& batch) const override;

 protected:
  /// A body, or a bye or forfeit as flipbook writes it, which has its captions within it.
  struct Entry {
    std::string_view text;
    bool is_unplayed = false;
  };
  /// What is left of a block, and its first entry if that has been found already.
  struct Cursor {
    std::string_view text;
    std::optional<Entry> next;
  };

  /// The lines of the first body in `text`, with their last line end; empty if there is none.
  virtual std::string_view next_body(std::string_view text) const = 0;
  /// Whether the bodies that are found from these lines on are the same as if the search had begun above them.
  virtual bool starts_afresh(std::string_view lines) const = 0;
  virtual void read_body(std::string_view body, RecordBuilder& builder, CaptionReader& captions) const = 0;

  /// Reads the game or games of a body, with the captions above and below it.
  virtual void read_games(std::string_view above, std::string_view body, std::string_view below,
                          RecordBuilder& builder) const;

  /// Decides which game a caption between two belongs to. The derived class calls this once it can find bodies.
  void study_captions(const Head& head);
  const CaptionHabits& habits() const { return habits_; }
  /// Whether the head has a caption below its game.
  bool has_captions_below() const { return has_captions_below_; }
  /// Gives every caption to the game after it, so that a game is whole as soon as its body is.
  void forbid_captions_below() { allows_captions_below_ = false; }

  /// Reads the first game and removes it; false if there is none.
  bool read_game(Cursor& cursor, RecordBuilder& builder) const;
  /// Reports the words that are left when the games have run out.
  void read_leftovers(std::string_view text, RecordBuilder& builder) const;
  /// A workbook's tab may be named for its round.
  void read_tab_name(const Block& block, RecordBuilder& builder) const;

 private:
  Entry next_entry(std::string_view text) const;
  /// Where the last record ends that is whole whatever follows; null if there is none. `lines` start between entries.
  const char* end_of_whole_records(std::string_view lines) const;
  /// How much of the text between two bodies belongs to the first.
  std::size_t trailer_length(std::string_view gap, bool is_last) const;

  CaptionHabits habits_;
  std::string round_of_tab_;
  bool names_above_ = false;
  bool names_below_ = false;
  bool results_above_ = false;
  /// A blank line parts a game from the result below it.
  bool results_apart_below_ = false;
  /// Something other than headings stands above the first game's names.
  bool has_words_above_names_ = false;
  bool has_captions_below_ = false;
  bool allows_captions_below_ = true;
};

}  // namespace flipbook::typed
