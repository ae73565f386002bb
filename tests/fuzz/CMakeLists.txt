find_package(fmt REQUIRED)

add_executable(reader_fuzzer reader_fuzzer.cpp ../support/snapshot.cpp)
target_link_libraries(reader_fuzzer PRIVATE flipbook::formats fmt::fmt)
target_link_options(reader_fuzzer PRIVATE -fsanitize=fuzzer)
