# The target `python`: the compiled part of the package `flipbook`, in python/ of the build directory.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)

flipbook_sources(sources)
foreach(shared interface/options session/filter_options session/option_groups session/reading_options)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/cli/${shared}.cpp)
endforeach()
Python_add_library(python MODULE WITH_SOABI ${sources})
set_target_properties(python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python
                                        CXX_VISIBILITY_PRESET hidden UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(python PRIVATE FLIPBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(python PRIVATE flipbook::formats pybind11::headers fmt::fmt Threads::Threads)
target_link_options(python PRIVATE $<$<CONFIG:Release>:-s>)
