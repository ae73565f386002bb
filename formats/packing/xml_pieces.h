#pragma once

// A long XML document, parsed a piece at a time, since its tree would take ten times the memory of its text.

#include <functional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace flipbook {

/// Each piece is a document with some of the items, such as a tab's rows, within the elements that they stand in.
class XmlPieces {
 public:
  using Visit = std::function<void(const pugi::xml_document&)>;

  /// Pieces end after an element with the local name `item`.
  XmlPieces(std::string_view item, Visit visit) : item_(item), visit_(std::move(visit)) {}

  void add(std::string_view bytes);
  /// Throws a `Failure` if the XML is damaged.
  void finish();

  /// Whether the element began in an earlier piece, where its attributes are.
  static bool is_continued(pugi::xml_node element);

 private:
  static constexpr std::size_t piece_bytes = 128 << 10;

  std::size_t end_of_last_item() const;
  void note_open_elements(const pugi::xml_document& piece);
  bool take_piece(std::size_t end);

  std::string_view item_;
  Visit visit_;
  std::string text_;
  /// Of the elements that are open where the last piece ended.
  std::string start_tags_;
  std::string end_tags_;
  std::size_t wanted_bytes_ = piece_bytes;
};

/// Throws a `Failure` if it is damaged.
pugi::xml_document parse_xml_part(std::string_view text);

/// A writer may choose any prefix for a namespace, so names are compared without it.
std::string_view without_prefix(std::string_view name);
inline std::string_view local_name(pugi::xml_node node) { return without_prefix(node.name()); }

}  // namespace flipbook
