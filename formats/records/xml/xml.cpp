// XOF, as Cassio exports it. Each <game> is cut out and parsed alone, so memory stays flat, a broken game costs only
// itself, and no DTD is ever looked at. xml_writer.cpp writes it.

#include <fmt/format.h>

#include <pugixml.hpp>

#include "core/base/text.h"
#include "core/replay/outcome.h"
#include "formats/encoding/escape.h"
#include "formats/records/syntax/bye.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/move_value.h"
#include "formats/records/syntax/numbered_notes.h"
#include "formats/records/syntax/stray_text.h"
#include "formats/records/xml/xml_syntax.h"

namespace flipbook::xml_records {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The start of a game, or the end of one.
struct Mark {
  std::size_t at = npos;
  bool is_start = false;
  /// It is the start of a comment that does not end.
  bool is_open_comment = false;
};

/// Skips comments and character data. `at` is past the tag for an end.
Mark find_mark(std::string_view text, std::size_t from) {
  for (; (from = text.find('<', from)) != npos; ++from) {
    std::string_view rest = text.substr(from + 1);
    if (rest.starts_with("!--") || rest.starts_with("![CDATA[")) {
      const std::size_t end = text.find(rest[1] == '-' ? "-->" : "]]>", from + 4);
      if (end == npos) return {from, true, true};
      from = end;
    } else if (rest.starts_with("game") && rest.size() > 4 && (rest[4] == '>' || is_space(rest[4]))) {
      return {from, true};
    } else if (rest.starts_with("/game") && (rest = trim_front(rest.substr(5))).starts_with('>')) {
      return {text.size() - rest.size() + 1, false};
    }
  }
  return {};
}

bool starts_with_reference(std::string_view text) {
  const std::string_view name = text.substr(1, text.substr(0, 12).find(';') - 1);
  const bool is_number =
      name.size() > 1 && name[0] == '#' && std::all_of(name.begin() + 1, name.end(), is_alphanumeric);
  return name.size() < 11 &&
         (is_number || name == "amp" || name == "lt" || name == "gt" || name == "quot" || name == "apos");
}

/// Whether what follows a quote is the rest of a tag, so that the quote ends the value.
bool continues_tag(std::string_view text) {
  const bool has_gap = !take_while(text, is_space).empty();
  if (text.starts_with("/>") || text.starts_with('>')) return true;
  const auto name = take_while(text, [](char c) { return is_alphanumeric(c) || c == '-' || c == ':' || c == '_'; });
  return has_gap && !name.empty() && trim_front(text).starts_with('=');
}

/// The element with the quotes within its attribute values escaped, as Cassio should have.
std::string with_quotes_escaped(std::string_view text, const char*& first_quote) {
  std::string mended;
  bool is_in_tag = false;
  bool is_in_value = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (is_in_value && c == '"' && !continues_tag(text.substr(i + 1))) {
      if (first_quote == nullptr) first_quote = &text[i];
      mended += "&quot;";
      continue;
    }
    if (is_in_tag && c == '"') is_in_value = !is_in_value;
    if (!is_in_value && (c == '<' || c == '>')) is_in_tag = c == '<';
    mended += c;
  }
  return mended;
}

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

class GameParser {
 public:
  explicit GameParser(RecordBuilder& builder) : builder_(builder) {}

  void read(std::string_view text) {
    text_ = text;
    notes_.clear();
    has_checked_winner_ = false;
    if (load()) {
      read_game(document_.first_child());
      attach_notes(notes_, builder_);
    }
    settle_bye(builder_.finish(text));
  }

 private:
  pugi::xml_parse_result parse(std::string_view text) {
    char* copy = const_cast<char*>(builder_.keep(text).data());
    return document_.load_buffer_inplace(copy, text.size(), pugi::parse_default, pugi::encoding_utf8);
  }

