// Numbers, true, false and null, and whatever else stands without quotes.
#include "base/number.h"
#include "base/unicode.h"
#include "parser/json/lexer.h"

enum { EN_DASH = 0x2013, MINUS_SIGN = 0x2212 };

static const struct {
    const char *spelling;
    JsonKind kind;
} literals[] = {{"true", JSON_BOOL}, {"false", JSON_BOOL}, {"null", JSON_NULL}};

static const char *after_digits(const char *at)
{
    while (is_digit(*at)) at++;
    return at;
}

// number = [ "-" ] ( "0" | digits ) [ "." digits ] [ "e" [ "+" | "-" ] digits ]
//
// Returns the end of the longest one at `start`, or `start`.
static const char *after_number(const char *start)
{
    const char *at = start + (*start == '-');
    if (!is_digit(*at)) return start;
    at = *at == '0' ? at + 1 : after_digits(at);
    if (at[0] == '.' && is_digit(at[1])) at = after_digits(at + 1);
    if (*at != 'e' && *at != 'E') return at;
    const char *exponent = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
    return is_digit(*exponent) ? after_digits(exponent) : at;
}

static inline bool ends_word(const JsonLexer *lexer, const char *at)
{
    if (*at == ',' || *at == '\0' || is_space(*at)) return true;
    // A path or an address stays in one piece.
    if (at[0] == ':') return at[1] != '\\' && at[1] != '/';
    if (at[0] == '/') return (at[1] == '/' || at[1] == '*') && at[-1] != ':';
    return strchr("[]{};=#\"", *at) || json_odd_space_length(lexer, at) > 0;
}

// Text that has lost its quotes may have spaces in it, and may still have its closing quote.
static const char *after_word(const JsonLexer *lexer, const char *start)
{
    const char *at = start;
    for (;;) {
        do {
            Str rest = json_rest(lexer, at);
            unicode_take(&rest);
            at = rest.start;
        } while (!ends_word(lexer, at));
        if (*at == '"' && json_is_delimited(lexer, at + 1)) return at + 1;
        const char *next = at + strspn(at, " ");
        if (!is_word_start(*start) || ends_word(lexer, next)) return at;
        at = next;
    }
}

static const char *after_literal(const JsonLexer *lexer, JsonKind *kind)
{
    for (size_t i = 0; i < COUNT_OF(literals); i++) {
        const Str spelling = str_from(literals[i].spelling);
        if (!str_starts_with(json_rest(lexer, lexer->at), spelling)) continue;
        *kind = literals[i].kind;
        return lexer->at + spelling.length;
    }
    return lexer->at;
}

// As a member's value, 0,75 can be nothing else. In an array it is two numbers.
static void read_decimal_comma(JsonLexer *lexer, JsonToken *token)
{
    const Str whole = token->spelling;
    const char *comma = str_end(whole);
    const char *digits = whole.start + (*whole.start == '-');
    const char *end = after_digits(comma + 1);
    const char *next = json_after_blanks(lexer, end);
    const bool is_list = *next == ']' || *next == ':' || (*next == ',' && is_digit(next[1]));
    if (after_digits(digits) != comma || is_list || !ends_word(lexer, end)) return;

    token->spelling = str_between(whole.start, end);
    char *fixed = arena_string(lexer->arena, token->spelling);
    if (!fixed) return;
    fixed[whole.length] = '.';
    token->text = str_from(fixed);

    Diagnostic *diag = json_fault(lexer->faults, RULE_JSON_DECIMAL_COMMA, token->spelling,
                                  "a number cannot have a comma in it");
    const bool may_be_thousands = end - comma == 4 && comma - digits <= 3 && *digits != '0';
    if (may_be_thousands) {
        token->scalar = JSON_BROKEN;
        diag_help(diag, "write %s or %.*s%.3s", fixed, STR_ARG(whole), comma + 1);
    } else {
        diag_help(diag, "write %.*s", STR_ARG(token->text));
        diag_fix(diag, token->spelling, token->text);
    }
}

void json_lex_word(JsonLexer *lexer, JsonToken *token)
{
    const char *start = lexer->at;
    const char *end = after_number(start);
    token->scalar = JSON_NUMBER;
    if (end == start) end = after_literal(lexer, &token->scalar);
    if (end == start || !ends_word(lexer, end) ||
        (*end == '"' && json_is_delimited(lexer, end + 1))) {
        end = after_word(lexer, start);
        token->scalar = JSON_BROKEN;
        token->is_word = true;
    }
    token->spelling = str_between(start, end);
    if (lexer->is_after_key && token->scalar == JSON_NUMBER && end[0] == ',' && is_digit(end[1]))
        read_decimal_comma(lexer, token);
}

