#include <algorithm>
#include <utility>

#include "formats/diagrams/cairo/painter.h"
#include "formats/diagrams/pictures.h"
#include "formats/encoding/escape.h"

namespace flipbook::diagrams {
namespace {

/// Lengths are in points.
class CairoBulletin : public Bulletin {
 public:
  CairoBulletin(PageOptions options, std::function<void(std::string_view)> write)
      : options_(std::move(options)),
        write_(std::move(write)),
        surface_(library_.cairo_pdf_surface_create_for_stream(append_to_buffer, &bytes_, options_.paper.width,
                                                              options_.paper.height)),
        painter_(surface_.get()) {
    set_property(CAIRO_PDF_METADATA_CREATOR, "flipbook");
    // Without a date, the same games give the same bytes.
    set_property(CAIRO_PDF_METADATA_CREATE_DATE, "");
    if (!options_.heading.empty()) set_property(CAIRO_PDF_METADATA_TITLE, printable(options_.heading));
  }

  void start_section(std::string_view heading) override {
    section_ = heading;
    has_sections_ = true;
    on_page_ = (on_page_ + columns() - 1) / columns() * columns();
    if (on_page_ == options_.per_page) end_page();
  }

  void add_strip(const Drawing& strip, const Drawing* heads, bool starts_table) override {
    // A table that starts near the foot of a page starts on the next.
    constexpr int fewest_rows = 6;
    const double needed =
        0.1 * (starts_table && heads != nullptr ? heads->height + fewest_rows * strip.height : strip.height);
    if (on_page_ > 0 || (strips_end_ > 0 && strips_end_ + needed > options_.paper.height - margin - 2 * footer_height))
      end_page();
    const bool starts_page = strips_end_ == 0;
    if (starts_page) start_page(), strips_end_ = top();
    for (const Drawing* drawing : {starts_page || starts_table ? heads : nullptr, &strip}) {
      if (drawing == nullptr) continue;
      painter_.paint_page(drawing->figures, {0, strips_end_, 0.1, 0.1});
      strips_end_ += 0.1 * drawing->height;
    }
  }

  void add(const Drawing& drawing) override {
    if (strips_end_ > 0) end_page();
    if (options_.per_page == 1) {
      const double scale = lone_width / drawing.width;
      library_.cairo_pdf_surface_set_size(surface_.get(), lone_width, scale * drawing.height);
      painter_.paint_page(drawing.figures, {0, 0, scale, scale});
    } else {
      if (on_page_ == 0) start_page();
      const Placement place = next_place(drawing);
      if (!section_.empty()) paint_section(place);
      painter_.paint_page(drawing.figures, place);
    }
    if (++on_page_ == options_.per_page) end_page();
  }

  void finish() override {
    if (on_page_ > 0 || strips_end_ > 0) end_page();
    library_.cairo_surface_finish(surface_.get());
    hand_over();
  }

 private:
  static constexpr double lone_width = 240;
  static constexpr int margin = 28;
  static constexpr int heading_height = 28;
  static constexpr int footer_height = 6;
  static constexpr int row_gap = 6;
  static constexpr int section_height = 18;

  void set_property(cairo_pdf_metadata_t property, const std::string& value) {
    library_.cairo_pdf_surface_set_metadata(surface_.get(), property, value.c_str());
  }

  int columns() const { return options_.per_page == 12 ? 3 : options_.per_page == 2 ? 1 : 2; }
  double top() const { return margin + (options_.heading.empty() ? 0 : heading_height); }

  void paint_section(const Placement& first) {
    const int room = static_cast<int>(10 * (options_.paper.width - 2 * margin));
    const std::array<Figure, 2> figures{
        fitted({print_theme.ink, 120, Anchor::start, true}, {0, -50}, std::exchange(section_, {}), room),
        Path{{{}, print_theme.ink, 5}, {{0, -10}, {room, -10}}}};
    painter_.paint_page(figures, {margin, first.y, 0.1, 0.1});
  }

  Placement next_place(const Drawing& drawing) const {
    const int columns = this->columns();
    const double above = has_sections_ ? section_height : 0;
    const int rows = options_.per_page / columns;
    const int column = on_page_ % columns;
    const int row = on_page_ / columns;
    const double top = this->top();
    const double cell_width = (options_.paper.width - 2 * margin) / columns;
    const double cell_height = (options_.paper.height - top - margin - footer_height) / rows;
    const double scale = std::min(cell_width / drawing.width, (cell_height - row_gap - above) / drawing.height);
    return {margin + column * cell_width + (cell_width - scale * drawing.width) / 2, top + above + row * cell_height,
            scale, scale};
  }

  void start_page() {
    // Figures have whole coordinates, so these are laid out in tenths of a point.
    const auto tenths = [](double points) { return static_cast<int>(10 * points); };
    const int middle = tenths(options_.paper.width / 2);
    const int room = tenths(options_.paper.width - 2 * margin);
    const std::array<Figure, 2> figures{
        fitted({print_theme.ink, 150, Anchor::middle, true}, {middle, tenths(margin + 16)}, options_.heading, room),
        Words{{print_theme.ink, 80, Anchor::middle},
              {middle, tenths(options_.paper.height - margin)},
              std::to_string(++pages_),
              room}};
    painter_.paint_page(figures, {0, 0, 0.1, 0.1});
  }

  void end_page() {
    painter_.end_page();
    on_page_ = 0;
    strips_end_ = 0;
    hand_over();
  }

  void hand_over() {
    require_success(library_.cairo_surface_status(surface_.get()));
    write_(bytes_.view());
    bytes_.clear();
  }

  const DrawingLibrary& library_ = drawing_library();
  PageOptions options_;
  std::function<void(std::string_view)> write_;
  Buffer bytes_;
  Surface surface_;
  Painter painter_;
  int on_page_ = 0;
  /// How far down this page the strips reach; 0 if it has none.
  double strips_end_ = 0;
  /// The heading that the next drawing comes under.
  std::string section_;
  bool has_sections_ = false;
  int pages_ = 0;
};

}  // namespace

std::unique_ptr<Bulletin> start_bulletin(PageOptions options, std::function<void(std::string_view)> write) {
  return std::make_unique<CairoBulletin>(std::move(options), std::move(write));
}

}  // namespace flipbook::diagrams
