find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(flipbook_test_support STATIC support/main.cpp support/games.cpp)
set_target_properties(flipbook_test_support PROPERTIES UNITY_BUILD OFF)
target_link_libraries(flipbook_test_support PUBLIC flipbook::formats Catch2::Catch2 fmt::fmt Threads::Threads)
target_compile_definitions(flipbook_test_support PUBLIC FLIPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB sources CONFIGURE_DEPENDS core/*_test.cpp formats/*_test.cpp cli/*_test.cpp)
add_executable(flipbook_tests ${sources})
target_link_libraries(flipbook_tests PRIVATE flipbook_test_support)
target_compile_options(flipbook_tests PRIVATE -O1)
add_test(NAME core COMMAND flipbook_tests)

# Each file in bench/ and training/ is a program of its own.
file(GLOB programs CONFIGURE_DEPENDS bench/*.cpp training/*.cpp)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE flipbook::formats fmt::fmt Threads::Threads)
endforeach()
