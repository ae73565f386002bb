flipbook_library(core COLD "tournament/(review/published|finals)")
target_link_libraries(flipbook_core PRIVATE fmt::fmt PkgConfig::utf8proc)
target_compile_options(flipbook_core PRIVATE $<$<CONFIG:Sanitize>:-O1>)
