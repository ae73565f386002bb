set(cold_jobs "jobs/(event/(event_archive|publish)|official|players|repair|repeated|solv|standings|theoretical|show/(bulletin|names|settings))")
flipbook_library(formats COLD "${cold_jobs}|reports|packing/(archive_l|folder|office|walk|workbook|xml)")
target_link_libraries(
  flipbook_formats
  PUBLIC flipbook::core
  PRIVATE fmt::fmt pugixml::pugixml simdjson::simdjson ZLIB::ZLIB BZip2::BZip2 PkgConfig::codecs
          Iconv::Iconv Threads::Threads ${CMAKE_DL_LIBS})
flipbook_use_on_demand(LibArchive::LibArchive "${LibArchive_LIBRARY}" libarchive.so.13 FLIPBOOK_ARCHIVE_LIBRARY)
flipbook_use_on_demand(ICU::i18n "${ICU_I18N_LIBRARY_RELEASE}" libicui18n.so.${icu_release} FLIPBOOK_ICU_LIBRARY)
flipbook_use_on_demand(JPEG::JPEG "${JPEG_LIBRARY_RELEASE}" libjpeg.so.${JPEG_VERSION} FLIPBOOK_JPEG_LIBRARY)
flipbook_use_on_demand(PkgConfig::spng "${pkgcfg_lib_spng_spng}" libspng.so.0 FLIPBOOK_SPNG_LIBRARY)
configure_file(system/library_files.h.in ${PROJECT_BINARY_DIR}/generated/library_files.h @ONLY)
# For <flipbook/flipbook.h>.
target_include_directories(flipbook_formats INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
include(${PROJECT_SOURCE_DIR}/cmake/diagrams.cmake)
