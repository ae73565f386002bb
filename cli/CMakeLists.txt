flipbook_sources(sources)
list(FILTER sources EXCLUDE REGEX "/cli/(web|python)/[a-z_/]+\\.cpp$")
add_executable(flipbook ${sources})
flipbook_units(flipbook COLD ".")
target_link_libraries(flipbook PRIVATE flipbook::formats CLI11::CLI11 fmt::fmt Threads::Threads)
set_source_files_properties(interface/manual.cpp PROPERTIES COMPILE_DEFINITIONS FLIPBOOK_VERSION="${PROJECT_VERSION}")
# CLI11 is large and runs once, so it is compiled alone and with little optimisation.
set_source_files_properties(interface/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                                                               COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
