#include "formats/read/unconverted.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "formats/system/path.h"

namespace flipbook {
namespace {

/// Whether a shell would act on the name even between double quotes, as it may on that of a stranger's file.
bool is_unfit_for_shell(std::string_view path) {
  return path.starts_with('-') || path.find_first_of("\"$`!%<") != std::string_view::npos || contains(path, "\\.") ||
         path.ends_with('\\') || std::ranges::any_of(path, [](unsigned char byte) { return byte < ' '; });
}

std::string as_shell_word(const std::string& path) {
  return path.find_first_of(" '()[]{}&;|>*?#~^\\") == std::string::npos ? path : '"' + path + '"';
}

}  // namespace

std::optional<Unconverted> unconverted_kind(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with("%PDF-")) return Unconverted::pdf;
  if (start.starts_with("II*\0"sv) || start.starts_with("MM\0*"sv) ||
      (start.starts_with("RIFF") && contains(start.substr(0, 12), "WEBP")) || start.starts_with("GIF87a") ||
      start.starts_with("GIF89a") ||
      (start.starts_with("BM") && start.size() > 10 && start.substr(6, 4) == "\0\0\0\0"sv))
    return Unconverted::other_picture;
  if (start.size() >= 12 && is_one_of(start.substr(4, 8), {"ftypheic", "ftypheix", "ftypheif", "ftypmif1", "ftyphevc"}))
    return Unconverted::heic;
  return std::nullopt;
}

std::string conversion_advice(Unconverted kind, std::string_view path) {
  if (kind == Unconverted::other_picture) return "this is a TIFF, WebP, GIF or BMP picture; save it as JPEG or PNG";
  const bool is_pdf = kind == Unconverted::pdf;
  const std::string file(!path.empty() && !is_unfit_for_shell(path) ? path : is_pdf ? "FILE.pdf" : "FILE.heic");
  const std::string stem = contains(file_name_of(file), '.') ? file.substr(0, file.rfind('.')) : file;
  return is_pdf ? fmt::format("this is a PDF file; 'pdftoppm -r 200 -png {} {}' makes pictures of its pages",
                              as_shell_word(file), as_shell_word(stem))
                : fmt::format("this is a HEIC picture; 'heif-convert {} {}' makes a JPEG of it", as_shell_word(file),
                              as_shell_word(stem + (extension_of(file) == "jpg" ? ".jpeg" : ".jpg")));
}

}  // namespace flipbook
