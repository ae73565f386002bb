# A page is one file, so its sources are joined.

# Sets `variable` to the text of these files of a directory. JavaScript modules become one, which takes an order in
# which each comes after those that it imports, imports of one line each, and no name at the top of two of them.
function(flipbook_join variable directory)
  set(joined "")
  foreach(name ${ARGN})
    file(READ ${directory}/${name} text)
    if(NOT CMAKE_SCRIPT_MODE_FILE)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${directory}/${name})
    endif()
    string(REGEX REPLACE "\nimport [^\n]*" "" text "${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
    string(APPEND joined "${text}")
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()
