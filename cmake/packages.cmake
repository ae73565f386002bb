# CPack's packages: a tarball of everything, and Debian packages of the program and of the library.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR "The flipbook developers")
set(CPACK_PACKAGE_CONTACT "The flipbook developers")
string(TOLOWER flipbook-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME flipbook)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The command-line program, with its manual, completions and samples.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# What is loaded with dlopen, dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libarchive13, libicu${icu_release}, libspng0")
if(JPEG_VERSION EQUAL 62)
  string(APPEND CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS ", libjpeg62-turbo")
endif()

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libflipbook-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static libraries and their headers, for CMake's find_package(flipbook).")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "libarchive-dev, libbz2-dev, libdeflate-dev, libfmt-dev, liblzma-dev, libpugixml-dev, libsimdjson-dev")
string(APPEND CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS ", libicu-dev, libutf8proc-dev, libzstd-dev, pkgconf, zlib1g-dev")
string(APPEND CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS ", libjpeg-dev, libspng-dev")

if(has_drawing)
  set(drawing_packages "libpangocairo-1.0-0 (>= 1.44), fonts-dejavu-core")
  string(APPEND CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS ", ${drawing_packages}")
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS fonts-noto-cjk)
  string(APPEND CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS ", libgif-dev")
  set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS ${drawing_packages})
endif()

include(CPack)
