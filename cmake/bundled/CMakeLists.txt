# The libraries, built from Debian's source packages as `cmake/ports.sh` unpacks them, under the names that
# find_package would give them. Only the parts that flipbook calls are built, and the libraries' own build systems are
# not run: when cross-compiling, their probes take longer than the compiler does.

enable_language(C)
set(from ${FLIPBOOK_LIBRARY_SOURCES})
set(CMAKE_UNITY_BUILD OFF)
set_directory_properties(PROPERTIES COMPILE_OPTIONS -w)

# bundle(TARGET DIRECTORY <in the sources> [HEADERS ...] [FILES <patterns>] [OWN_HEADERS ...] [DEFINE ...] [DECLARE ...])
# DEFINE is for the library alone, and DECLARE for its users too.
function(bundle target)
  cmake_parse_arguments(PARSE_ARGV 1 its "" DIRECTORY "HEADERS;FILES;OWN_HEADERS;DEFINE;DECLARE")
  string(MAKE_C_IDENTIFIER bundled_${target} name)
  foreach(list HEADERS FILES OWN_HEADERS)
    list(TRANSFORM its_${list} PREPEND ${from}/${its_DIRECTORY}/)
  endforeach()
  if(its_FILES)
    file(GLOB sources ${its_FILES})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${name} PRIVATE ${its_HEADERS} ${its_OWN_HEADERS})
    target_compile_definitions(${name} PRIVATE ${its_DEFINE} ${its_DECLARE})
  else()
    add_library(${name} INTERFACE)
  endif()
  target_include_directories(${name} SYSTEM INTERFACE ${its_HEADERS})
  target_compile_definitions(${name} INTERFACE ${its_DECLARE})
  add_library(${target} ALIAS ${name})
endfunction()

bundle(fmt::fmt DIRECTORY fmtlib HEADERS include FILES src/format.cc)
bundle(CLI11::CLI11 DIRECTORY cli11 HEADERS include)
bundle(Catch2::Catch2 DIRECTORY catch2 HEADERS single_include)
bundle(pugixml::pugixml DIRECTORY pugixml HEADERS src FILES src/pugixml.cpp DECLARE $<$<BOOL:${EMSCRIPTEN}>:PUGIXML_NO_XPATH>)
bundle(simdjson::simdjson DIRECTORY simdjson HEADERS singleheader FILES singleheader/simdjson.cpp)
bundle(PkgConfig::utf8proc DIRECTORY utf8proc HEADERS . FILES utf8proc.c DECLARE UTF8PROC_STATIC)
bundle(GIF::GIF DIRECTORY giflib HEADERS . FILES [de]gif_lib.c gifalloc.c gif_err.c gif_hash.c openbsd-reallocarray.c)
bundle(ZLIB::ZLIB DIRECTORY zlib HEADERS .
       FILES adler32.c compress.c crc32.c deflate.c trees.c inffast.c inflate.c inftrees.c zutil.c)
bundle(BZip2::BZip2 DIRECTORY bzip2 HEADERS .
       FILES blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)
