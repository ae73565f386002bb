#include "formats/diagrams/tex.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/encoding/escape.h"

namespace flipbook::diagrams {
namespace {

constexpr std::string_view tex_start =
    R"tex(% Othello diagrams. Compile this file, or \input it in a document that loads tikz.
% Define \flipbookwidth first to change their size, and \flipbookwide to choose a font for Japanese or Chinese.
\ifdefined\tikzpicture
  \def\flipbookend{}%
\else
  \documentclass{article}
  \usepackage{tikz}
  \ifdefined\Umathcode
    \newcommand\flipbookwide[1]{{\font\flipbookfont="Noto Sans CJK JP" at 10pt \flipbookfont#1}}
  \else
    \usepackage[T1]{fontenc}
    \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \fi
  \pagestyle{empty}
  \def\flipbookend{\end{document}}
  \begin{document}
  \raggedright
\fi
\providecommand\flipbookwidth{58mm}%
% pdfLaTeX stops at a character that it does not know; a question mark stands for it instead.
\providecommand\flipbookchar[1]{\ifdefined\Umathcode#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else?\fi\fi}%
\providecommand\flipbookwide[1]{\flipbookchar{#1}}%
\providecommand\flipbookfit[2]{\resizebox{\ifdim\width>#1 #1\else\width\fi}{\height}{#2}}%
)tex";

/// A unit of the drawing is a quarter of a point before the picture is scaled, so this size is 10-point type.
constexpr double ten_points = 40;

void write_tex_character(Buffer& out, char c) {
  switch (c) {
    case '\\': out << "\\textbackslash{}"; break;
    case '<': out << "\\textless{}"; break;
    case '>': out << "\\textgreater{}"; break;
    case '|': out << "\\textbar{}"; break;
    case '~': out << "\\textasciitilde{}"; break;
    case '^': out << "\\textasciicircum{}"; break;
    // TeX's first text fonts have no straight quotation mark.
    case '"': out << "{\\ttfamily\\char34}"; break;
    // These would join their neighbours in ligatures.
    case '-':
    case '`':
    case '\'': out << c << "\\kern0pt{}"; break;
    default: out << (contains("#$%&_{}", c) ? "\\" : "") << c;
  }
}

void write_tex_text(Buffer& out, std::string_view text) {
  while (!text.empty()) {
    const char* start = text.data();
    const bool is_plain = take_character(text) < 0x80;
    const std::string_view character = between(start, text.data());
    if (is_plain) {
      write_tex_character(out, *start);
    } else {
      out << (display_width(character) > 1 ? "\\flipbookwide{" : "\\flipbookchar{") << character << '}';
    }
  }
}

class TikzWriter {
 public:
  explicit TikzWriter(Buffer& out) : out_(out) {}

  void operator()(const Circle& circle) {
    start_path(circle.paint);
    write_point(circle.centre);
    out_ << " circle[radius=" << circle.radius << "];\n";
  }

  void operator()(const Path& path) {
    start_path(path.paint);
    for (const Point& point : path.points) {
      if (&point != path.points.data()) out_ << "--";
      write_point(point);
    }
    out_ << (path.closed ? "--cycle;\n" : ";\n");
  }

  void operator()(const Words& words) {
    static constexpr std::array<std::string_view, 3> anchors{"base west", "base", "base east"};
    const Font& font = words.font;
    const double scale = font.size / ten_points;
    const std::string colour = colour_name(font.colour);
    out_ << fmt::format("\\node[text={},anchor={},scale={:.3f}] at ", colour,
                        anchors.at(static_cast<std::size_t>(font.anchor)), scale);
    write_point(words.place);
    const bool may_overflow = words.text.size() > 2;
    out_ << " {" << (font.bold ? "\\bfseries " : "");
    if (may_overflow) out_ << fmt::format("\\flipbookfit{{{:.1f}pt}}{{", words.room / 4.0 / scale);
    write_tex_text(out_, words.text);
    out_ << (may_overflow ? "}};\n" : "};\n");
  }

 private:
  /// Defines the colour when it is first used.
  std::string colour_name(Rgb colour) {
    std::string name = "c" + colour.hex();
    if (std::find(defined_.begin(), defined_.end(), colour) == defined_.end()) {
      defined_.push_back(colour);
      out_ << "\\definecolor{" << name << "}{HTML}{" << colour.hex() << "}\n";
    }
    return name;
  }

  void start_path(const Paint& paint) {
    const std::string fill = paint.fill ? colour_name(*paint.fill) : "none";
    const std::string stroke =
        paint.stroke ? fmt::format(",draw={},line width={}pt", colour_name(*paint.stroke), paint.stroke_width / 4.0)
                     : "";
    out_ << "\\path[fill=" << fill << stroke << "] ";
  }

  void write_point(Point point) { out_ << '(' << point.x << ',' << point.y << ')'; }

  Buffer& out_;
  std::vector<Rgb> defined_;
};

}  // namespace

void write_tex_start(Buffer& out) { out << tex_start; }

void write_tex_picture(Buffer& out, const Drawing& drawing) {
  out << "\\resizebox{\\flipbookwidth}{!}{\\begin{tikzpicture}[x=.25pt,y=-.25pt,inner sep=0,outer sep=0,"
         "font=\\fontsize{10}{12}\\sffamily]\n";
  TikzWriter writer(out);
  for (const Figure& figure : drawing.figures) std::visit(writer, figure);
  out << "\\end{tikzpicture}}\n";
}

void write_tex_end(Buffer& out) { out << "\\flipbookend\n"; }

}  // namespace flipbook::diagrams
