#include "parser/json/json.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/unicode.h"

// The text has a NUL at its end and no other.
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *at;
    VEC(JsonValue) pending; // the children of all open arrays and objects
    int depth;
} Parser;

static bool parse_value(Parser *p, JsonValue *value, JsonDetails details);

static bool expected(Parser *p, const char *wanted)
{
    diag_report(p->diagnostics, RULE_JSON_SYNTAX, (Str){p->at, *p->at != '\0'}, "expected %s",
                wanted);
    return false;
}

static bool match(Parser *p, char symbol)
{
    p->at += strspn(p->at, " \t\r\n");
    if (*p->at != symbol) return false;
    p->at += symbol != '\0';
    return true;
}

// Four hexadecimal digits after "\u", or -1.
static long code_unit_at(const char *at)
{
    long unit = at[0] == '\\' && at[1] == 'u' ? 0 : -1;
    for (size_t i = 2; i < 6 && unit >= 0; i++) {
        unit = number_hex_digit(at[i]) < 0 ? -1 : unit * 16 + number_hex_digit(at[i]);
    }
    return unit;
}

// A run of \u escapes is decoded together, since two may make one character.
static bool parse_escape(Parser *p, Buffer *text)
{
    static const char letters[] = "\"\\/bfnrt";
    const char *letter = p->at[1] != '\0' ? strchr(letters, p->at[1]) : NULL;
    if (letter) {
        buffer_push(text, "\"\\/\b\f\n\r\t"[letter - letters]);
        p->at += 2;
        return true;
    }
    if (code_unit_at(p->at) < 0) return expected(p, "an escape such as \\\\ or \\u00e9");
    Buffer units = {.memory = text->memory};
    for (long unit = code_unit_at(p->at); unit >= 0; p->at += 6, unit = code_unit_at(p->at)) {
        buffer_push(&units, (char)(unit & 0xFF));
        buffer_push(&units, (char)(unit >> 8));
    }
    unicode_append_utf16(text, buffer_text(&units), false);
    buffer_free(&units);
    return true;
}

// Starts after the opening quote.
static bool parse_string(Parser *p, Str *result)
{
    Buffer text = {.memory = p->arena->memory};
    const char *start = p->at;
    bool is_sound = true;
    while (is_sound && *p->at != '"') {
        if ((unsigned char)*p->at < ' ') {
            is_sound = expected(p, "the closing quote");
        } else if (*p->at == '\\') {
            is_sound = parse_escape(p, &text);
        } else {
            buffer_push(&text, *p->at++);
        }
    }
    *result = str_between(start, p->at);
    if (text.count != result->length) *result = buffer_finish(&text, p->arena);
    buffer_free(&text);
    p->at += is_sound;
    return is_sound;
}

static bool parse_digits(Parser *p)
{
    if (!is_digit(*p->at)) return expected(p, "a digit");
    while (is_digit(*p->at)) p->at++;
    return true;
}

// number = [ "-" ] ( "0" | digits ) [ "." digits ] [ "e" [ "+" | "-" ] digits ]
static bool parse_number(Parser *p)
{
    p->at += *p->at == '-';
    if (*p->at == '0') {
        p->at++;
    } else if (!parse_digits(p)) {
        return false;
    }
    if (*p->at == '.') {
        p->at++;
        if (!parse_digits(p)) return false;
    }
    if (to_lower(*p->at) != 'e') return true;
    p->at += p->at[1] == '+' || p->at[1] == '-' ? 2 : 1;
    return parse_digits(p);
}

static bool parse_child(Parser *p, JsonKind container)
{
    JsonValue child = {0};
    JsonDetails details = {.key = {p->at, 0}, .key_spelling = {p->at, 0}};
    if (container == JSON_OBJECT) {
        if (!match(p, '"')) return expected(p, "a key in double quotes");
        const char *quote = p->at - 1;
        if (!parse_string(p, &details.key)) return false;
        details.key_spelling = str_between(quote, p->at);
        if (!match(p, ':')) return expected(p, "':'");
    }
    return parse_value(p, &child, details) && VEC_PUSH(p->arena->memory, &p->pending, child);
}

// Starts after the opening bracket.
static bool parse_children(Parser *p, JsonValue *container, char closer)
{
    if (p->depth++ == 2 * LIMIT_NESTING + 2) return expected(p, "no more nesting than the limit");
    const size_t first = p->pending.count;
    if (!match(p, closer)) {
        do {
            if (!parse_child(p, container->kind)) return false;
        } while (match(p, ','));
        if (!match(p, closer)) return expected(p, closer == ']' ? "',' or ']'" : "',' or '}'");
    }
    container->count = (uint32_t)(p->pending.count - first);
    container->children =
        arena_copy(p->arena, container->count > 0 ? p->pending.items + first : NULL,
                   container->count, sizeof(JsonValue));
    p->pending.count = first;
    p->depth--;
    return container->children != NULL;
}

static bool match_word(Parser *p, const char *word)
{
    const bool is_there = strncmp(p->at, word, strlen(word)) == 0;
    if (is_there) p->at += strlen(word);
    return is_there;
}

static bool parse_value(Parser *p, JsonValue *value, JsonDetails details)
{
    p->at += strspn(p->at, " \t\r\n");
    const char *start = p->at;
    bool is_parsed = true;
    if (match(p, '"')) {
        value->kind = JSON_STRING;
        is_parsed = parse_string(p, &details.text);
    } else if (match(p, '[') || match(p, '{')) {
        value->kind = *start == '[' ? JSON_ARRAY : JSON_OBJECT;
        is_parsed = parse_children(p, value, *start == '[' ? ']' : '}');
    } else if (*start == '-' || is_digit(*start)) {
        value->kind = JSON_NUMBER;
        is_parsed = parse_number(p);
    } else if (match_word(p, "true") || match_word(p, "false")) {
        value->kind = JSON_BOOL;
    } else if (!match_word(p, "null")) {
        return expected(p, "a value");
    }
    value->start = start;
    value->length = (uint32_t)(p->at - start);
    if (value->kind != JSON_STRING) details.text = str_between(start, p->at);
    details.children = value->children;
    value->details = arena_copy(p->arena, &details, 1, sizeof details);
    value->has_details = true;
    return is_parsed && value->details;
}

JsonDocument json_parse(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Parser p = {arena, diagnostics, .at = source->text.start};
    JsonValue root = {0};
    const bool is_parsed =
        (source->encoding != ENCODING_BINARY || expected(&p, "text, without NUL bytes")) &&
        parse_value(&p, &root, (JsonDetails){.key = {p.at, 0}, .key_spelling = {p.at, 0}}) &&
        (match(&p, '\0') || expected(&p, "the end of the file"));
    VEC_FREE(arena->memory, &p.pending);
    return (JsonDocument){is_parsed ? arena_copy(arena, &root, 1, sizeof root) : NULL,
                          .has_faults = !is_parsed, .is_misshapen = !is_parsed};
}
