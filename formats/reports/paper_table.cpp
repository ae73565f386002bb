#include "formats/reports/paper_table.h"

#include <algorithm>
#include <numeric>

#include "core/base/unicode.h"

namespace flipbook {
namespace {

using namespace diagrams;

// Lengths are in tenths of a point.
constexpr int side_margin = 360;
constexpr int largest_type = 100;
constexpr int title_type = 125;
constexpr int remark_type = 72;
/// Of a digit, in hundredths of the type's size.
constexpr int character_width = 66;
constexpr std::size_t widest_name = 26;
constexpr Rgb stripe{0xeeeeee};

class TableLayout {
 public:
  TableLayout(const CellGrid& grid, int page_width) : grid_(grid), page_width_(page_width) {
    for (std::size_t column = 0; column < grid.heads.size(); ++column) {
      std::size_t characters = display_width(grid.heads[column].text) * 9 / 8;
      for (const auto& row : grid.rows) characters = std::max(characters, display_width(row[column]));
      widths_.push_back(static_cast<int>(std::min(characters, widest_name) + 1) * character_width +
                        character_width / 3);
    }
    const int total = std::accumulate(widths_.begin(), widths_.end(), 0);
    type_ = std::min(largest_type, 100 * (page_width - 2 * side_margin) / total);
    for (int& width : widths_) width = width * type_ / 100;
    left_ = (page_width - total * type_ / 100) / 2;
  }

  /// Each row is a strip of its own, so that the pages can break anywhere.
  Drawing title_and_heads(std::string_view title) const {
    Drawing strip{page_width_, 3 * title_type + pitch()};
    strip.figures.emplace_back(fitted({print_theme.ink, title_type, Anchor::start, true}, {left_, 2 * title_type},
                                      title, page_width_ - left_ - side_margin));
    std::vector<std::string> heads;
    heads.reserve(grid_.heads.size());
    for (const CellGrid::Head& head : grid_.heads) heads.push_back(head.text);
    add_cells(strip, heads, true);
    strip.figures.emplace_back(
        Path{{{}, print_theme.ink, 6}, {{left_, strip.height - 3}, {page_width_ - left_, strip.height - 3}}});
    return strip;
  }

  Drawing row(std::size_t index) const {
    Drawing strip{page_width_, pitch()};
    const int right = page_width_ - left_;
    if (index % 2 == 1)
      strip.figures.emplace_back(Path{{stripe}, {{left_, 0}, {right, 0}, {right, pitch()}, {left_, pitch()}}, true});
    add_cells(strip, grid_.rows[index], false);
    return strip;
  }

  Drawing remark(std::string_view text) const {
    Drawing strip{page_width_, 2 * remark_type};
    strip.figures.emplace_back(fitted({print_theme.ink, remark_type, Anchor::middle},
                                      {page_width_ / 2, strip.height - 10}, text, page_width_ - 2 * side_margin));
    return strip;
  }

 private:
  int pitch() const { return type_ * 16 / 10; }

  void add_cells(Drawing& strip, const std::vector<std::string>& cells, bool is_bold) const {
    const int padding = type_ * 4 / 10;
    int x = left_;
    for (std::size_t column = 0; column < cells.size(); x += widths_[column++]) {
      const bool is_number = grid_.heads[column].is_number;
      if (cells[column].empty()) continue;
      strip.figures.emplace_back(
          fitted({print_theme.ink, type_, is_number ? Anchor::end : Anchor::start, is_bold},
                 {is_number ? x + widths_[column] - padding : x + padding, strip.height - type_ * 45 / 100},
                 cells[column], widths_[column] - padding));
    }
  }

  const CellGrid& grid_;
  int page_width_;
  std::vector<int> widths_;
  int type_ = 0;
  int left_ = 0;
};

}  // namespace

void add_paper_table(diagrams::Bulletin& bulletin, diagrams::Paper paper, std::string_view title, const CellGrid& grid,
                     const std::vector<std::string>& remarks) {
  const TableLayout layout(grid, static_cast<int>(10 * paper.width));
  const diagrams::Drawing heads = layout.title_and_heads(title);
  for (std::size_t index = 0; index < grid.rows.size(); ++index)
    bulletin.add_strip(layout.row(index), &heads, index == 0);
  for (const std::string& remark : remarks) bulletin.add_strip(layout.remark(remark), nullptr, false);
}

}  // namespace flipbook
