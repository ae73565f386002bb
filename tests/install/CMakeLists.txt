# Each test installs the build into a scratch directory, and uses that copy.
list(JOIN CMAKE_PREFIX_PATH : prefixes)
foreach(case library program man bash zsh fish packages)
  add_test(NAME install-${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${case} ${PROJECT_BINARY_DIR})
  # Installing writes a manifest into the build directory.
  set_tests_properties(
    install-${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 180 RESOURCE_LOCK manifest
                               ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_PREFIX_PATH=${prefixes}")
endforeach()
