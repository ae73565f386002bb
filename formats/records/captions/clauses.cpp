#include "formats/records/captions/clauses.h"

#include "core/base/limits.h"
#include "core/base/per_thread.h"
#include "formats/records/captions/clause_readers.h"
#include "formats/records/captions/joins.h"
#include "formats/records/captions/tokens.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/text_memo.h"

namespace flipbook::typed {
namespace {

using enum Sort;

bool nothing(const Clause& /*clause*/) { return true; }

struct Row {
  /// A statement is about the players, may have small words anywhere, and does not count after unread words.
  enum class Kind : std::uint8_t { statement, players };

  Row(Kind of, std::string_view text, std::string_view sentence, bool (*action)(const Clause&))
      : kind(of), pattern(text), example(sentence), read(action) {}

  Kind kind;
  Pattern pattern;
  std::string_view example;
  /// False if the parts make no sense together.
  bool (*read)(const Clause&);
};

/// The first that takes a whole clause reads it.
const std::vector<Row>& rows() {
  using enum Row::Kind;
  static const std::vector<Row> table{
      {statement, "colour score colour break>", "White 25-39 Black", score_between_colours},
      {statement, "colour|circle|initial count discs? colour|circle|initial count discs? break>", "B39 W25",
       two_counts},
      {statement, "who beats|wins|loses who detail* break>", "Birch beat Ash 39-25", a_statement},
      {statement, "who beats|wins|loses detail* against|versus|by who detail* break>", "Ash lost 25-39 to Birch",
       a_statement},
      {statement, "who who against detail* wins|loses detail* break>", "BirchがAshに勝ち", a_statement},
      {statement, "score? who mark? detail* verb detail* break>", "Birch wins by 14", a_statement},
      {statement, "wins|winner by|stop? who detail* break>", "Victoire de Birch", a_statement},
      {statement, "loses|loser stop? who detail* break>", "Loser: Ash", a_statement},
      {statement, "who resigned|timed_out|forfeit pair? break>", "White resigns", a_loss},
      {statement, "resigned|timed_out|forfeit by? who break>", "Abandon de Birch", a_loss},
      {statement, "who by count|lead discs? break>", "Birch by 14", a_win},

      {players, "colour name score colour name break>", "White Birch 25-39 Black Ash", a_pairing},
      {players, "colour name count versus|between? colour name count break>", "Black Ash 35 White Birch 29", a_pairing},
      {players, "colour name versus|between? colour name pair? break>", "Black Ash v White Birch", a_pairing},
      {players, "name comma name score name comma name break>", "Ash, Ann 35-29 Birch, Bo", a_pairing},
      {players, "name comma name versus name comma name between? pair? break>", "Ash, Ann v Birch, Bo", a_pairing},
      {players, "name initial versus|dash name initial break>", "Ash L - Birch W", a_pairing},
      {players, "result|colon|trait* name trait|between* score trait|between* name trait* how|draw? break>",
       "Ash 35-29 Birch", a_pairing},
      {players,
       "result|colon|trait* name trait|comma|colon* count trait|between|versus* name trait|comma|colon* count trait* "
       "how? break>",
       "Ash 35 Birch 29", a_pairing},
      {players, "trait* name trait* count stop|versus|dash? count trait* name trait* break>", "Ash 35 29 Birch",
       a_pairing},
      {players, "trait* name trait* versus|between trait* name trait* count stop? count break>", "Ash;Birch;35;29",
       a_pairing},
      {players,
       "result|colon|trait* name trait|lead* versus|dash trait* name trait|lead* between? pair? how|draw? break>",
       "Ash v Birch 35-29", a_pairing},
      {players, "trait* name trait* stop|slash|comma trait* name trait|between* score how? break>", "Ash / Birch 35-29",
       a_pairing},
      {players, "mark name trait* pair|lead trait* name trait* break>", "● Ash 3-1 ○ Birch", a_pairing},
      {players, "name trait* pair|lead trait* name trait* how? break>", "Ash +6 Birch", a_pairing},
      {players, "mark name aside* mark name aside* pair? break>", "(B) Ash (W) Birch", a_pairing},
      {players, "name mark aside* name mark aside* pair? break>", "Ash (B) Birch (W)", a_pairing},
      {players, "name between? score edge>", "Ash-Birch 35-29", a_joined_pairing},
      {players, "<edge name score edge>", "Ash 35-29", a_half_pairing},
      {players, "<edge score name edge>", "35-29 Birch", a_half_pairing},
      {players, "mark|colour between? name trait|between* discs|result? count discs? mark? break>",
       "Noirs : Ash (35 pions)", a_player},
      {players, "mark name comma name aside* edge|stop>", "Black: Ash, Ann", a_player},
      {players, "mark between? name trait|lead* break>", "Black: Ash", a_player},
      {players, "colour dash name aside* break>", "Black - Ash", a_player},
      {players, "name aside* mark aside|stop* count? break>", "Birch (W) 29", a_player},
      {players, "name pair? versus|between|particle* open? bye close? pair? break>", "Hazel bye", a_bye},
      {players, "<edge bye colon name break>", "Bye: Hazel", a_bye},

      {statement, "pair|mark? bye break>", "Result: bye", a_bye},
      {statement, "detail* draw detail* break>", "draw agreed", a_statement},
      {statement, "discs? score discs? by? how? break>", "39 to 25", a_statement},
      {statement, "wins|loses? by? how score? break>", "lost on time", a_statement},
      {statement, "<edge colon lead count edge>", ": +06 10", logistello_result},
      {statement, "lead discs? break>", "+14", a_statement},
      {statement, "result stop? unknown break>", "Result: ?", nothing},
      {statement, "result stop|dash? pair|count how? break>", "Score: 3-1", a_statement},
      {statement, "discs stop? count break>", "Discs: 35", a_statement},
      {statement, "count stop? count break>", "35 29", two_counts},
      {statement, "who discs? stop? count|lead discs? break>", "Black discs: 35", a_statement},
      {statement, "discs by? who count break>", "Pions noirs : 35", a_statement},
      {statement, "who won_mark|lost_mark break>", "Birch 🏆", a_statement},
      {statement, "result stop? who break>", "Result: Birch", a_win},
      {statement, "<edge colour|result discs? edge>", "Black discs:", nothing},
      {players, "name colon score break>", "Tally: 35-29", a_labelled_score},
  };
  return table;
}

constexpr std::size_t most_caption_bytes = 2 * limits::name_bytes;

/// Without `players`, a statement may be about anyone.
std::optional<std::size_t> match_row(const Row& row, const Tokens& tokens, std::size_t first, const Names* players,
                                     Pattern::Parts& parts) {
  if (row.kind == Row::Kind::players) return row.pattern.match(tokens, first, parts);
  const auto is_name = [players](std::span<const Token> words) {
    const bool starts_small = words[0].is(weak) && !is_upper(words[0].text[0]);
    if (starts_small && (words.size() == 1 || words[1].is(number))) return false;
    return players == nullptr || player_called(text_of(words), *players).has_value();
  };
  return row.pattern.match(tokens, first, parts, {{particle, result, colon, equals}, is_name});
}

class LineParser {
 public:
  LineParser(Tokens& tokens, const CaptionContext& context, Caption& caption)
      : tokens_(tokens), context_(context), caption_(caption), shape_(join_tokens(tokens, caption, context.used)) {}