  bool load() {
    const char* unescaped = nullptr;
    const pugi::xml_parse_result result = parse(text_);
    if (!result && !parse(with_quotes_escaped(text_, unescaped))) {
      const auto offset = std::min(static_cast<std::size_t>(result.offset), text_.size() - 1);
      builder_.fail(Fault::syntax, &text_[offset], std::string("the XML is broken: ") + result.description());
      return false;
    }
    for (std::size_t at = 0; unescaped == nullptr && (at = text_.find('&', at)) != npos; ++at) {
      if (!starts_with_reference(text_.substr(at))) unescaped = &text_[at];
    }
    if (unescaped != nullptr) {
      builder_.warn(Fault::unescaped, unescaped,
                    fmt::format("this {} is not escaped; it is read as plain text", *unescaped));
    }
    return true;
  }

  void keep_as_tag(std::string_view element, std::string_view attribute, std::string_view value) {
    builder_.add_tag(builder_.joined(element, "_", attribute), value);
  }

  /// Hands over the attributes in turn; those that `take` declines become tags.
  template <class Take>
  void read_attributes(pugi::xml_node element, Take take) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view name = attribute.name();
      if (!take(name, std::string_view(attribute.value())) && !name.starts_with("xmlns"))
        keep_as_tag(element.name(), name, attribute.value());
    }
  }

  void read_game(pugi::xml_node game) {
    const auto none = [](std::string_view, std::string_view) { return false; };
    bool has_moves = false;
    read_attributes(game, none);
    for (const pugi::xml_node element : game.children()) {
      const std::string_view name = without_prefix(element.name());
      const std::string_view content = element.text().get();
      if (name == "event") {
        read_attributes(element, [&](std::string_view key, std::string_view value) {
          if (key == "name" || key == "date") builder_.set(key == "name" ? Field::event : Field::date, value);
          return key == "name" || key == "date";
        });
      } else if (name == "player") {
        read_player(element);
      } else if (name == "result") {
        read_outcome(element);
      } else if (name == "moves" && !std::exchange(has_moves, true)) {
        read_move_element(element);
      } else if (name == "details") {
        read_details(element);
      } else if (name == "tag") {
        builder_.add_tag(element.attribute("name").value(), element.attribute("value").value());
      } else if (name == "note" && element.name() != name) {
        read_note(element);
      } else {
        read_attributes(element, none);
        if (!content.empty()) builder_.add_tag(name.empty() ? "text" : name, trim(content));
      }
      if (element.find_child([](pugi::xml_node child) { return child.type() == pugi::node_element; })) {
        const Fault fault = name == "moves" ? Fault::syntax : Fault::ignored_text;
        builder_.add_problem({fault,
                              name == "moves" ? Severity::error : Severity::warning,
                              nullptr,
                              "the elements within " + quoted_briefly(name) + " are not read",
                              {}});
      }
    }
    if (!has_moves) builder_.fail(Fault::syntax, nullptr, "the game has no <moves>");
  }

  void read_player(pugi::xml_node player) {
    const std::string_view colour = player.attribute("color").value();
    if (!is_one_of(colour, {"black", "white"}))
      return builder_.fail(Fault::syntax, nullptr,
                           "a player's color is " + quoted_briefly(colour) + ", not black or white");
    read_attributes(player, [&](std::string_view key, std::string_view value) {
      const bool is_black = is_one_of(colour, {"black"});
      if (key == "name") builder_.set(is_black ? Field::black : Field::white, value);
      if (key == "rating") builder_.set(is_black ? Field::black_rating : Field::white_rating, value);
      return key == "name" || key == "color" || key == "rating";
    });
  }

  void read_outcome(pugi::xml_node element) {
    read_result(element.text().get(), nullptr, builder_);
    read_attributes(element, [&](std::string_view key, std::string_view value) {
      if (key == "winner" && !builder_.result().is_known()) read_result(value, nullptr, builder_);
      const auto ending = key == "type" ? parse_ending(value) : std::nullopt;
      if (ending) builder_.result().ending = *ending;
      return key == "winner" || ending;
    });
    const Result& result = builder_.result();
    const std::string_view winner = element.attribute("winner").value();
    const bool differs = result.form == Result::Form::score && is_one_of(winner, {"black", "white", "draw"}) &&
                         !equal_ignoring_case(winner, to_string(winner_by(result.score().margin())));
    // In a variant, the winner need not be the side with more discs.
    if (!differs || contains(text_, " variant=") || contains(text_, " komi=")) return;
    if (result.ending != Ending::played_out) {
      // The discs do not decide such a game.
      if (result.ending != Ending::tie_break) builder_.add_game_comment(builder_.keep(to_string(result)));
      read_result(winner, nullptr, builder_);
    } else if (!std::exchange(has_checked_winner_, true)) {
      builder_.warn(Fault::ignored_text, nullptr,
                    "the winner is given as " + std::string(winner) + ", but the score is " + to_string(result));
    }
  }

  void read_move_element(pugi::xml_node element) {
    read_attributes(element, [&](std::string_view key, std::string_view value) {
      if (key != "game" || value == "othello-8x8") return key == "game" || key == "type";
      std::string_view size = value;
      if (!is_one_of(take_until(size, '-'), {"othello", "reversi"})) refuse_other_game(value, nullptr, builder_);
      const auto shape = Shape::square(size.empty() ? 8 : parse_integer(take_while(size, is_digit)).value_or(0));
      if (!shape)
        builder_.fail(Fault::syntax, nullptr, "boards go from 4 to 14 squares a side, not " + quoted_briefly(value));
      builder_.set_shape(shape.value_or(Shape{}));
      return true;
    });
    for (const pugi::xml_node part : element.children())
      read_move_value(within_record(trim(part.value()), text_, builder_), builder_);
  }

  void read_details(pugi::xml_node element) {
    read_attributes(element, [&](std::string_view key, std::string_view value) {
      if (key == "start") {
        read_start(value, nullptr, builder_);
      } else if (key == "exact-date") {
        builder_.set(Field::date, value);
      } else if (key == "notation") {
        builder_.set_notation(parse_notation(value));
      } else {
        vocabulary.read(key, value, nullptr, builder_);
      }
      return true;
    });
  }

  void read_note(pugi::xml_node element) {
    const pugi::xml_attribute pass = element.attribute("pass-after");
    NumberedNote& numbered =
        notes_.emplace_back(NumberedNote{(pass ? pass : element.attribute("move")).as_int(-1), !pass.empty(), {}});
    for (const auto& [name, part] : note_parts) numbered.note.*part = element.attribute(name.data()).value();
  }

  RecordBuilder& builder_;
  std::string_view text_;
  pugi::xml_document document_;
  std::vector<NumberedNote> notes_;
  bool has_checked_winner_ = false;
};

