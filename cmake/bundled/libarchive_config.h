// What libarchive's own probes would find on the systems for which we build it.

#define __LIBARCHIVE_CONFIG_H_INCLUDED 1

#define HAVE_ERRNO_H 1
#define HAVE_FCNTL_H 1
#define HAVE_INTTYPES_H 1
#define HAVE_LIMITS_H 1
#define HAVE_LOCALE_H 1
#define HAVE_STDARG_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDLIB_H 1
#define HAVE_STRING_H 1
#define HAVE_SYS_STAT_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_TIME_H 1
#define HAVE_UNISTD_H 1
#define HAVE_WCHAR_H 1
#define HAVE_WCTYPE_H 1
#define HAVE_ZLIB_H 1
#define HAVE_BZLIB_H 1
#define HAVE_ZSTD_H 1
#define HAVE_LIBZSTD 1
#define HAVE_LZMA_H 1
#define HAVE_LIBLZMA 1
#define HAVE_EILSEQ 1
#define HAVE_INTMAX_T 1
#define HAVE_UINTMAX_T 1
#define HAVE_WCHAR_T 1
#define HAVE_MEMMOVE 1
#define HAVE_STRCHR 1
#define HAVE_STRDUP 1
#define HAVE_STRRCHR 1
#define HAVE_WCSCMP 1
#define HAVE_WCSCPY 1
#define HAVE_WCSLEN 1
#define HAVE_WMEMCMP 1
#define HAVE_WMEMCPY 1
#define HAVE_WMEMMOVE 1
#define HAVE_MBRTOWC 1
#define HAVE_WCRTOMB 1
#define HAVE_SETLOCALE 1
#define HAVE_DECL_SIZE_MAX 1
#define HAVE_DECL_SSIZE_MAX 1
#define HAVE_DECL_UINT32_MAX 1
#define HAVE_DECL_INT32_MAX 1
#define HAVE_DECL_INT32_MIN 1
#define HAVE_DECL_UINT64_MAX 1
#define HAVE_DECL_INT64_MAX 1
#define HAVE_DECL_INT64_MIN 1
#define HAVE_DECL_UINTMAX_MAX 1
#define HAVE_DECL_INTMAX_MAX 1
#define HAVE_DECL_INTMAX_MIN 1

#ifdef _WIN32
#define HAVE_WINCRYPT_H 1
#define HAVE_IO_H 1
#define uid_t short
#define gid_t short
#define id_t short
// File names are UTF-8, as on other systems, whatever the user's code page is.
#include <locale.h>
#define setlocale(category, name) "utf8.65001"
#include <windows.h>
#define GetOEMCP() CP_UTF8
#else
#define _GNU_SOURCE 1
#define ICONV_CONST
#define MAJOR_IN_SYSMACROS 1
#define HAVE_ICONV 1
#define HAVE_ICONV_H 1
#define HAVE_LANGINFO_H 1
#define HAVE_NL_LANGINFO 1
#define HAVE_MKSTEMP 1
#define HAVE_SYS_TIME_H 1
#define HAVE_FCNTL 1
#ifndef __EMSCRIPTEN__
#define HAVE_ARC4RANDOM_BUF 1
#endif
#define HAVE_LOCALTIME_R 1
#endif
