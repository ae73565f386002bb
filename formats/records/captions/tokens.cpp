#include "formats/records/captions/tokens.h"

#include <tuple>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/records/captions/lexicon.h"
#include "formats/records/captions/number_tokens.h"
#include "formats/records/captions/unspaced.h"
#include "formats/system/byte_vector.h"

namespace flipbook::typed {
namespace {

enum class Script : std::uint8_t { sign, spaced, unspaced };

Script script_at(std::string_view text) {
  if (text.empty()) return Script::sign;
  if (is_ascii(text[0])) return is_letter(text[0]) ? Script::spaced : Script::sign;
  const char32_t c = take_character(text);
  if (c < 0xc0 || c == U'×' || c == U'÷' || (c >= 0x2000 && c < 0x3040 && c != U'々')) return Script::sign;
  if (c == U'・' || (c >= 0xfe00 && c <= 0xfe0f) || (c >= 0x1f000 && c < 0x20000)) return Script::sign;
  return (c >= 0x3000 && c < 0xfb00) || (c >= 0xff66 && c <= 0xff9f) || c >= 0x20000 ? Script::unspaced
                                                                                     : Script::spaced;
}

/// Letters, with the digits, hyphens and apostrophes that names have among them.
std::string_view take_word(std::string_view& text) {
  const char* start = text.data();
  while (take_while(text, is_alphanumeric), !text.empty() && text[0] != ' ') {
    const bool joins = contains("-'_&/", text[0]) && script_at(text.substr(1)) == Script::spaced;
    const bool is_handle = text[0] == '_' && text.size() > 1 && is_digit(text[1]);
    if (!joins && !is_handle && !is_digit(text[0]) && script_at(text) != Script::spaced) break;
    take_character(text);
  }
  return between(start, text.data());
}

Sorts punctuation(char c) {
  switch (c) {
    case '-': return {Sort::dash};
    case ':': return {Sort::colon};
    case '=': return {Sort::equals};
    case ',': return {Sort::comma};
    case ';':
    case '|': return {Sort::stop};
    case '(':
    case '[':
    case '{': return {Sort::open};
    case ')':
    case ']':
    case '}': return {Sort::close};
    case '/': return {Sort::slash};
    case '#': return {Sort::hash};
    case '.':
    case '!': return {Sort::dot};
    case '>': return {Sort::greater};
    case '<': return {Sort::less};
    default: return {};
  }
}

class Tokeniser {
 public:
  Tokeniser(std::string_view line, std::span<const std::string_view> names, Tokens& tokens)
      : line_(line),
        rest_(line),
        names_(names.begin(), names.end()),
        tokens_(tokens),
        has_at_sign_(has_any_of<'@'>(line)) {}

  void run() {
    tokens_.clear();
    add({Sort::edge}, 0);
    while (!rest_.empty()) next();
    add({Sort::edge}, 0);
  }

 private:
  void add(Sorts sorts, std::size_t length) {
    Token& token = tokens_.emplace_back();
    token.sorts = sorts;
    token.text = rest_.substr(0, length);
    rest_.remove_prefix(length);
  }

  char previous() const { return rest_.data() == line_.data() ? ' ' : rest_.data()[-1]; }

  void next() {
    if (is_space(rest_[0])) return space();
    if (!is_alphanumeric(previous()) && whole_chunk()) return;
    if (is_digit(rest_[0]) || rest_.starts_with("½")) return number();
    if (script_at(rest_) == Script::spaced) return word();
    if (script_at(rest_) == Script::unspaced) return unspaced();
    sign();
  }

  /// A tab or a wide space parts two things.
  void space() {
    const std::string_view gap = take_while(rest_, is_space);
    if (gap != " " && !tokens_.back().is_any({Sort::edge, Sort::colon, Sort::equals, Sort::stop, Sort::comma}))
      tokens_.push_back({{Sort::stop}, gap});
  }

