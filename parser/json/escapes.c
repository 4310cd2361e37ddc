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

// A run of \u escapes is decoded together, since two may make one character.
static void take_code_units(Buffer *out, Str *content)
{
    Buffer units = {.memory = out->memory};
    for (long unit = leading_code_unit(*content); unit >= 0; unit = leading_code_unit(*content)) {
        buffer_push(&units, (char)(unit & 0xFF));
        buffer_push(&units, (char)(unit >> 8));
        *content = str_skip(*content, CODE_UNIT_LENGTH);
    }
    unicode_append_utf16(out, buffer_text(&units), false);
    buffer_free(&units);
}

Str json_unescape(Arena *arena, Str content)
{
    Buffer out = {.memory = arena->memory};
    while (content.length > 0) {
        const char meaning = leading_letter_escape(content);
        if (leading_code_unit(content) >= 0) {
            take_code_units(&out, &content);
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