bundle(codecs::deflate DIRECTORY libdeflate HEADERS .
       FILES lib/crc32.c lib/deflate_compress.c lib/gzip_compress.c lib/utils.c lib/*/cpu_features.c)
# Without inlining, and without the slower strategies' copies for each size, it compiles in a fifth of the time.
bundle(codecs::zstd DIRECTORY libzstd/lib HEADERS . FILES common/*.c compress/*.c decompress/*.c
       DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0 ZSTD_TRACE=0)
bundle(codecs::lzma DIRECTORY xz-utils/src/liblzma HEADERS api
       OWN_HEADERS common check lz lzma rangecoder delta simple ../common
       FILES check/check.c check/crc*_fast.c check/crc*_table.c check/sha256.c common/block_*.c common/common.c
             common/filter_[cdef]*.c common/index.c common/index_encoder.c common/index_hash.c common/vli_*.c
             common/stream_buffer_encoder.c common/stream_decoder.c common/stream_flags_*.c lz/*.c lzma/lzma*.c
             lzma/fastpos_table.c common/alone_decoder.c rangecoder/price_table.c
       DEFINE HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H HAVE_CHECK_CRC32 HAVE_CHECK_CRC64 HAVE_CHECK_SHA256
              HAVE_DECODER_LZMA1 HAVE_DECODER_LZMA2 HAVE_ENCODER_LZMA2 HAVE_MF_BT2 HAVE_MF_BT3 HAVE_MF_BT4 HAVE_MF_HC3
              HAVE_MF_HC4
       DECLARE LZMA_API_STATIC)
bundle(PkgConfig::codecs DIRECTORY .)
target_link_libraries(bundled_PkgConfig__codecs INTERFACE codecs::deflate codecs::zstd codecs::lzma)

bundle(PkgConfig::spng DIRECTORY libspng/spng HEADERS . FILES spng.c DEFINE SPNG_DISABLE_OPT DECLARE SPNG_STATIC)
target_link_libraries(bundled_PkgConfig__spng PRIVATE ZLIB::ZLIB)

# Only the decoder, without its assembly.
bundle(JPEG::JPEG DIRECTORY libjpeg-turbo HEADERS .
       FILES jaricom.c jcomapi.c jdapi*.c jdarith.c jdatasrc.c jdcoefct.c jdcolor.c jddctmgr.c jdhuff.c jdinput.c
             jdma*.c jdmerge.c jdphuff.c jdpostct.c jdsample.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jquant?.c
             jsimd_none.c jutils.c)
# Its headers' settings, under the names that its own build gives them.
function(configure_libjpeg)
  file(STRINGS ${from}/libjpeg-turbo/CMakeLists.txt version_line REGEX "^set\\(VERSION [0-9.]+\\)")
  string(REGEX MATCH "[0-9.]+" VERSION "${version_line}")
  set(JPEG_LIB_VERSION 62)
  set(BITS_IN_JSAMPLE 8)
  set(D_ARITH_CODING_SUPPORTED ON)
  set(MEM_SRCDST_SUPPORTED ON)
  set(INLINE inline)
  set(SIZE_T __SIZEOF_SIZE_T__)
  foreach(header jconfig.h jconfigint.h jversion.h)
    configure_file(${from}/libjpeg-turbo/${header}.in libjpeg/${header})
  endforeach()
  target_include_directories(bundled_JPEG__JPEG SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/libjpeg)
endfunction()
configure_libjpeg()
# Its handler of errors throws, through its own frames.
target_compile_options(bundled_JPEG__JPEG PRIVATE $<IF:$<BOOL:${EMSCRIPTEN}>,-fwasm-exceptions,-fexceptions>)

set(archive_parts
    acl check_magic cryptor entry entry_sparse entry_xattr hmac ppmd8 random rb read read_add_passphrase read_open_memory
    read_set_options read_support_format_tar read_support_format_zip options string string_sprintf util virtual)
if(EMSCRIPTEN)
  list(APPEND archive_parts write write_set_passphrase write_set_format write_set_format_zip)
elseif(WIN32)
  list(APPEND archive_parts windows)
endif()
list(TRANSFORM archive_parts REPLACE "(.+)" "archive_\\1.c")
bundle(LibArchive::LibArchive DIRECTORY libarchive/libarchive HEADERS . FILES ${archive_parts}
       DEFINE PLATFORM_CONFIG_H="${CMAKE_CURRENT_SOURCE_DIR}/libarchive_config.h" DECLARE LIBARCHIVE_STATIC)
target_link_libraries(bundled_LibArchive__LibArchive PRIVATE ZLIB::ZLIB BZip2::BZip2 codecs::zstd codecs::lzma)

# Only the detector of encodings, which needs none of ICU's 30 MB of data.
bundle(ICU::i18n DIRECTORY icu/source HEADERS common i18n
       FILES i18n/csdetect.cpp i18n/csmatch.cpp i18n/csr*.cpp i18n/inputext.cpp i18n/ucsdet.cpp i18n/ucln_in.cpp
             common/cmemory.cpp common/cstring.cpp common/uarrsort.cpp common/ucln_cmn.cpp common/umutex.cpp
             common/uobject.cpp
       DEFINE U_COMMON_IMPLEMENTATION U_I18N_IMPLEMENTATION U_ENABLE_TRACING=0 DECLARE U_STATIC_IMPLEMENTATION)
target_sources(bundled_ICU__i18n PRIVATE icu_left_out.cpp)

bundle(Threads::Threads DIRECTORY .)
if(NOT EMSCRIPTEN)
  target_link_libraries(bundled_Threads__Threads INTERFACE -pthread)
endif()

# Elsewhere iconv is in the C library.
bundle(Iconv::Iconv DIRECTORY .)
if(WIN32)
  target_include_directories(bundled_Iconv__Iconv SYSTEM INTERFACE ${FLIPBOOK_WINDOWS_LIBRARIES}/include/iconv)
  target_link_libraries(bundled_Iconv__Iconv INTERFACE ${FLIPBOOK_WINDOWS_LIBRARIES}/bin/iconv.dll)
endif()

# The libraries' licences, which go with whatever holds their code.
set(notices ${PROJECT_BINARY_DIR}/generated/libraries.txt)
set(FLIPBOOK_NOTICES ${notices} PARENT_SCOPE)
set(text "This software is based in part on the work of the Independent JPEG Group.\n\n")
foreach(licence bzip2/LICENSE cli11/LICENSE fmtlib/LICENSE.rst giflib/COPYING icu/LICENSE libarchive/COPYING
                libdeflate/COPYING libjpeg-turbo/LICENSE.md libjpeg-turbo/README.ijg libspng/LICENSE libzstd/LICENSE
                pugixml/LICENSE.md simdjson/LICENSE utf8proc/LICENSE.md xz-utils/COPYING zlib/LICENSE)
  file(READ ${from}/${licence} terms)
  string(APPEND text "======== ${licence}\n\n${terms}\n")
endforeach()
file(CONFIGURE OUTPUT ${notices} CONTENT "@text@" @ONLY)