  /// What is known by all its characters up to the next space: a link, an address, "B+14", or a label's quoted value.
  bool whole_chunk() {
    if (rest_[0] == '"' && previous() == ' ' && tokens_.back().is(Sort::colon) && tokens_.size() == 3 &&
        rest_.size() > 2 && rest_.ends_with('"')) {
      add({Sort::quoted}, rest_.size());
      return true;
    }
    // A handle may start with signs, as "@ash" and "<bot>" do.
    std::string_view handle = rest_;
    const bool has_signs = !take_while(handle, [](char c) { return contains("=<./@$&", c); }).empty();
    if (has_signs && previous() == ' ' && !handle.empty() && is_letter(handle[0]) && !rest_.starts_with('/')) {
      add({Sort::word}, std::min(rest_.find_first_of(" \t,;:"), rest_.size()));
      return true;
    }
    const bool may_be_link = has_at_sign_ || rest_.starts_with("http") || rest_.starts_with("www.");
    if (!is_letter(rest_[0]) || !(may_be_link || rest_.substr(1).starts_with('+'))) return false;
    const std::string_view chunk = rest_.substr(0, rest_.find_first_of(" \t),;"));
    const std::size_t at = chunk.find('@');
    if (chunk.starts_with("http:") || chunk.starts_with("https:") || chunk.starts_with("www.") ||
        (at != std::string_view::npos && contains(chunk.substr(at), '.') && !contains(chunk, ':'))) {
      add({Sort::link}, chunk.size());
      return true;
    }
    // SGF's "W+R", and "W+12" after a pairing. Elsewhere the colour and the lead are tokens of their own.
    const auto parts_names = [](const Token& token) { return token.is_any({Sort::versus, Sort::dash}); };
    const bool is_result =
        chunk.size() > 2 && chunk[1] == '+' && (is_letter(chunk[2]) || std::ranges::any_of(tokens_, parts_names));
    const auto result = is_result ? parse_result(chunk) : std::nullopt;
    if (!result) return false;
    add({Sort::pair, Sort::score}, chunk.size());
    tokens_.back().result = *result;
    return true;
  }

  void number() {
    Token token = take_number(rest_);
    std::string_view after = rest_;
    const bool has_dash = after.starts_with('-') && token.is(Sort::count);
    after.remove_prefix(has_dash ? 1 : 0);
    const std::string_view letters = script_at(after) == Script::spaced ? take_word(after) : std::string_view{};
    if (letters.empty()) return tokens_.push_back(token);
    const KnownWords& known = look_up(letters);
    const Sorts suffix = known.meaning.sorts;
    const std::string_view whole = between(token.text.data(), after.data());
    const bool is_apart = (!suffix.empty() && !suffix.has(Sort::initial)) || known.is_month;
    if (is_one_of(letters, {"am", "pm", "h", "min"}) && !has_dash) {
      token = {{Sort::time}, whole};
    } else if (!is_apart && letters.size() <= 2 &&
               (!has_dash || is_digit(letters.back()) || is_one_of(letters, {"o", "l"}))) {
      token = {{Sort::mistyped}, whole};
    } else if (!is_apart && token.is(Sort::number) && !has_dash) {
      token = {{Sort::word}, whole};
    } else {
      return tokens_.push_back(token);
    }
    tokens_.push_back(token);
    rest_ = after;
  }

  /// Only there can the next word be a month.
  bool is_near_number(std::size_t length) const {
    // As in "5th of May".
    constexpr std::size_t reach = 3;
    const std::string_view after = trim_front(rest_.substr(length));
    return (!after.empty() && is_digit(after[0])) ||
           std::ranges::any_of(std::span(tokens_).last(std::min(reach, tokens_.size())), [](const Token& token) {
             return token.is_any({Sort::number, Sort::pair}) && !token.is(Sort::score);
           });
  }

  void word() {
    std::string_view after = rest_;
    const std::string_view text = take_word(after);
    if (any_byte(text, [](Bytes16 bytes) { return Bytes16(bytes - '0') <= 9; }))
      return word_with_digits(text, text.find_first_of("0123456789"), after);
    const KnownWords& known = look_up(text);
    Sorts sorts = known.meaning.sorts;
    std::size_t length = text.size();
    if (known.meaning.goes_on) {
      std::string key = phrase_key(text);
      for (bool goes_on = true; goes_on && after.starts_with(' ') && script_at(after.substr(1)) == Script::spaced;) {
        after.remove_prefix(1);
        const Meaning meaning = meaning_of((key += ' ') += phrase_key(take_word(after)));
        if (!meaning.sorts.empty()) std::tie(sorts, length) = std::pair(meaning.sorts, rest_.size() - after.size());
        goes_on = meaning.goes_on;
      }
    }
    if (sorts.empty() && known.starts_with_numeral) sorts.add(Sort::numeral);
    if (known.is_month && length == text.size() && is_near_number(length)) sorts.add({Sort::month, Sort::weak});
    if (length == 3 && std::ranges::all_of(text, is_upper)) sorts.add(Sort::country);
    sorts.add(Sort::word);
    add(sorts, length);
  }

