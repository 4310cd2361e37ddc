#include "parser/json/escapes.h"

#include "base/number.h"
#include "base/unicode.h"

enum { CODE_UNIT_LENGTH = 6 };

// The value of the "\u" and four hexadecimal digits that `text` starts with, or -1.
static long leading_code_unit(Str text)
{
    long unit = text.length >= CODE_UNIT_LENGTH && str_starts_with(text, STR("\\u")) ? 0 : -1;
    for (size_t i = 2; i < CODE_UNIT_LENGTH && unit >= 0; i++) {
        const int digit = number_hex_digit(text.start[i]);
        unit = digit < 0 ? -1 : unit * 16 + digit;
    }
    return unit;
}

// The meaning of the backslash and letter that `text` starts with, or NUL.
static char leading_letter_escape(Str text)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter =
        text.length >= 2 && *text.start == '\\' ? strchr(letters, text.start[1]) : NULL;
    return (char)(letter ? meanings[letter - letters] : '\0');
}

Str json_first_unescaped(Str content)
{
    while (content.length > 0) {
        const char c = *content.start;
        const bool is_escape = leading_letter_escape(content) || leading_code_unit(content) >= 0;
        if ((unsigned char)c < ' ' || (c == '\\' && !is_escape)) return (Str){content.start, 1};
        content = str_skip(content, is_escape ? 2 : 1);
    }
    return content;
}

// Two \u escapes may be a surrogate pair. Half a pair becomes U+FFFD.
static uint32_t take_escaped_character(Str *content)
{
    const long first = leading_code_unit(*content);
    *content = str_skip(*content, CODE_UNIT_LENGTH);
    if (first < 0xD800 || first > 0xDFFF) return (uint32_t)first;
    const long second = leading_code_unit(*content);
    if (first > 0xDBFF || second < 0xDC00 || second > 0xDFFF) return UNICODE_REPLACEMENT;
    *content = str_skip(*content, CODE_UNIT_LENGTH);
    return (uint32_t)(0x10000 + (first - 0xD800) * 0x400 + (second - 0xDC00));
}

Str json_unescape(Arena *arena, Str content)
{
    Buffer out = {.memory = arena->memory};
    while (content.length > 0) {
        const char meaning = leading_letter_escape(content);
        if (leading_code_unit(content) >= 0) {
            unicode_append(&out, take_escaped_character(&content));
        } else {
            buffer_push(&out, (char)(meaning ? meaning : *content.start));
            content = str_skip(content, meaning ? 2 : 1);
        }
    }
    const char *text = arena_string(arena, buffer_text(&out));
    const Str decoded = text ? (Str){text, out.count} : STR("");
    buffer_free(&out);
    return decoded;
}