  void read() {
    present_ = sorts_of(tokens_);
    for (std::size_t at = 1; !tokens_[at].is(edge);) {
      if (tokens_[at].is(comment) && tokens_[at + 1].is(colon)) {
        kind_ = Unread::Kind::note;
        ++at;
      } else if (const auto end = tokens_[at].is_any(breaks) && at > 1 ? std::nullopt : read_clause(at)) {
        at = *end;
      } else {
        at = tokens_[at].is_any(breaks) ? at + 1 : skip_clause(at);
      }
    }
    // A star or an emoji may mark the winner.
    if (present_.has(ornament)) caption_.unread.push_back({text_of(tokens_), kind_});
  }

 private:
  void find_clauses(std::size_t at) {
    Pattern::Parts parts;
    const std::vector<Row>& table = rows();
    for (std::size_t row = 0; row < table.size(); ++row) {
      if (!table[row].pattern.is_possible(present_)) continue;
      if (const auto end = match_row(table[row], tokens_, at, nullptr, parts))
        shape_.clauses.push_back(LineShape::match(row, at, *end, parts));
    }
    shape_.is_searched[at] = true;
  }

  bool read_match(const Row& row, std::size_t at, std::size_t end, const Pattern::Parts& places) {
    FLIPBOOK_PER_THREAD(parts, Tokens);
    parts.clear();
    for (const auto [first, name_length] : places) {
      Token& part = parts.emplace_back(tokens_[first]);
      if (name_length > 0) part = {{name}, text_of(std::span(tokens_).subspan(first, name_length))};
    }
    if (!row.read({parts, std::span(tokens_).subspan(at, end - at), context_.expects_pairing, caption_})) return false;
    if (context_.used != nullptr) context_.used->push_back(row.pattern.text());
    follows_unread_ = false;
    return true;
  }

