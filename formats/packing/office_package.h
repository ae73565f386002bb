#pragma once

// The zip of XML parts in which office programs save a document.

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// For all the XML of a workbook, and for its cells as text. Both are held in memory.
constexpr std::size_t most_workbook_bytes = std::size_t{64} << 20;
[[noreturn]] void refuse_workbook_size();

class OfficePackage {
 public:
  /// Throws a `Failure` if it is damaged or too large.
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
  /// An empty name stands for the package itself.
  std::vector<Relationship> relationships_of(std::string_view part) const;

 private:
  std::map<std::string, std::string> parts_;
};

/// Whether a zip starts with a part that only such a package has.
bool starts_office_package(std::string_view zip);

/// A writer may choose any prefix for a namespace, so names are compared without it.
std::string_view local_name(pugi::xml_node node);
pugi::xml_attribute attribute_of(pugi::xml_node node, std::string_view name);
pugi::xml_node child_of(pugi::xml_node node, std::string_view name);

}  // namespace flipbook
