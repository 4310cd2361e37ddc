// Character sets and decimal numbers, by the C library on POSIX.
#include "base/os/os.h"

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <stdlib.h>

bool os_convert_text(Buffer *out, OsCharset to, OsCharset from, Str text)
{
    static const char *const names[] = {[OS_UTF8] = "UTF-8",
                                        [OS_UTF16_LE] = "UTF-16LE",
                                        [OS_UTF16_BE] = "UTF-16BE",
                                        [OS_WINDOWS_1252] = "WINDOWS-1252"};
    iconv_t converter = iconv_open(names[to], names[from]);
    if ((intptr_t)converter == -1) return false;

    char *in = (char *)text.start; // iconv does not write to it
    for (bool has_more = text.length > 0; has_more;) {
        char chunk[4096];
        char *end = chunk;
        size_t room = sizeof chunk;
        has_more = iconv(converter, &in, &text.length, &end, &room) == (size_t)-1 && errno == E2BIG;
        buffer_append(out, str_between(chunk, end));
    }
    iconv_close(converter);
    return text.length == 0;
}

bool os_parse_decimal(Str text, bool is_float, double *value)
{
    char small[128];
    char *copy = text.length < sizeof small ? small : malloc(text.length + 1);
    const locale_t plain = copy ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : (locale_t)0;
    if (plain) {
        memcpy(copy, text.start, text.length);
        copy[text.length] = '\0';
        const locale_t previous = uselocale(plain);
        *value = is_float ? (double)strtof(copy, NULL) : strtod(copy, NULL);
        uselocale(previous);
        freelocale(plain);
    }
    if (copy != small) free(copy);
    return plain != (locale_t)0;
}
