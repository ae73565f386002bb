# What `cmake --install` installs, in two components: the program and the library.

include(CMakePackageConfigHelpers)

# The installed program goes on finding libraries that are not the system's.
set_target_properties(flipbook PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS flipbook COMPONENT program)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(DIRECTORY samples DESTINATION ${CMAKE_INSTALL_DATADIR}/flipbook COMPONENT program)

# The program writes its own manual page and completions.
set(FLIPBOOK_HOST_PROGRAM "" CACHE FILEPATH "When cross-compiling, a flipbook that runs here and writes the manual page")
add_custom_target(manuals ALL)
function(flipbook_manual kind directory name)
  set(file ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(OUTPUT ${file} COMMAND ${writer} manual ${kind} --output ${file} DEPENDS ${writer} VERBATIM)
  target_sources(manuals PRIVATE ${file})
  install(FILES ${file} DESTINATION ${directory} COMPONENT program)
endfunction()

set(writer flipbook)
if(FLIPBOOK_HOST_PROGRAM)
  set(writer ${FLIPBOOK_HOST_PROGRAM})
endif()
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR AND NOT FLIPBOOK_HOST_PROGRAM)
  message(STATUS "Without CMAKE_CROSSCOMPILING_EMULATOR or FLIPBOOK_HOST_PROGRAM there is no manual page or completion.")
else()
  flipbook_manual(man ${CMAKE_INSTALL_MANDIR}/man1 flipbook.1)
  flipbook_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions flipbook)
  flipbook_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _flipbook)
  flipbook_manual(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d flipbook.fish)
endif()

configure_file(cmake/install_headers.cmake.in generated/install_headers.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/generated/install_headers.cmake COMPONENT library)

get_target_property(definitions flipbook_formats INTERFACE_COMPILE_DEFINITIONS)
set(has_drawing OFF)
if("FLIPBOOK_DRAWING=1" IN_LIST definitions)
  set(has_drawing ON)
endif()

set(config_directory ${CMAKE_INSTALL_LIBDIR}/cmake/flipbook)
set(config ${PROJECT_BINARY_DIR}/generated/flipbook-config)
configure_file(cmake/flipbook-config.cmake.in ${config}.cmake @ONLY)
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS flipbook_core flipbook_formats EXPORT flipbook-targets COMPONENT library)
install(EXPORT flipbook-targets NAMESPACE flipbook:: DESTINATION ${config_directory} COMPONENT library)
install(FILES ${config}.cmake ${config}-version.cmake DESTINATION ${config_directory} COMPONENT library)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/packages.cmake)
endif()
