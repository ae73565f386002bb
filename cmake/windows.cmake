# The target `zip`: flipbook.exe with the DLL files that it loads, the manual, the samples and the licences.

set(FLIPBOOK_WINDOWS_LIBRARIES "" CACHE PATH "The directory `Library` of conda-forge's Cairo and libiconv for Windows")

add_custom_target(zip
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DOBJDUMP=${CMAKE_OBJDUMP}
          -DLIBRARIES=${FLIPBOOK_WINDOWS_LIBRARIES} -DNOTICES=${FLIPBOOK_NOTICES}
          -P ${CMAKE_CURRENT_LIST_DIR}/windows_zip.cmake
  DEPENDS flipbook VERBATIM)