class XmlReader : public Reader {
 public:
  explicit XmlReader(const ReadContext& context) : has_database_(contains(context.head.bytes, "<database")) {}

  std::size_t whole_records(std::string_view bytes) const override {
    constexpr std::string_view end_tag = "</game>";
    if (const std::size_t last = bytes.rfind(end_tag); last != npos && !contains(bytes, '!'))
      return last + end_tag.size();
    std::size_t whole = 0;
    for (Mark mark = find_mark(bytes, 0); mark.at != npos && !mark.is_open_comment;
         mark = find_mark(bytes, mark.at + (mark.is_start ? 1 : 0)))
      whole = mark.at;
    return whole;
  }

  std::size_t next_record(std::string_view bytes) const override {
    return std::min({bytes.find("<game>"), bytes.find("<game "), bytes.find("</database")});
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    GameParser parser(builder);
    const auto refuse = [&](std::string_view text, std::string_view why) {
      builder.fail(Fault::truncated, nullptr, why);
      builder.finish(trim(text));
    };
    const std::string_view text = block.bytes;
    std::size_t done = 0;
    for (Mark mark = find_mark(text, 0); mark.at != npos;) {
      if (mark.is_start) report_gap(text.substr(done, mark.at - done), builder);
      const Mark next = find_mark(text, mark.at + (mark.is_start ? 1 : 0));
      const std::string_view game = text.substr(mark.at, next.at - mark.at);
      if (mark.is_open_comment) {
        // What follows is read as it stands, up to another such comment.
        refuse(game, next.is_open_comment ? "this comment is never closed, and nor is the next; the rest is not read"
                                          : "this comment is never closed");
        if (next.is_open_comment) return;
      } else if (!mark.is_start) {
        refuse(text.substr(done, mark.at - done), "this is only a part of a game: it has no <game>");
      } else if (next.at == npos || next.is_start) {
        refuse(game, "the game is cut short: it has no </game>");
      } else {
        parser.read(game);
      }
      if (mark.is_start && next.at == npos) return;
      done = mark.is_start ? next.at : mark.at;
      mark = mark.is_start && !next.is_start ? find_mark(text, done) : next;
    }
    report_gap(text.substr(done), builder);
    if (block.is_last && has_database_ && !contains(text.substr(done), "</database")) {
      refuse(text.substr(done), "the file is cut short: it has no </database>");
    }
  }

