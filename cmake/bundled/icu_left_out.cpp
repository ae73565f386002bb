// ICU's detector names these in functions that flipbook does not call. They would bring all its converters with them.

#include <uenumimp.h>
#include <unicode/ucnv.h>

#include <cstdlib>

UConverter* ucnv_open(const char* /*name*/, UErrorCode* /*status*/) { std::abort(); }
int32_t ucnv_toUChars(UConverter*, UChar*, int32_t, const char*, int32_t, UErrorCode*) { std::abort(); }
void ucnv_close(UConverter* /*converter*/) { std::abort(); }
const UChar* uenum_unextDefault(UEnumeration*, int32_t*, UErrorCode*) { std::abort(); }
extern "C" UBool utrace_cleanup() { return true; }