// The JSON for a number as other languages write it: +1, 007, .5, 5., 1.0f. Or an empty Str.
static Str respell_number(Arena *arena, Str word)
{
    Str rest = word;
    const uint32_t first = unicode_take(&rest);
    const bool is_negative = first == '-' || first == EN_DASH || first == MINUS_SIGN;
    if (!is_negative && first != '+') rest = word;
    if (str_ends_with_nocase(rest, STR("f"))) rest.length--;
    if (rest.length == 0 || number_scan(rest) != rest.length) return STR("");
    while (rest.length > 1 && rest.start[0] == '0' && is_digit(rest.start[1]))
        rest = str_skip(rest, 1);

    Buffer out = {.memory = arena->memory};
    if (is_negative) buffer_push(&out, '-');
    if (*rest.start == '.') buffer_push(&out, '0');
    for (const char *at = rest.start; at < str_end(rest); at++) {
        buffer_push(&out, *at);
        if (*at == '.' && !is_digit(at[1])) buffer_push(&out, '0');
    }
    return buffer_finish(&out, arena);
}

// 010 may be octal or the end of 1,010, and a word beside another may be half of one number.
static bool is_certain_number(const JsonLexer *lexer, Str word)
{
    const char *digits = word.start;
    while (!is_digit(*digits) && *digits != '.') digits++;
    const Str before = str_trim(str_between(lexer->text.start, word.start));
    const bool follows_word = before.length > 0 && !strchr(",:[", str_end(before)[-1]);
    return !(digits[0] == '0' && is_digit(digits[1])) && !follows_word &&
           json_is_delimited(lexer, str_end(word));
}

static Diagnostic *report_respelling(JsonLexer *lexer, JsonToken *token, JsonKind kind, Str text)
{
    token->scalar = kind;
    token->text = text;
    return json_fault(lexer->faults, RULE_JSON_SYNTAX, token->spelling, "JSON writes %.*s as %.*s",
                      STR_ARG(token->spelling), STR_ARG(text));
}

static void fix_value(JsonLexer *lexer, JsonToken *token)
{
    const Str word = token->spelling;
    for (size_t i = 0; i < COUNT_OF(literals); i++) {
        const Str literal = str_from(literals[i].spelling);
        if (!str_equal_nocase(word, literal)) continue;
        diag_fix(report_respelling(lexer, token, literals[i].kind, literal), word, literal);
        return;
    }
    const Str number = respell_number(lexer->arena, word);
    if (number.length > 0) {
        Diagnostic *diag = report_respelling(lexer, token, JSON_NUMBER, number);
        if (diag && is_certain_number(lexer, word)) diag_fix(diag, word, number);
        return;
    }
    const bool is_numeric = is_digit(*word.start) || strchr("+-.", *word.start);
    Diagnostic *diag = json_fault(lexer->faults, RULE_JSON_SYNTAX, word, "'%.*s' is not a %s",
                                  STR_ARG(word), is_numeric ? "number" : "value");
    if (str_is(word, "none") || str_is(word, "nil") || str_is(word, "undefined")) {
        diag_help(diag, "write null for no value, or put text in double quotes");
    } else if (is_word_start(*word.start)) {
        diag_help(diag, "text needs double quotes around it");
    }
}

static void fix_key(JsonLexer *lexer, JsonToken *token)
{
    const Str word = token->spelling;
    Diagnostic *diag =
        json_fault(lexer->faults, RULE_JSON_QUOTES, word, "a key needs double quotes around it");
    if (str_leading_word(word).length == word.length) json_fix_by_quoting(lexer, diag, word, word);
}

void json_mend_word(JsonLexer *lexer, JsonToken *token)
{
    token->is_word = false;
    token->text = token->spelling;
    if (str_end(token->spelling)[-1] == '"') {
        token->text.length--;
        json_fault(lexer->faults, RULE_JSON_SYNTAX, token->spelling,
                   "this string has no opening quote");
    } else if (token->kind == JSON_TOKEN_KEY) {
        fix_key(lexer, token);
    } else {
        fix_value(lexer, token);
    }
}
