find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
find_package(BZip2 REQUIRED)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libdeflate liblzma libzstd)

flipbook_library(formats)
target_link_libraries(
  flipbook_formats
  PUBLIC flipbook::core
  PRIVATE fmt::fmt LibArchive::LibArchive pugixml::pugixml simdjson::simdjson ZLIB::ZLIB BZip2::BZip2 PkgConfig::codecs
          Iconv::Iconv Threads::Threads ${CMAKE_DL_LIBS})
# For <flipbook/flipbook.h>.
target_include_directories(flipbook_formats INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
include(${PROJECT_SOURCE_DIR}/cmake/diagrams.cmake)