  /// "Round3", "B39" and "Ash39-25Birch" are a word and a number. "R2D2" and "ash99" are names, and "T4" may be one.
  void word_with_digits(std::string_view text, std::size_t letters, std::string_view after) {
    std::string_view digits = rest_.substr(letters);
    const Token number = take_number(digits);
    Sorts sorts = look_up(text.substr(0, letters)).meaning.sorts;
    const bool ends_with_number = digits.data() == after.data();
    const bool is_labelled = letters > 1 ? sorts.meets({Sort::round, Sort::numbered, Sort::black, Sort::white})
                                         : sorts.has(Sort::initial) && number.text.size() == 2;
    if (number.is(Sort::score) || (ends_with_number && is_labelled)) {
      sorts.add(Sort::word);
      return add(sorts, letters);
    }
    add(letters == 1 && ends_with_number ? Sorts{Sort::word, Sort::code} : Sorts{Sort::word}, text.size());
  }

  void unspaced() {
    const char* start = rest_.data();
    while (script_at(rest_) == Script::unspaced) take_character(rest_);
    add_unspaced_tokens(between(start, rest_.data()), names_, tokens_);
  }

  void sign() {
    const bool is_signed = contains("+-", rest_[0]) && rest_.size() > 1 && is_digit(rest_[1]);
    if (is_signed && (rest_[0] == '+' || !is_alphanumeric(previous()))) {
      std::string_view after = rest_.substr(1);
      if (const Token number = take_number(after); number.is(Sort::count)) {
        const int value = rest_[0] == '-' ? -number.value : number.value;
        add({Sort::lead}, rest_.size() - after.size());
        tokens_.back().value = value;
        return;
      }
    }
    if (rest_[0] == '?' && previous() == ' ')
      return add({Sort::word, Sort::weak, Sort::unknown}, std::min(rest_.find_first_not_of('?'), rest_.size()));
    // As in "Zebra++".
    if (contains("+-", rest_[0]) && is_letter(previous()) && tokens_.back().sorts == Sorts{Sort::word}) {
      const std::size_t signs = std::min(rest_.find_first_not_of("+-"), rest_.size());
      if (contains(rest_.substr(0, signs), '+') || rest_.substr(signs).starts_with(" (")) {
        rest_.remove_prefix(signs);
        tokens_.back().text = between(tokens_.back().text.data(), rest_.data());
        return;
      }
    }
    if (rest_[0] == '-') return add({Sort::dash}, std::min(rest_.find_first_not_of('-'), rest_.size()));
    // A comma without a space parts a spreadsheet's cells.
    if (rest_[0] == ',' && !rest_.starts_with(", ")) return add({Sort::stop}, 1);
    std::string_view after = rest_;
    take_character(after);
    const std::string_view text = between(rest_.data(), after.data());
    const Sorts sorts = is_ascii(text[0]) ? punctuation(text[0]) : look_up(text).meaning.sorts;
    // Quotes, and bullets before the first word, say nothing.
    if (sorts.empty() || (tokens_.size() == 1 && sorts.has(Sort::greater))) {
      const bool is_selector = text == "\ufe0f" || text == "\ufe0e";
      if (tokens_.size() > 1 && !contains("\"'`", text[0]) && !is_selector) tokens_.back().sorts.add(Sort::ornament);
      rest_ = after;
    } else {
      add(sorts, text.size());
    }
  }

  std::string_view line_;
  std::string_view rest_;
  std::vector<std::string_view> names_;
  Tokens& tokens_;
  bool has_at_sign_;
};

}  // namespace

Tokens tokens_of(std::string_view line, std::span<const std::string_view> names) {
  Tokens tokens;
  cut_into_tokens(line, names, tokens);
  return tokens;
}

void cut_into_tokens(std::string_view line, std::span<const std::string_view> names, Tokens& tokens) {
  Tokeniser(line, names, tokens).run();
}

}  // namespace flipbook::typed
