#include "formats/packing/xml_pieces.h"

#include <functional>
#include <new>
#include <vector>

#include "core/base/text.h"
#include "formats/system/byte_vector.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

constexpr const char* continued_mark = "flipbook-continued";

pugi::xml_parse_result load_xml(pugi::xml_document& document, std::string_view text) {
  // Each takes up to 128 bytes in the tree, and as few as four in the text.
  constexpr std::size_t most_marks = 2'000'000;
  if (text.size() > most_marks && count_bytes<'<', '='>(text) > most_marks)
    throw Failure("a row or a part of the workbook has more than 2 million tags and attributes; save its tabs as CSV");
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  return result;
}

}  // namespace

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

pugi::xml_document parse_xml_part(std::string_view text) {
  pugi::xml_document document;
  if (!load_xml(document, text)) throw Failure("the workbook's XML is damaged");
  return document;
}

bool XmlPieces::is_continued(pugi::xml_node element) { return !element.attribute(continued_mark).empty(); }

/// 0 if there is none.
std::size_t XmlPieces::end_of_last_item() const {
  const std::string_view text = text_;
  for (std::size_t end = text.size(), at = 0; end > 0 && (at = text.rfind('<', end - 1)) != std::string_view::npos;
       end = at) {
    std::string_view rest = text.substr(at + 1, end - at - 1);
    const std::string_view tag = take_while(rest, [](char c) { return c != '>'; });
    std::string_view words = trim(tag, "/");
    // An empty row has only the one tag.
    const bool ends_element = !rest.empty() && (tag.starts_with('/') || tag.ends_with('/'));
    if (ends_element && without_prefix(take_while(words, std::not_fn(is_space))) == item_)
      return at + tag.size() + std::string_view("<>").size();
  }
  return 0;
}

void XmlPieces::note_open_elements(const pugi::xml_document& piece) {
  start_tags_.clear();
  std::vector<std::string_view> names;
  for (pugi::xml_node open = piece.last_child(); open.type() == pugi::node_element && local_name(open) != item_;
       open = open.last_child()) {
    start_tags_.append("<").append(names.emplace_back(open.name())).append(" ").append(continued_mark).append("=''>");
  }
  end_tags_.clear();
  for (auto name = names.rbegin(); name != names.rend(); ++name) end_tags_.append("</").append(*name).append(">");
}

/// False if the text cannot be parted there, as within a comment.
bool XmlPieces::take_piece(std::size_t end) {
  pugi::xml_document piece;
  const auto parses = [&] {
    const pugi::xml_parse_result result = load_xml(piece, text_.substr(0, end) + end_tags_);
    return result && result.encoding == pugi::encoding_utf8;
  };
  // The same elements are usually open as before. If not, the tree up to the fault shows which are.
  if (!parses()) {
    note_open_elements(piece);
    if (!parses()) return false;
  }
  visit_(piece);
  text_.replace(0, end, start_tags_);
  return true;
}

void XmlPieces::add(std::string_view bytes) {
  text_ += bytes;
  if (text_.size() < wanted_bytes_) return;
  const std::size_t end = end_of_last_item();
  wanted_bytes_ = end != 0 && take_piece(end) ? text_.size() + piece_bytes : 2 * text_.size();
}

void XmlPieces::finish() { visit_(parse_xml_part(text_)); }

}  // namespace flipbook
