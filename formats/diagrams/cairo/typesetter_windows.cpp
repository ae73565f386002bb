// clang-format off
#include <windows.h>
#include <usp10.h>
// clang-format on

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "formats/diagrams/cairo/typesetter.h"
#include "formats/system/wide_text.h"

namespace flipbook::diagrams {
namespace {

/// Tried in this order for each run of one script. All but the last two come with Windows 10.
constexpr std::array<std::wstring_view, 10> families{
    L"Segoe UI",      L"Yu Gothic",  L"Microsoft YaHei", L"Microsoft JhengHei", L"Malgun Gothic",
    L"Leelawadee UI", L"Nirmala UI", L"Segoe UI Symbol", L"DejaVu Sans",        L"Noto Sans CJK JP"};
/// Text is measured at this size, where rounding to whole units does not show.
constexpr int measuring_size = 2048;

/// One font, as Uniscribe and as Cairo know it.
struct Face {
  Face(std::wstring_view family, bool is_bold) {
    LOGFONTW wanted{};
    wanted.lfHeight = -measuring_size;
    wanted.lfWeight = is_bold ? FW_BOLD : FW_NORMAL;
    wanted.lfCharSet = DEFAULT_CHARSET;
    wanted.lfOutPrecision = OUT_TT_ONLY_PRECIS;
    wanted.lfPitchAndFamily = VARIABLE_PITCH | FF_SWISS;
    family.copy(wanted.lfFaceName, LF_FACESIZE - 1);
    font = CreateFontIndirectW(&wanted);
    SelectObject(device, font);
    cairo.reset(drawing_library().cairo_win32_font_face_create_for_logfontw(&wanted));
  }
  Face(const Face&) = delete;
  ~Face() {
    ScriptFreeCache(&cache);
    DeleteDC(device);
    DeleteObject(font);
  }

  HDC device = CreateCompatibleDC(nullptr);
  HFONT font = nullptr;
  SCRIPT_CACHE cache = nullptr;
  Owned<cairo_font_face_t, &DrawingLibrary::cairo_font_face_destroy> cairo;
};

/// A run of one script in one font.
struct Shaped {
  Shaped(Face& font, std::wstring_view text, SCRIPT_ANALYSIS script) : face(&font), analysis(script) {
    // Uniscribe's documentation gives this bound.
    glyphs.resize(3 * text.size() / 2 + 16);
    looks.resize(glyphs.size());
    std::vector<WORD> clusters(text.size());
    int count = 0;
    const HRESULT outcome =
        ScriptShape(face->device, &face->cache, text.data(), static_cast<int>(text.size()),
                    static_cast<int>(glyphs.size()), &analysis, glyphs.data(), clusters.data(), looks.data(), &count);
    glyphs.resize(SUCCEEDED(outcome) ? count : 0);
    missing = glyphs.empty() ? text.size() + 1 : std::count(glyphs.begin(), glyphs.end(), 0);
  }

  Face* face;
  SCRIPT_ANALYSIS analysis;
  std::vector<WORD> glyphs;
  std::vector<SCRIPT_VISATTR> looks;
  std::size_t missing;
};

class UniscribeLine : public Line {
 public:
  UniscribeLine(int size, const cairo_font_options_t* options) : size_(size), options_(options) {}

  void append(Shaped run) {
    std::vector<int> advances(run.glyphs.size());
    std::vector<GOFFSET> offsets(run.glyphs.size());
    ABC whole{};
    ScriptPlace(run.face->device, &run.face->cache, run.glyphs.data(), static_cast<int>(run.glyphs.size()),
                run.looks.data(), &run.analysis, advances.data(), offsets.data(), &whole);
    const double scale = size_ / measuring_size;
    auto& [face, placed] = runs_.emplace_back(run.face->cairo.get(), std::vector<cairo_glyph_t>());
    for (std::size_t i = 0; i < run.glyphs.size(); ++i) {
      placed.push_back({run.glyphs[i], width + scale * offsets[i].du, -scale * offsets[i].dv});
      width += scale * advances[i];
    }
  }

  void draw(cairo_t* cairo) const override {
    const DrawingLibrary& library = drawing_library();
    library.cairo_set_font_options(cairo, options_);
    library.cairo_set_font_size(cairo, size_);
    for (const auto& [face, placed] : runs_) {
      library.cairo_set_font_face(cairo, face);
      library.cairo_show_glyphs(cairo, placed.data(), static_cast<int>(placed.size()));
    }
  }

 private:
  double size_;
  const cairo_font_options_t* options_;
  std::vector<std::pair<cairo_font_face_t*, std::vector<cairo_glyph_t>>> runs_;
};

class UniscribeTypesetter : public Typesetter {
 public:
  explicit UniscribeTypesetter(const cairo_font_options_t* options)
      : options_(drawing_library().cairo_font_options_copy(options)) {}

  std::unique_ptr<Line> set(const Words& words) override {
    auto line = std::make_unique<UniscribeLine>(words.font.size, options_.get());
    const std::wstring text = os::widened(words.text);
    std::vector<SCRIPT_ITEM> items(text.size() + 3);
    const SCRIPT_CONTROL control{};
    const SCRIPT_STATE state{};
    int count = 0;
    if (FAILED(ScriptItemize(text.data(), static_cast<int>(text.size()), static_cast<int>(items.size()) - 1, &control,
                             &state, items.data(), &count)))
      return line;
    std::vector<BYTE> levels(count);
    for (int i = 0; i < count; ++i) levels[i] = items[i].a.s.uBidiLevel;
    std::vector<int> from_the_left(count);
    ScriptLayout(count, levels.data(), from_the_left.data(), nullptr);
    for (const int i : from_the_left) {
      const std::wstring run = text.substr(items[i].iCharPos, items[i + 1].iCharPos - items[i].iCharPos);
      line->append(in_best_font(run, items[i].a, words.font.bold));
    }
    return line;
  }

 private:
  Face& face(std::wstring_view family, bool is_bold) {
    return faces_.try_emplace({family, is_bold}, family, is_bold).first->second;
  }

  Shaped in_best_font(std::wstring_view run, SCRIPT_ANALYSIS script, bool is_bold) {
    Shaped best(face(families[0], is_bold), run, script);
    for (std::size_t next = 1; next < families.size() && best.missing > 0; ++next) {
      if (Shaped other(face(families[next], is_bold), run, script); other.missing < best.missing) best = other;
    }
    if (!best.glyphs.empty()) return best;
    // No font has the script. Without shaping, each letter at least shows as a box.
    script.eScript = SCRIPT_UNDEFINED;
    return {face(families[0], is_bold), run, script};
  }

  Owned<cairo_font_options_t, &DrawingLibrary::cairo_font_options_destroy> options_;
  std::map<std::pair<std::wstring_view, bool>, Face> faces_;
};

}  // namespace

std::unique_ptr<Typesetter> make_typesetter(const cairo_font_options_t* options) {
  return std::make_unique<UniscribeTypesetter>(options);
}

}  // namespace flipbook::diagrams
