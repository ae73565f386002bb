find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
include(Catch)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(flipbook_test_support STATIC ${support})
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(flipbook_test_support PUBLIC flipbook::formats Catch2::Catch2 fmt::fmt Threads::Threads)
target_compile_definitions(flipbook_test_support PUBLIC FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                        FLIPBOOK_BUILD_DIR="${PROJECT_BINARY_DIR}")
# Tests spend their time in the code under test, and Catch2 is slow to optimise.
target_compile_options(flipbook_test_support PUBLIC -O0)

file(GLOB sources CONFIGURE_DEPENDS core/*_test.cpp formats/*_test.cpp cli/*_test.cpp)
add_executable(flipbook_tests ${sources})
target_link_libraries(flipbook_tests PRIVATE flipbook_test_support)
add_dependencies(flipbook_tests flipbook)
catch_discover_tests(flipbook_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 300)
include(diagrams.cmake OPTIONAL)

# Each file in bench/ and training/ is a program of its own, built on request or by the target `tools`.
add_custom_target(tools)
file(GLOB programs CONFIGURE_DEPENDS bench/*.cpp training/*.cpp)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${name} PRIVATE flipbook::formats fmt::fmt Threads::Threads)
  add_dependencies(tools ${name})
endforeach()
