#include "base/unicode.h"

#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00 };

// Windows-1252 is Latin-1 except for these, from 0x80.
static const uint16_t windows_1252[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
};

static bool is_surrogate(uint32_t character)
{
    return (character & ~0x7FFU) == HIGH_SURROGATE;
}

// The length of the UTF-8 sequence that `text` starts with, or 0 if that is not valid.
static size_t decode_utf8(Str text, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)text.start[0];
    *character = lead;
    if (lead < 0x80) return 1;
    if (lead < 0xC0 || lead > 0xF4) return 0;

    const size_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (length > text.length) return 0;
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.start[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (text.start[i] & 0x3F);
    }
    if (value < smallest[length] || value > 0x10FFFF || is_surrogate(value)) return 0;
    *character = value;
    return length;
}

uint32_t unicode_take(Str *text)
{
    uint32_t character = 0;
    const size_t length = decode_utf8(*text, &character);
    *text = str_skip(*text, length > 0 ? length : 1);
    return length == 0 && character < 0xA0 ? windows_1252[character - 0x80] : character;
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
        uint32_t character = 0;
        const size_t length = decode_utf8(text, &character);
        if (length == 0) return text.start;
        text = str_skip(text, length);
    }
    return NULL;
}

size_t unicode_length(Str text)
{
    size_t length = 0;
    for (; text.length > 0; length++) unicode_take(&text);
    return length;
}

static bool within(uint32_t character, uint32_t first, uint32_t last)
{
    return character >= first && character <= last;
}

size_t unicode_width(uint32_t c)
{
    if (within(c, 0x300, 0x36F) || within(c, 0xFE00, 0xFE0F)) return 0;
    const bool is_wide = within(c, 0x1100, 0x115F) || within(c, 0x2E80, 0xA4CF) ||
                         within(c, 0xAC00, 0xD7A3) || within(c, 0xF900, 0xFAFF) ||
                         within(c, 0xFF00, 0xFF60) || within(c, 0x1F300, 0x1FAFF) ||
                         within(c, 0x20000, 0x3FFFD);
    return is_wide ? 2 : 1;
}

size_t unicode_text_width(Str text)
{
    size_t width = 0;
    while (text.length > 0) width += unicode_width(unicode_take(&text));
    return width;
}

void unicode_append(Buffer *out, uint32_t character)
{
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    uint32_t followers = 0U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    buffer_push(out, (char)(leads[followers] | character >> (6 * followers)));
    while (followers-- > 0) buffer_push(out, (char)(0x80 | (character >> (6 * followers) & 0x3F)));
}

void unicode_append_valid(Buffer *out, Str text)
{
    while (text.length > 0) unicode_append(out, unicode_take(&text));
}

Str unicode_as_utf8(Arena *arena, Str text)
{
    if (!unicode_first_invalid(text)) return text;
    Buffer valid = {.memory = arena->memory};
    unicode_append_valid(&valid, text);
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
    const uint32_t character = unicode_take(text);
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

bool unicode_equal(Str a, Str b)
{
    while (a.length > 0 && b.length > 0) {
        if (unicode_take(&a) != unicode_take(&b)) return false;
    }
    return a.length == b.length;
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
    while (text.length > 0) unicode_append(out, take_folded(&text));
}

// Marks that have no shape, and those that reorder the text around them.
static bool is_invisible(uint32_t c)
{
    return within(c, 0x200B, 0x200F) || within(c, 0x2028, 0x202E) || within(c, 0x2060, 0x2069) ||
           c == 0xFEFF;
}

void unicode_append_printable(Buffer *out, Str text)
{
    while (text.length > 0) {
        const uint32_t character = unicode_take(&text);
        if (character < 0x20 || within(character, 0x7F, 0x9F)) {
            buffer_format(out, "\\x%02x", (unsigned)character);
        } else if (is_invisible(character)) {
            buffer_format(out, "\\u%04x", (unsigned)character);
        } else {
            unicode_append(out, character);
        }
    }
}

static uint32_t utf16_unit(Str bytes, size_t offset, bool is_big_endian)
{
    if (offset + 2 > bytes.length) return REPLACEMENT;
    const uint32_t first = (unsigned char)bytes.start[offset];
    const uint32_t second = (unsigned char)bytes.start[offset + 1];
    return is_big_endian ? first << 8 | second : second << 8 | first;
}

void unicode_append_utf16(Buffer *out, Str bytes, bool is_big_endian)
{
    for (size_t offset = 0; offset < bytes.length; offset += 2) {
        uint32_t character = utf16_unit(bytes, offset, is_big_endian);
        const uint32_t next = utf16_unit(bytes, offset + 2, is_big_endian);
        if ((character & ~0x3FFU) == HIGH_SURROGATE && (next & ~0x3FFU) == LOW_SURROGATE) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (next & 0x3FF));
            offset += 2;
        }
        unicode_append(out, is_surrogate(character) ? REPLACEMENT : character);
    }
}
