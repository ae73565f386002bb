#pragma once

// The zip of XML parts in which office programs save a document.

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/packing/xml_pieces.h"

namespace flipbook {

/// For all the XML of a workbook, and for its cells as text, which are held in memory.
constexpr std::size_t most_workbook_bytes = std::size_t{64} << 20;
[[noreturn]] void refuse_workbook_size();

class OfficePackage {
 public:
  /// Throws a `Failure` if it is damaged or too large. `zip` must outlive it.
  explicit OfficePackage(std::string_view zip);

  struct Relationship {
    std::string id;
    /// The end of its type's address, such as "worksheet".
    std::string kind;
    /// The part that it leads to.
    std::string target;
  };

  /// 0 if there is no such part. Names are the same in any letter case.
  std::size_t size_of(std::string_view part) const;
  /// Empty if there is no such part.
  pugi::xml_document parsed(std::string_view part) const;
  /// For a part that may be long; see `XmlPieces`.
  void parse_in_pieces(std::string_view part, std::string_view item, const XmlPieces::Visit& visit) const;
  /// An empty name stands for the package itself.
  std::vector<Relationship> relationships_of(std::string_view part) const;

 private:
  struct Part {
    std::size_t size = 0;
    /// Empty if the part is long; it is then unpacked again when it is wanted.
    std::string text;
  };
  using TakeBytes = std::function<void(const std::string& part, std::string_view bytes)>;

  /// Hands over the bytes of each XML part, or of the one that is wanted.
  void unpack(std::string_view wanted, const TakeBytes& take) const;
  /// False if there is no such part.
  bool read(std::string_view part, const TakeBytes& take) const;

  std::string_view zip_;
  std::map<std::string, Part> parts_;
};

/// Whether a zip starts with a part that only such a package has.
bool starts_office_package(std::string_view zip);

/// Both by their local names.
pugi::xml_attribute attribute_of(pugi::xml_node node, std::string_view name);
pugi::xml_node child_of(pugi::xml_node node, std::string_view name);

}  // namespace flipbook