  std::optional<std::size_t> read_clause(std::size_t at) {
    if (!shape_.is_searched[at]) find_clauses(at);
    for (const auto& [index, first, end, parts] : shape_.clauses) {
      const Row& row = rows()[index];
      const bool is_statement = row.kind == Row::Kind::statement;
      if (first != at || (is_statement && follows_unread_)) continue;
      const bool names_someone =
          is_statement && std::ranges::any_of(parts, [](Pattern::Part part) { return part.name_length > 0; });
      caption_.depends_on_players |= names_someone;
      if (names_someone && context_.players) {
        Pattern::Parts own_parts;
        const auto own_end = match_row(row, tokens_, at, &*context_.players, own_parts);
        if (own_end && read_match(row, at, *own_end, own_parts)) return own_end;
      } else if (read_match(row, at, end, parts)) {
        return end;
      }
    }
    return std::nullopt;
  }

  std::size_t skip_clause(std::size_t at) {
    std::size_t end = at;
    while (!tokens_[end].is(edge) && !tokens_[end].is_any(breaks)) ++end;
    const std::span<const Token> words = std::span(tokens_).subspan(at, end - at);
    // What follows unread words may depend on them, as in "Birch took it, 39 to 25", so it is one with them.
    if (!follows_unread_) caption_.unread.push_back({words[0].text, kind_});
    follows_unread_ |= sorts_of(words).has(word);
    Unread& unread = caption_.unread.back();
    unread.text = between(unread.text.data(), end_of(words.back().text));
    unread.sorts.add(sorts_of(words));
    if (tokens_[end].is(colon)) unread.sorts.add(colon);
    for (const Token& token : words) {
      if (token.is(score)) unread.score = token.result;
    }
    return end;
  }

  static constexpr Sorts breaks{stop, comma, dash, slash, colon, open, close, dot, aside};

  Tokens& tokens_;
  const CaptionContext& context_;
  Caption& caption_;
  LineShape& shape_;
  Sorts present_;
  Unread::Kind kind_ = Unread::Kind::words;
  bool follows_unread_ = false;
};

void work_out_caption(std::string_view text, const CaptionContext& context, Caption& caption) {
  caption.clear();
  text = trim(text, ",;|");
  if (text.empty() || text.starts_with("```")) return;
  FLIPBOOK_PER_THREAD(tokens, Tokens);
  // In a script without spaces, the players' names show where a word ends.
  caption.depends_on_players = any_byte(text, [](Bytes16 bytes) { return bytes >= 0x80; });
  cut_into_tokens(text.size() > most_caption_bytes ? "" : text,
                  context.players ? *context.players : std::span<const std::string_view>{}, tokens);
  if (is_remark(text)) {
    caption.remark = trim(text, "#%/");
    for (const Token& token : tokens) {
      if (token.is(score)) caption.unread.push_back({text, Unread::Kind::hint, {}, token.result});
    }
    return;
  }
  if (text.size() > most_caption_bytes || tokens.size() > most_caption_tokens) {
    caption.unread.push_back({text});
  } else {
    LineParser(tokens, context, caption).read();
  }
  if (!caption.unread.empty()) caption.remark = text;
}

/// A line is looked at several times before it is known whose it is, and one such as "Black: Ash" comes again and
/// again.
using CaptionMemo = TextMemo<Caption, 256>;

const CaptionMemo::Entry& recall_caption(std::string_view text, bool expects_pairing) {
  FLIPBOOK_PER_THREAD(memos, std::array<CaptionMemo, 2>);
  return memos[expects_pairing ? 1 : 0].recall(text, [&](std::string_view copy, Caption& caption) {
    work_out_caption(copy, {.expects_pairing = expects_pairing}, caption);
  });
}

}  // namespace

const Caption& glance_at_caption(std::string_view text) { return recall_caption(text, false).value; }

void parse_caption(std::string_view text, const CaptionContext& context, Caption& caption) {
  if (context.players || context.used != nullptr) return work_out_caption(text, context, caption);
  const CaptionMemo::Entry& known = recall_caption(text, context.expects_pairing);
  caption = known.value;
  caption.for_each_view([&, copy = std::string_view(known.text)](std::string_view& view) {
    const std::less_equal<> is_at_most;
    if (is_at_most(copy.data(), view.data()) && is_at_most(view.data(), end_of(copy)))
      view = {text.data() + (view.data() - copy.data()), view.size()};
  });
}

Caption parse_caption(std::string_view text, const CaptionContext& context) {
  Caption caption;
  parse_caption(text, context, caption);
  return caption;
}

std::string round_of_tab(std::string_view name) {
  if (!name.ends_with(']') || !contains(name, '[')) return {};
  const NarrowText tab(trim(name.substr(name.rfind('[')), "[]"));
  const std::string_view code = tab.text();
  if (code.starts_with('R') && parse_integer(code.substr(1))) return std::string(code.substr(1));
  return std::string(parse_caption(tab.text()).field(Field::round));
}

std::vector<PatternExample> clause_examples() {
  std::vector<PatternExample> examples = join_examples();
  for (const Row& row : rows()) examples.push_back({row.pattern.text(), row.example});
  return examples;
}

}  // namespace flipbook::typed
