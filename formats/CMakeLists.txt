set(cold_jobs "jobs/(event|official|players|repair|repeated|solv|standings|theoretical|show/(bulletin|names|settings))")
flipbook_library(formats COLD "${cold_jobs}|reports|packing/(archive_l|folder|office|walk|workbook|xml)")
target_link_libraries(
  flipbook_formats
  PUBLIC flipbook::core
  PRIVATE fmt::fmt pugixml::pugixml simdjson::simdjson ZLIB::ZLIB BZip2::BZip2 PkgConfig::codecs
          LibArchive::LibArchive JPEG::JPEG PkgConfig::spng ICU::i18n Iconv::Iconv Threads::Threads ${CMAKE_DL_LIBS})
# For <flipbook/flipbook.h>.
target_include_directories(flipbook_formats INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
include(${PROJECT_SOURCE_DIR}/cmake/diagrams.cmake)
