# This machine, with Clang and libc++: the compiler and the standard library of macOS.

set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
# FLIPBOOK_LIBCXX has the library's include/ and lib/.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FLIPBOOK_LIBCXX)
set(CMAKE_CXX_FLAGS_INIT "-nostdinc++ -isystem ${FLIPBOOK_LIBCXX}/include/c++/v1")
set(CMAKE_EXE_LINKER_FLAGS_INIT -nostdlib++)
set(CMAKE_CXX_STANDARD_LIBRARIES "${FLIPBOOK_LIBCXX}/lib/libc++.a ${FLIPBOOK_LIBCXX}/lib/libc++abi.a")