 private:
  static void report_gap(std::string_view gap, RecordBuilder& builder) {
    for (std::size_t comment = 0; (comment = gap.find("<!--")) != npos;) {
      report_bare_gap(gap.substr(0, comment), builder);
      gap.remove_prefix(std::min(gap.find("-->", comment), gap.size()));
    }
    report_bare_gap(gap, builder);
  }

  static void report_bare_gap(std::string_view gap, RecordBuilder& builder) {
    constexpr std::size_t shortest_game = 8;
    if (gap.size() < shortest_game) return;
    if (!contains(gap, "moves>")) return report_stray_text(gap, builder);
    builder.fail(Fault::syntax, nullptr, "these moves are in no <game>");
    builder.finish(trim(gap));
  }

  bool has_database_;
};

std::size_t recognise(const Head& head) {
  const std::string_view text = trim_front(head.bytes);
  const bool is_of_games =
      contains(text, "<game-collection") || contains(text, "<moves") || contains(text, "othbase.net/xof");
  return text.starts_with('<') && is_of_games ? 0 : npos;
}

std::string_view declared_encoding(std::string_view bytes) {
  const std::size_t start = bytes.rfind("<?xml ");
  if (start == std::string_view::npos) return {};
  std::string_view declaration = bytes.substr(start, bytes.find('>', start) - start);
  declaration.remove_prefix(std::min(declaration.find("encoding"), declaration.size()));
  const auto is_quote = [](char c) { return c == '"' || c == '\''; };
  take_while(declaration, std::not_fn(is_quote));
  take_while(declaration, is_quote);
  return declaration.empty() ? "utf-8" : take_while(declaration, std::not_fn(is_quote));
}

}  // namespace
}  // namespace flipbook::xml_records

constinit const flipbook::Format flipbook::xml_format{
    .name = "xml",
    .description = "XOF, as Cassio exports it, with elements of our own",
    .extensions = "xml xof",
    .holds = Aspects::all(),
    .recognise = xml_records::recognise,
    .open = open_reader<xml_records::XmlReader>,
    .refuses = needs_colours,
    .write = xml_records::write,
    .prologue = R"(<?xml version="1.0" encoding="UTF-8"?>
<database xmlns="http://www.othbase.net/xof" xmlns:fb="urn:flipbook:xof:1">
 <info version="1.1" author="flipbook" />
 <game-collection>
)",
    .epilogue = " </game-collection>\n</database>\n",
    .declared_encoding = xml_records::declared_encoding,
};
