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

# The library's interface. A header that is not listed here is free to change.
set(public_headers
    core/analysis/correction.h core/analysis/endgame.h core/analysis/openings.h core/analysis/orientation.h
    core/analysis/position_search.h core/analysis/repair/repair.h core/analysis/solver/solver.h
    core/base/limits.h core/base/text.h
    core/base/arena.h core/record/batch.h core/record/date.h core/record/fault.h core/record/record.h
    core/record/result.h
    core/replay/finding.h core/replay/game.h core/replay/outcome.h core/replay/replay.h core/replay/verdict.h
    core/rules/board.h core/rules/move_generator.h core/rules/position.h core/rules/score.h core/rules/simd.h
    core/rules/square.h core/rules/symmetry.h
    formats/read/input.h formats/read/openings_file.h
    formats/diagrams/describe.h formats/diagrams/diagram.h formats/diagrams/drawing.h formats/diagrams/html.h
    formats/diagrams/pictures.h formats/diagrams/svg.h formats/diagrams/tex.h formats/diagrams/text.h
    formats/diagrams/theme.h
    formats/system/buffer.h formats/system/failure.h
    formats/records/aspect.h formats/records/format.h formats/records/formats.def
    # What the front door needs besides.
    core/query/column.h core/query/filters.h core/query/property.h core/query/sort_key.h
    core/base/key_table.h core/record/origin.h core/record/owned_record.h core/base/request.h
    formats/system/path.h formats/system/memory_file.h formats/system/output.h formats/system/system.h
    formats/jobs/check.h formats/jobs/convert.h formats/jobs/repair.h formats/jobs/score.h formats/jobs/select.h
    formats/jobs/diff.h formats/jobs/edit.h formats/jobs/merge.h formats/jobs/solving.h formats/jobs/standings.h
    core/query/record_edit.h core/query/renaming.h core/tournament/event.h core/tournament/round.h core/tournament/standings.h
    formats/read/findings.h formats/write/game_file.h formats/write/game_writer.h formats/read/games.h
    formats/jobs/job.h formats/read/observer.h formats/read/read_games.h formats/write/write_guard.h
    formats/tables/palette.h formats/tables/table.h)
install(FILES formats/flipbook/flipbook.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/flipbook COMPONENT library)
foreach(header ${public_headers})
  cmake_path(GET header PARENT_PATH directory)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/flipbook/${directory} COMPONENT library)
endforeach()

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
