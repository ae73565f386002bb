#include "core/base/text.h"
#include "formats/packing/office_package.h"
#include "formats/packing/walk_level.h"
#include "formats/packing/workbook.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"

namespace flipbook {
namespace {

class WorkbookLevel : public WalkLevel {
 public:
  explicit WorkbookLevel(WalkEntry workbook) : name_(workbook.name == "-" ? "<stdin>" : workbook.name) {
    constexpr std::size_t most_zip_bytes = std::size_t{64} << 20;
    std::string zip;
    std::string piece(std::size_t{1} << 16, ' ');
    while (const std::size_t got = workbook.bytes->read(piece.data(), piece.size())) {
      if (zip.append(piece, 0, got).size() > most_zip_bytes) throw Failure("a workbook may have at most 64 MiB");
    }
    auto tabs = read_workbook(zip);
    if (!tabs && !workbook.was_found) throw Failure("this is an office document; save it as CSV or as plain text");
    tabs_ = std::move(tabs).value_or(std::vector<WorkbookTab>{});
    if (tabs_.empty() && !workbook.was_found) throw Failure("this workbook has no cells");
  }

  std::optional<WalkEntry> next(std::string& name) override {
    if (next_ == tabs_.size()) return std::nullopt;
    WorkbookTab& tab = tabs_[next_++];
    name = name_ + '[' + tab.name + ']';
    return WalkEntry{
        .name = name, .bytes = open_text(std::move(tab.csv)), .why_skipped = tab.is_hidden ? "the tab is hidden" : ""};
  }

 private:
  std::string name_;
  std::vector<WorkbookTab> tabs_;
  std::size_t next_ = 0;
};

}  // namespace

bool is_office_document(std::string_view name, std::string_view start) {
  return starts_office_package(start) || is_one_of(extension_of(name), {"xlsx", "xlsm", "ods"});
}

bool is_workbook_tab(std::string_view name) { return name.ends_with(']') && contains(name, '['); }

std::unique_ptr<WalkLevel> open_workbook_level(WalkEntry workbook) {
  return std::make_unique<WorkbookLevel>(std::move(workbook));
}

}  // namespace flipbook
