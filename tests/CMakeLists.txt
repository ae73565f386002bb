# Each file in bench/ and training/ is a program of its own, and so is the folder bench/benchmark/. They are built
# on request or by the target `tools`.
add_custom_target(tools)
file(GLOB programs CONFIGURE_DEPENDS bench/*.cpp training/*.cpp)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${name} PRIVATE flipbook::formats fmt::fmt Threads::Threads)
  add_dependencies(tools ${name})
endforeach()
file(GLOB groups CONFIGURE_DEPENDS bench/benchmark/*.cpp)
add_executable(benchmark EXCLUDE_FROM_ALL ${groups})
target_link_libraries(benchmark PRIVATE flipbook::formats fmt::fmt Threads::Threads)
target_compile_definitions(benchmark PRIVATE FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(tools benchmark)

if(FLIPBOOK_LIBRARY_SOURCES)
  list(APPEND CMAKE_MODULE_PATH ${FLIPBOOK_LIBRARY_SOURCES}/catch2/contrib)
else()
  find_package(Catch2 QUIET)
endif()
if(NOT TARGET Catch2::Catch2)
  message(STATUS "Catch2 was not found, so the tests are off. On Debian 12, install catch2.")
  return()
endif()
include(Catch)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(flipbook_test_support OBJECT ${support})
# Catch2's own code needs no checks. It keeps the thread sanitizer, since the linker may choose its copy of shared_ptr's
# counting for everyone, and unseen counts look like races.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -fno-sanitize=address,undefined)
target_link_libraries(flipbook_test_support PUBLIC flipbook::formats Catch2::Catch2 fmt::fmt Threads::Threads)
target_compile_definitions(flipbook_test_support PUBLIC FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                        FLIPBOOK_BUILD_DIR="${PROJECT_BINARY_DIR}")
if(CMAKE_CROSSCOMPILING_EMULATOR)
  # The tests call `flipbook` by name, from a shell.
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/emulated/flipbook
       CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:flipbook>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
# Tests spend their time in the code under test, and Catch2 is slow to optimise.
target_compile_options(flipbook_test_support PUBLIC -O0)

add_executable(flipbook_tests)
set(directories core formats)
# The tests of the command line take it for a program of this system, with its signals, limits and terminals.
if(NOT CMAKE_CROSSCOMPILING)
  list(APPEND directories cli)
endif()
foreach(directory ${directories})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*_test.cpp)
  target_sources(flipbook_tests PRIVATE ${sources})
endforeach()
flipbook_units(flipbook_tests PRECOMPILE support/catch.h)
target_link_libraries(flipbook_tests PRIVATE flipbook_test_support)
add_dependencies(flipbook_tests flipbook)

set(FLIPBOOK_TEST_SPEC "" CACHE STRING "Which of Catch2's tests CTest runs, such as [pipeline]; empty for all")
# Catch2 2 exits with 0 if a test's name, read as a pattern, matches nothing.
# On Windows, tests/windows/run runs them.
if(NOT WIN32)
  catch_discover_tests(
    flipbook_tests TEST_SPEC ${FLIPBOOK_TEST_SPEC}
    PROPERTIES LABELS catch TIMEOUT 300 SKIP_REGULAR_EXPRESSION "SKIPPED:"
               FAIL_REGULAR_EXPRESSION "No.test.cases.matched")
endif()
include(diagrams.cmake OPTIONAL)

if(NOT FLIPBOOK_SANITIZE AND NOT CMAKE_CROSSCOMPILING AND NOT FLIPBOOK_LIBRARY_SOURCES)
  add_subdirectory(install)
endif()
