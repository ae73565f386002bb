# Finds the libraries that flipbook stands on, or builds them for a system that Debian has no packages for.

set(FLIPBOOK_LIBRARY_SOURCES "" CACHE PATH "Build the libraries from their sources in this directory; see cmake/bundled")

if(FLIPBOOK_LIBRARY_SOURCES)
  add_subdirectory(cmake/bundled)
else()
  foreach(package fmt CLI11 LibArchive pugixml simdjson ZLIB BZip2 JPEG Threads Iconv PkgConfig)
    find_package(${package} REQUIRED)
  endforeach()
  find_package(ICU REQUIRED COMPONENTS i18n)
  pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libdeflate liblzma libzstd)
  pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
  pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
endif()
