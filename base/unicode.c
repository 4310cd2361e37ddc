#include "base/unicode.h"

#include <assert.h>
#include <utf8proc.h>

// Past Unicode. Adding a byte that is not UTF-8 gives a value that no character has.
enum { INVALID_BYTE = 0x110000 };

static uint32_t take_exact(Str *text)
{
    utf8proc_int32_t character = 0;
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text->start;
    const utf8proc_ssize_t length =
        utf8proc_iterate(bytes, (utf8proc_ssize_t)text->length, &character);
    *text = str_skip(*text, length > 0 ? (size_t)length : 1);
    return length > 0 ? (uint32_t)character : INVALID_BYTE + (uint32_t)*bytes;
}

uint32_t unicode_take(Str *text)
{
    const uint32_t character = take_exact(text);
    return character < INVALID_BYTE ? character : UNICODE_REPLACEMENT;
}

static Str after_ascii_words(Str text)
{
    uint64_t word = 0;
    for (; text.length >= sizeof word; text = str_skip(text, sizeof word)) {
        memcpy(&word, text.start, sizeof word);
        if (word & 0x8080808080808080U) break;
    }
    return text;
}

const char *unicode_first_invalid(Str text)
{
    for (text = after_ascii_words(text); text.length > 0; text = after_ascii_words(text)) {
        const char *start = text.start;
        assert(start);
        if (take_exact(&text) >= INVALID_BYTE) return start;
    }
    return NULL;
}

size_t unicode_length(Str text)
{
    size_t length = 0;
    for (; text.length > 0; length++) unicode_take(&text);
    return length;
}

size_t unicode_text_width(Str text)
{
    size_t width = 0;
    while (text.length > 0) width += (size_t)utf8proc_charwidth((int32_t)unicode_take(&text));
    return width;
}

void unicode_append(Buffer *out, uint32_t character)
{
    utf8proc_uint8_t bytes[4];
    const utf8proc_ssize_t length = utf8proc_encode_char((int32_t)character, bytes);
    buffer_append(out, (Str){(const char *)bytes, (size_t)length});
}

void unicode_append_valid(Buffer *out, Str text)
{
    for (const char *invalid; (invalid = unicode_first_invalid(text));) {
        buffer_append(out, str_between(text.start, invalid));
        buffer_format(out, "\\x%02x", (unsigned char)*invalid);
        text = str_between(invalid + 1, str_end(text));
    }
    buffer_append(out, text);
}

Str unicode_as_utf8(Arena *arena, Str text)
{
    if (!unicode_first_invalid(text)) return text;
    Buffer valid = {.memory = arena->memory};
    if (buffer_reserve(&valid, text.length)) unicode_append_valid(&valid, text);
    return buffer_finish(&valid, arena);
}

// Going through the capital joins letters that share one, such as the two small sigmas. As on
// Windows, no other letter is a case of an ASCII one: a dotless i is not an I.
static uint32_t take_folded(Str *text)
{
    const char first = text->start[0];
    if (!(first & 0x80)) {
        *text = str_skip(*text, 1);
        return (uint32_t)to_lower(first);
    }
    const uint32_t character = take_exact(text);
    if (character >= INVALID_BYTE) return character;
    const uint32_t folded = (uint32_t)utf8proc_tolower(utf8proc_toupper((int32_t)character));
    return folded < 0x80 ? character : folded;
}

// Takes off both what they start with in common. Returns the order of the characters that differ,
// or 0 if one text ran out first.
static int take_common_start(Str *a, Str *b)
{
    while (a->length > 0 && b->length > 0) {
        const uint32_t first = take_folded(a);
        const uint32_t second = take_folded(b);
        if (first != second) return first < second ? -1 : 1;
    }
    return 0;
}

int unicode_compare_nocase(Str a, Str b)
{
    const int order = take_common_start(&a, &b);
    return order != 0 ? order : (a.length > 0) - (b.length > 0);
}

bool unicode_equal_nocase(Str a, Str b)
{
    return unicode_compare_nocase(a, b) == 0;
}

bool unicode_starts_with_nocase(Str text, Str prefix)
{
    return take_common_start(&text, &prefix) == 0 && prefix.length == 0;
}

void unicode_append_folded(Buffer *out, Str text)
{
    while (text.length > 0) {
        const uint32_t character = take_folded(&text);
        if (character >= INVALID_BYTE) {
            buffer_push(out, (char)(character - INVALID_BYTE));
        } else {
            unicode_append(out, character);
        }
    }
}

void unicode_append_printable(Buffer *out, Str text)
{
    while (text.length > 0) {
        const uint32_t character = take_exact(&text);
        const utf8proc_category_t category = utf8proc_category((int32_t)character);
        if (character >= INVALID_BYTE || category == UTF8PROC_CATEGORY_CC) {
            buffer_format(out, "\\x%02x", (unsigned)(character & 0xFF));
        } else if (category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
                   category == UTF8PROC_CATEGORY_ZP) {
            buffer_format(out, character > 0xFFFF ? "\\U%08x" : "\\u%04x", (unsigned)character);
        } else {
            unicode_append(out, character);
        }
    }
}
