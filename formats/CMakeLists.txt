find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

flipbook_library(formats)
target_link_libraries(
  flipbook_formats
  PUBLIC flipbook::core
  PRIVATE fmt::fmt LibArchive::LibArchive pugixml::pugixml simdjson::simdjson ZLIB::ZLIB Iconv::Iconv PkgConfig::utf8proc)
include(${PROJECT_SOURCE_DIR}/cmake/diagrams.cmake)
