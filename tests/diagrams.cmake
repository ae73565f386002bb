# What the diagrams' tests need: libraries to read pictures back, and the test of the viewer in Chromium.

target_link_libraries(flipbook_tests PRIVATE pugixml::pugixml)

get_target_property(definitions flipbook_formats INTERFACE_COMPILE_DEFINITIONS)
if("FLIPBOOK_DRAWING=1" IN_LIST definitions AND WIN32)
  target_include_directories(flipbook_tests SYSTEM PRIVATE ${FLIPBOOK_WINDOWS_LIBRARIES}/include/cairo)
  target_link_libraries(flipbook_tests PRIVATE GIF::GIF ${FLIPBOOK_WINDOWS_LIBRARIES}/bin/cairo.dll)
elseif("FLIPBOOK_DRAWING=1" IN_LIST definitions)
  if(NOT TARGET GIF::GIF)
    find_package(GIF REQUIRED)
  endif()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
  target_link_libraries(flipbook_tests PRIVATE GIF::GIF PkgConfig::cairo)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME viewer COMMAND ${PROJECT_SOURCE_DIR}/tests/viewer/run $<TARGET_FILE:flipbook>)
  set_tests_properties(viewer PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 180)
endif()
