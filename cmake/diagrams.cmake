# The diagrams' part of flipbook_formats: the viewer's sources as text, and the drawing libraries.

option(FLIPBOOK_DRAWING "Build the png, gif and pdf outputs, which need Cairo, Pango and giflib" ON)

function(flipbook_embed_viewer)
  set(viewer ${PROJECT_SOURCE_DIR}/formats/diagrams/viewer)
  foreach(kind html css js)
    file(READ ${viewer}/viewer.${kind} viewer_${kind})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${viewer}/viewer.${kind})
  endforeach()
  configure_file(${viewer}/sources.h.in ${PROJECT_BINARY_DIR}/generated/viewer_sources.h @ONLY)
  target_include_directories(flipbook_formats PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
flipbook_embed_viewer()

if(FLIPBOOK_DRAWING)
  pkg_check_modules(pangocairo QUIET pangocairo>=1.44 cairo-pdf>=1.16)
  find_package(GIF 5.1 QUIET)
  if(NOT pangocairo_FOUND OR NOT GIF_FOUND)
    message(WARNING "Cairo, Pango or giflib was not found, so there will be no png, gif or pdf. On Debian, install "
                    "libcairo2-dev, libpango1.0-dev and libgif-dev; -DFLIPBOOK_DRAWING=OFF silences this.")
  endif()
endif()

if(FLIPBOOK_DRAWING AND pangocairo_FOUND AND GIF_FOUND)
  # Only the headers of Cairo and Pango: formats/diagrams/cairo/library.cpp loads them when they are needed.
  target_include_directories(flipbook_formats SYSTEM PRIVATE ${pangocairo_INCLUDE_DIRS})
  target_link_libraries(flipbook_formats PRIVATE GIF::GIF)
  target_compile_definitions(flipbook_formats PUBLIC FLIPBOOK_DRAWING=1)
  if(FLIPBOOK_SANITIZE)
    target_compile_definitions(flipbook_formats PRIVATE FLIPBOOK_SANITIZED)
  endif()
else()
  get_target_property(sources flipbook_formats SOURCES)
  list(FILTER sources EXCLUDE REGEX "/diagrams/cairo/[a-z_]+\\.cpp$")
  set_property(TARGET flipbook_formats PROPERTY SOURCES ${sources})
  target_compile_definitions(flipbook_formats PUBLIC FLIPBOOK_DRAWING=0)
endif()
