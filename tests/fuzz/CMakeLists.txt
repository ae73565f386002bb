find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)

set(counts_reader stats/merge.cpp stats/report.cpp terminal/table.cpp terminal/console.cpp interface/options.cpp)
list(TRANSFORM counts_reader PREPEND ${PROJECT_SOURCE_DIR}/cli/)

add_executable(reader_fuzzer reader_fuzzer.cpp ../support/snapshot.cpp)
add_executable(table_fuzzer table_fuzzer.cpp ${counts_reader})
foreach(fuzzer reader_fuzzer table_fuzzer)
  target_link_libraries(${fuzzer} PRIVATE flipbook::formats fmt::fmt simdjson::simdjson)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
