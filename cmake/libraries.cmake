# Finds the libraries that flipbook stands on, or builds them for a system that Debian has no packages for.

set(FLIPBOOK_LIBRARY_SOURCES "" CACHE PATH "Build the libraries from their sources in this directory; see cmake/bundled")

if(FLIPBOOK_LIBRARY_SOURCES)
  add_subdirectory(cmake/bundled)
else()
  foreach(package fmt CLI11 LibArchive pugixml simdjson ZLIB BZip2 JPEG Threads Iconv PkgConfig)
    find_package(${package} REQUIRED)
  endforeach()
  find_package(ICU REQUIRED COMPONENTS i18n)
  string(REGEX MATCH "^[0-9]+" icu_release "${ICU_VERSION}")
  pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libdeflate liblzma libzstd)
  pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
  pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
endif()

# For a library that is slow to start and that few jobs need. If `path` is the system's own `file`, flipbook_formats gets
# only its headers, and `variable` is set to that file, to load it by. Any other is linked, so that it is found as usual.
function(flipbook_use_on_demand library path file variable)
  cmake_path(GET path PARENT_PATH directory)
  if(path MATCHES "^(/usr)?/lib.*\\.so$" AND directory IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES
     AND EXISTS ${directory}/${file})
    get_target_property(headers ${library} INTERFACE_INCLUDE_DIRECTORIES)
    if(headers)
      target_include_directories(flipbook_formats SYSTEM PRIVATE ${headers})
    endif()
    set(${variable} ${file} PARENT_SCOPE)
  else()
    target_link_libraries(flipbook_formats PRIVATE ${library})
  endif()
endfunction()
