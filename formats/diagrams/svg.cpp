#include "formats/diagrams/svg.h"

#include "formats/encoding/escape.h"

namespace flipbook::diagrams {
namespace {

/// Figures that look alike share a group, and lines that do are one element.
class SvgWriter {
 public:
  explicit SvgWriter(Buffer& out) : out_(out) {}

  void operator()(const Circle& circle) {
    if (open_ != Open::circles || circle.paint != paint_) open(Open::circles, "<g", circle.paint, ">");
    out_ << "<circle cx=\"" << circle.centre.x << "\" cy=\"" << circle.centre.y << "\" r=\"" << circle.radius << "\"/>";
  }

  void operator()(const Path& path) {
    // Filled paths stay apart: within one element, one that lies on another could cut a hole in it.
    if (open_ != Open::path || path.paint != paint_ || path.paint.fill) open(Open::path, "<path", path.paint, " d=\"");
    const Point* previous = nullptr;
    for (const Point& point : path.points) {
      if (previous != nullptr && point.y == previous->y) {
        out_ << 'H' << point.x;
      } else if (previous != nullptr && point.x == previous->x) {
        out_ << 'V' << point.y;
      } else {
        out_ << (previous == nullptr ? 'M' : 'L') << point.x << ' ' << point.y;
      }
      previous = &point;
    }
    if (path.closed) out_ << 'Z';
  }

  void operator()(const Words& words) {
    if (open_ != Open::words || words.font != font_) open(words.font);
    out_ << "<text x=\"" << words.place.x << "\" y=\"" << words.place.y << "\">";
    write_xml_text(out_, words.text);
    out_ << "</text>";
  }

  void close() {
    if (open_ != Open::nothing) out_ << (open_ == Open::path ? "\"/>\n" : "</g>\n");
  }

 private:
  enum class Open : std::uint8_t { nothing, circles, path, words };

  void open(Open kind, std::string_view start, const Paint& paint, std::string_view end) {
    close();
    open_ = kind;
    paint_ = paint;
    out_ << start << " fill=\"" << (paint.fill ? '#' + paint.fill->hex() : "none") << '"';
    if (paint.stroke) out_ << " stroke=\"#" << paint.stroke->hex() << "\" stroke-width=\"" << paint.stroke_width << '"';
    out_ << end;
  }

  void open(const Font& font) {
    close();
    open_ = Open::words;
    font_ = font;
    out_ << "<g fill=\"#" << font.colour.hex() << "\" font-size=\"" << font.size << '"';
    if (font.bold) out_ << " font-weight=\"bold\"";
    if (font.anchor != Anchor::start) out_ << " text-anchor=\"" << (font.anchor == Anchor::end ? "end\"" : "middle\"");
    out_ << '>';
  }

  Buffer& out_;
  Open open_ = Open::nothing;
  Paint paint_;
  Font font_;
};

}  // namespace

void write_svg(Buffer& out, const Drawing& drawing, int width) {
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width=")" << width << "\" height=\""
      << drawing.height_at(width) << "\" viewBox=\"0 0 " << drawing.width << ' ' << drawing.height
      << "\" font-family=\"Helvetica,Arial,sans-serif\">\n<title>";
  write_xml_text(out, drawing.title);
  out << "</title>\n";
  SvgWriter writer(out);
  for (const Figure& figure : drawing.figures) std::visit(writer, figure);
  writer.close();
  out << "</svg>\n";
}

}  // namespace flipbook::diagrams
