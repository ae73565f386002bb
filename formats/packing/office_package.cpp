#include "formats/packing/office_package.h"

#include <array>
#include <memory>

#include "core/base/text.h"
#include "formats/packing/archive_library.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

/// A part's name in lower case, from the package's root, with no `.`, `..` or `%20` in it.
std::string plain_part_name(std::string_view written) {
  std::string name;
  while (!written.empty()) {
    const std::string_view step = take_while(written, [](char c) { return c != '/' && c != '\\'; });
    written.remove_prefix(written.empty() ? 0 : 1);
    if (step == "..") name.resize(contains(name, '/') ? name.rfind('/') : 0);
    if (step.empty() || step == "." || step == "..") continue;
    if (!name.empty()) name += '/';
    for (std::size_t at = 0; at < step.size(); ++at) {
      std::uint8_t byte = 0;
      const bool is_escape = step[at] == '%' && at + 2 < step.size() &&
                             std::from_chars(&step[at + 1], &step[at + 1] + 2, byte, 16).ptr == &step[at + 1] + 2;
      name += to_lower(is_escape ? static_cast<char>(byte) : step[at]);
      at += is_escape ? 2 : 0;
    }
  }
  return name;
}

}  // namespace

void refuse_workbook_size() { throw Failure("a workbook may unpack to at most 64 MiB; save its tabs as CSV"); }

OfficePackage::OfficePackage(std::string_view zip) : zip_(zip) {
  constexpr std::size_t longest_kept_part = 512 << 10;
  std::size_t total = 0;
  unpack({}, [&](const std::string& name, std::string_view bytes) {
    if ((total += bytes.size()) > most_workbook_bytes) refuse_workbook_size();
    Part& part = parts_[name];
    part.size += bytes.size();
    part.size <= longest_kept_part ? void(part.text += bytes) : part.text.clear();
  });
}

void OfficePackage::unpack(std::string_view wanted, const TakeBytes& take) const {
  const std::unique_ptr<archive, int (*)(archive*)> reader(libarchive().archive_read_new(),
                                                           libarchive().archive_read_free);
  libarchive().archive_read_support_format_zip(reader.get());
  const auto check = [](auto status) {
    if (status < 0) throw Failure("the workbook's zip is damaged");
    return status;
  };
  check(libarchive().archive_read_open_memory(reader.get(), zip_.data(), zip_.size()));
  std::array<char, 1 << 14> piece{};
  archive_entry* entry = nullptr;
  for (int status = 0; (status = libarchive().archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    // It warns of a name that the locale cannot spell.
    if (status != ARCHIVE_WARN) check(status);
    const char* path = libarchive().archive_entry_pathname_utf8(entry);
    if (path == nullptr) path = libarchive().archive_entry_pathname(entry);
    const std::string name = plain_part_name(path == nullptr ? "" : path);
    if (wanted.empty() ? !name.ends_with(".xml") && !name.ends_with(".rels") : name != wanted) continue;
    take(name, {});
    while (const auto got = static_cast<std::size_t>(
               check(libarchive().archive_read_data(reader.get(), piece.data(), piece.size())))) {
      take(name, {piece.data(), got});
    }
  }
}

std::size_t OfficePackage::size_of(std::string_view part) const {
  const auto found = parts_.find(plain_part_name(part));
  return found == parts_.end() ? 0 : found->second.size;
}

bool OfficePackage::read(std::string_view part, const TakeBytes& take) const {
  const auto found = parts_.find(plain_part_name(part));
  if (found == parts_.end()) return false;
  const auto& [name, known] = *found;
  known.text.size() == known.size ? take(name, known.text) : unpack(name, take);
  return true;
}

pugi::xml_document OfficePackage::parsed(std::string_view part) const {
  std::string text;
  if (!read(part, [&](const std::string& /*part*/, std::string_view bytes) { text += bytes; })) return {};
  return parse_xml_part(text);
}

void OfficePackage::parse_in_pieces(std::string_view part, std::string_view item, const XmlPieces::Visit& visit) const {
  XmlPieces pieces(item, visit);
  if (read(part, [&](const std::string& /*part*/, std::string_view bytes) { pieces.add(bytes); })) pieces.finish();
}

std::vector<OfficePackage::Relationship> OfficePackage::relationships_of(std::string_view part) const {
  const std::string folder(part.substr(0, part.rfind('/') + 1));
  const pugi::xml_document list = parsed(folder + "_rels/" + std::string(part.substr(folder.size())) + ".rels");
  std::vector<Relationship> relationships;
  for (const pugi::xml_node link : list.document_element().children()) {
    const std::string_view type = link.attribute("Type").value();
    const std::string target = link.attribute("Target").value();
    relationships.push_back({link.attribute("Id").value(), std::string(type.substr(type.rfind('/') + 1)),
                             plain_part_name(target.starts_with('/') ? target : folder + target)});
  }
  return relationships;
}

bool starts_office_package(std::string_view zip) {
  constexpr std::size_t name_offset = 30;
  if (!zip.starts_with("PK\3\4") || zip.size() <= name_offset) return false;
  const std::string_view first = zip.substr(name_offset);
  return std::ranges::any_of(std::array{"[Content_Types].xml", "_rels/", "docProps/", "xl/"},
                             [&](std::string_view name) { return first.starts_with(name); }) ||
         (first.starts_with("mimetype") && contains(first, "application/vnd.oasis.opendocument"));
}

pugi::xml_attribute attribute_of(pugi::xml_node node, std::string_view name) {
  for (const pugi::xml_attribute attribute : node.attributes()) {
    const std::string_view whole = attribute.name();
    if (without_prefix(whole) == name && !whole.starts_with("xmlns")) return attribute;
  }
  return {};
}

pugi::xml_node child_of(pugi::xml_node node, std::string_view name) {
  return node.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

}  // namespace flipbook
