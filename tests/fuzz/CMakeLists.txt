find_package(fmt REQUIRED)

add_executable(reader_fuzzer reader_fuzzer.cpp ../support/snapshot.cpp)
add_executable(table_fuzzer table_fuzzer.cpp)
add_executable(workbook_fuzzer workbook_fuzzer.cpp)
foreach(fuzzer workbook_fuzzer reader_fuzzer table_fuzzer)
  target_link_libraries(${fuzzer} PRIVATE flipbook::formats fmt::fmt)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
