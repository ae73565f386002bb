find_package(fmt REQUIRED)

flipbook_library(core)
target_link_libraries(flipbook_core PRIVATE fmt::fmt)
