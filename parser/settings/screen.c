#include "parser/settings/screen.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/number.h"

#define LARGEST_NUMBER 1e15

typedef struct {
    const char *at, *end;
    Buffer *out;
    size_t last_comma; // offset plus 1 of a comma that only space has followed, or 0
    size_t depth;
    bool is_list[LIMIT_NESTING + 1]; // by depth
    char previous;                   // the start of the last token, or NUL
    ScreenFault fault;
} Screen;

static void refuse_at(Screen *s, Str place, const char *message)
{
    s->fault = (ScreenFault){message, place};
    s->at = s->end;
}

static void refuse(Screen *s, size_t length, const char *message)
{
    refuse_at(s, (Str){s->at, length}, message);
}

static void skip_block_comment(Screen *s)
{
    const char *closer = strstr(s->at + 2, "*/");
    if (!closer) {
        refuse(s, 2, "this comment is never closed");
        return;
    }
    for (buffer_push(s->out, ' '); s->at < closer + 2; s->at++) {
        if (*s->at == '\n') buffer_push(s->out, '\n');
    }
}

static void copy_string(Screen *s)
{
    buffer_push(s->out, '"');
    const char *c = s->at + 1;
    for (; *c != '"'; c++) {
        if (*c == '\n' || *c == '\0') {
            refuse(s, 1,
                   "this string is not closed on its line; a backslash before a closing quote must "
                   "be doubled");
            return;
        }
        if (*c == '\\') {
            buffer_push(s->out, '\\');
            c += c[1] == '\\' || c[1] == '"';
        }
        buffer_push(s->out, *c);
    }
    buffer_push(s->out, '"');
    s->at = c + 1;
}

// Takes the L or LL off a whole number. False if it has none.
static bool take_long_suffix(Str *word)
{
    const size_t length = word->length;
    while (length - word->length < 2 && word->length > 1 && str_end(*word)[-1] == 'L')
        word->length--;
    return word->length < length;
}

static bool is_all_of(Str text, const char *characters)
{
    return text.length > 0 && strspn(text.start, characters) >= text.length;
}

// Versions of libconfig differ on whole numbers: 010 is ten or eight, 0b1 is one or a mistake, and
// a large one may wrap. So each is passed on in plain decimal. Returns the fault, or NULL.
static const char *copy_number(Buffer *out, Str word)
{
    Str digits = word;
    const bool is_long = take_long_suffix(&digits);
    const bool is_hex = str_starts_with_nocase(digits, STR("0x"));
    if (is_hex) digits = str_skip(digits, 2);
    if (!is_all_of(digits, is_hex ? "0123456789abcdefABCDEF" : "0123456789")) {
        double real = 0;
        if (str_equal(word, STR("."))) return "a number needs a digit";
        if (!number_parse_double(word, &real))
            return "this is not a number; write one such as 12, 0.5, 1e3 or 0x1F, with no unit";
        buffer_append(out, word);
        return real > LARGEST_NUMBER ? "this number is too large" : NULL;
    }
    if (is_hex && digits.length >= (is_long ? 16U : 8U))
        return "this number is too large; write it in decimal";
    const unsigned long long value = strtoull(digits.start, NULL, is_hex ? 16 : 10);
    if (!is_hex && (double)value > LARGEST_NUMBER) return "this number is too large";
    if (!is_long && value > INT32_MAX) return "a whole number above 2147483647 needs an L after it";
    buffer_format(out, "%llu%s", value, is_long ? "L" : "");
    return NULL;
}

// A name or an unsigned number.
static void copy_word(Screen *s)
{
    Str word = {s->at, 0};
    while (is_word_part(*str_end(word)) ||
           (*str_end(word) != '\0' && strchr(".+-", *str_end(word))))
        word.length++;
    if (is_word_start(*s->at)) buffer_append(s->out, word);
    const char *fault = is_word_start(*s->at) ? NULL : copy_number(s->out, word);
    if (fault) {
        refuse(s, word.length, fault);
    } else {
        s->at = str_end(word);
    }
}

static void copy_symbol(Screen *s, size_t comma_before)
{
    const char c = *s->at;
    if ((c == ']' || c == ')') && comma_before > 0 && comma_before <= s->out->count) {
        s->out->items[comma_before - 1] = ' ';
    }
    if (strchr("])}", c) && s->depth > 0) s->depth--;
    if (strchr("[({", c) && ++s->depth > LIMIT_NESTING) {
        refuse(s, 1, "brackets are nested deeper than the limit of 256");
        return;
    }
    if (strchr("[({", c)) s->is_list[s->depth] = c != '{';
    // libconfig's [ ] refuses to mix 1 with 2.5, or to nest. Its ( ) takes anything.
    buffer_push(s->out, (char)(c == '[' ? '(' : (c == ']' ? ')' : c)));
    s->at++;
    if (c == ',') s->last_comma = s->out->count;
}

// libconfig would join a string to the one before it, and leaks one that it does not expect.
static const char *string_fault(const Screen *s)
{
    if (s->previous == '=' || s->previous == ':') return NULL;
    if (s->is_list[s->depth] && strchr("[(,", s->previous)) return NULL;
    if (s->is_list[s->depth] || s->previous == '"') return "a comma is missing before this string";
    return "a string needs a name and '=' before it; several go in a list, such as [\"a\", \"b\"]";
}

static void copy_token(Screen *s)
{
    const size_t comma_before = s->last_comma;
    s->last_comma = 0;
    const char *fault = *s->at == '"' ? string_fault(s) : NULL;
    s->previous = *s->at;
    if (*s->at == '"') {
        const Str quote = {s->at, 1};
        copy_string(s);
        if (fault && !s->fault.message) refuse_at(s, quote, fault);
    } else if (*s->at == '@') {
        refuse(s, 1, "@include is not supported");
    } else if (*s->at & 0x80) {
        refuse(
            s, 1,
            "this character can only stand in a string; is it a curly quote or a no-break space?");
    } else if (*s->at < ' ') { // which newer versions of libconfig skip, as they do a second comma
        refuse(s, 1, "a control character cannot stand here");
    } else if (*s->at == ',' && comma_before > 0) {
        refuse(s, 1, "there is nothing between this comma and the one before");
    } else if (is_word_part(*s->at) || *s->at == '.') {
        copy_word(s);
    } else {
        copy_symbol(s, comma_before);
    }
}

ScreenFault screen_settings(Str text, Buffer *out)
{
    Screen s = {text.start, str_end(text), .out = out};
    while (s.at < s.end) {
        if (is_space(*s.at)) {
            buffer_push(out, *s.at++ == '\n' ? '\n' : ' ');
        } else if (s.at[0] == '#' || (s.at[0] == '/' && s.at[1] == '/')) {
            s.at += strcspn(s.at, "\n");
        } else if (s.at[0] == '/' && s.at[1] == '*') {
            skip_block_comment(&s);
        } else {
            copy_token(&s);
        }
    }
    buffer_push(out, '\n');
    return s.fault;
}
