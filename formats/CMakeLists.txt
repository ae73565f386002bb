flipbook_library(formats)
target_link_libraries(
  flipbook_formats
  PUBLIC flipbook::core
  PRIVATE fmt::fmt pugixml::pugixml simdjson::simdjson ZLIB::ZLIB BZip2::BZip2 PkgConfig::codecs
          Iconv::Iconv Threads::Threads ${CMAKE_DL_LIBS})
# Linux's own libarchive is loaded when it is first needed; any other is linked.
get_filename_component(archive_directory "${LibArchive_LIBRARY}" DIRECTORY)
set(archive_library libarchive.so.13)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND archive_directory IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES
   AND EXISTS ${archive_directory}/${archive_library})
  target_include_directories(flipbook_formats SYSTEM PRIVATE ${LibArchive_INCLUDE_DIRS})
  target_compile_definitions(flipbook_formats PRIVATE FLIPBOOK_ARCHIVE_LIBRARY="${archive_library}")
else()
  target_link_libraries(flipbook_formats PRIVATE LibArchive::LibArchive)
endif()
# For <flipbook/flipbook.h>.
target_include_directories(flipbook_formats INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
include(${PROJECT_SOURCE_DIR}/cmake/diagrams.cmake)
