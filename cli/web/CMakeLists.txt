# The target `page`: flipbook.html, with the library in WebAssembly inside it.

flipbook_sources(sources)
add_executable(engine ${sources})
target_link_libraries(engine PRIVATE flipbook::formats fmt::fmt simdjson::simdjson LibArchive::LibArchive)
# Any higher level of linking runs Binaryen, and conda-forge's is older than its Emscripten can use. With assertions,
# the C library that comes ready built is taken. The stack is as large as on Linux.
target_link_options(engine PRIVATE -O1 -sASSERTIONS=1 -sSTACK_OVERFLOW_CHECK=0 -Wno-version-check --no-entry
  -Wl,--strip-all -sMODULARIZE -sEXPORT_NAME=startEngine -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB -sFORCE_FILESYSTEM
  -sEXPORTED_FUNCTIONS=_free -sEXPORTED_RUNTIME_METHODS=FS,stringToNewUTF8,UTF8ToString)

add_custom_target(page ALL
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DNOTICES=${FLIPBOOK_NOTICES}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake
  DEPENDS engine VERBATIM)
