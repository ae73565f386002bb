# Settings shared by every target.

set(FLIPBOOK_UNIT_BYTES 0 CACHE STRING "The most source in one unit of a unity build; 0 for a whole room in each")

add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                    $<$<BOOL:${FLIPBOOK_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees overlapping or endless copies in every `"text" + std::string`.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # In a unity build GCC would use up its allowance for inlining, and call memcmp to compare two letters.
  add_compile_options($<$<CONFIG:Release>:--param=inline-unit-growth=100>
                      $<$<CONFIG:Release>:--param=large-function-growth=400>)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # To copy or clear a struct of a few hundred bytes, the string instructions take several times as long as a call.
    add_compile_options($<$<CONFIG:Release>:-mstringop-strategy=libcall>)
  endif()
endif()
# The build type Sanitize compiles quickly: only `core` is optimised, and the debugging information is only the lines.
add_compile_options($<$<CONFIG:Sanitize>:-g1>)
if(EMSCRIPTEN)
  # WebAssembly cannot choose at run time: an engine without its vectors refuses the whole module.
  add_compile_options(-msimd128)
endif()
if(FLIPBOOK_SANITIZE)
  add_compile_options(-fsanitize=${FLIPBOOK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FLIPBOOK_SANITIZE})
endif()

# Sets `variable` to the sources below this directory. Files named *_avx2.cpp and *_avx512.cpp are compiled for those
# instruction sets on x86-64 and left out elsewhere; core/rules/simd.h says which of them may be called.
# Files named *_windows.cpp are for Windows alone, and *_posix.cpp for every other system.
function(flipbook_sources variable)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB_RECURSE avx2 *_avx2.cpp)
  file(GLOB_RECURSE avx512 *_avx512.cpp)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(avx2_flags -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      # GCC 12 would build each constant vector anew from a number, in three instructions, instead of loading it.
      list(APPEND avx2_flags $<$<CONFIG:Release>:-mtune-ctrl=^inter_unit_moves_to_vec>)
    endif()
    # Fused operations would round otherwise than the other paths do.
    set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512cd -mavx512dq -mavx512vl -ffp-contract=off)
    set_source_files_properties(${avx2} PROPERTIES COMPILE_OPTIONS "${avx2_flags}" SKIP_PRECOMPILE_HEADERS ON)
    set_source_files_properties(${avx512} PROPERTIES COMPILE_OPTIONS "${avx512_flags}" SKIP_PRECOMPILE_HEADERS ON)
  else()
    list(FILTER sources EXCLUDE REGEX "_avx(2|512)\\.cpp$")
  endif()
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
    # <windows.h> defines macros such as `near` and `ERROR`, which must reach no other file.
    file(GLOB_RECURSE windows *_windows.cpp)
    set_source_files_properties(${windows} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# In a unity build, joins the target's sources into units. None spans two rooms, such as formats/read and formats/write,
# so a name need only be unique in its room. And none is large, so an edit is quickly compiled.
# COLD is a pattern for the files that no job spends its time in; with less optimisation they compile twice as fast.
# PRECOMPILE names further headers to precompile.
function(flipbook_units target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" COLD PRECOMPILE)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    string(REGEX MATCH "^[a-z]+/" room ${path})
    string(MAKE_C_IDENTIFIER "${room}" room)
    if(given_COLD AND path MATCHES "^(${given_COLD})")
      string(APPEND room cold_)
    endif()
    file(SIZE ${source} size)
    math(EXPR bytes_${room} "0${bytes_${room}} + ${size}")
    if(FLIPBOOK_UNIT_BYTES AND bytes_${room} GREATER FLIPBOOK_UNIT_BYTES)
      math(EXPR unit_${room} "0${unit_${room}} + 1")
      set(bytes_${room} ${size})
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${room}${unit_${room}}0")
    if(room MATCHES "cold_$")
      # A source with options of its own would be left out of its unit, so the unit gets them.
      set(unit ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${room}${unit_${room}}0_cxx.cxx)
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    endif()
  endforeach()
  if(FLIPBOOK_UNIT_BYTES OR NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h ${given_PRECOMPILE})
  endif()
endfunction()

# A static library of the sources below this directory, known as flipbook::<name>. Further arguments are for its units.
function(flipbook_library name)
  flipbook_sources(sources)
  add_library(flipbook_${name} STATIC ${sources})
  flipbook_units(flipbook_${name} ${ARGN})
  add_library(flipbook::${name} ALIAS flipbook_${name})
  string(COMPARE EQUAL "${FLIPBOOK_LIBRARY_SOURCES}" "" is_installed)
  set_target_properties(flipbook_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ${is_installed}
                                                    VISIBILITY_INLINES_HIDDEN ON CXX_VISIBILITY_PRESET hidden)
  target_compile_features(flipbook_${name} PUBLIC cxx_std_20)
  target_include_directories(flipbook_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/flipbook>)
endfunction()
