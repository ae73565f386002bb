# The target `page`: flipbook.html, with the library in WebAssembly inside it.

flipbook_sources(sources)
add_executable(engine ${sources})
target_link_libraries(engine PRIVATE flipbook::formats fmt::fmt simdjson::simdjson LibArchive::LibArchive
                      c-debug malloc noexit)
# Any higher level of linking runs Binaryen, and conda-forge's is older than its Emscripten can use. The C library is
# the one that comes ready built, which saves half a minute. The stack is as large as on Linux.
target_link_options(engine PRIVATE -O1 -sASSERTIONS=0 -nolibc -Wno-version-check --no-entry
  -Wl,--strip-all -sMODULARIZE -sEXPORT_NAME=startEngine -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB -sFORCE_FILESYSTEM
  -sEXPORTED_FUNCTIONS=_free -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,stringToNewUTF8)

add_custom_target(page ALL
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DNOTICES=${FLIPBOOK_NOTICES}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake
  DEPENDS engine VERBATIM)
