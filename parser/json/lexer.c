// Tokens, and what lies between them: space, comments, commas and colons.
#include "parser/json/lexer.h"

#include "base/unicode.h"

// Faults

Diagnostic *json_fault(JsonFaults *faults, RuleId rule, Str at, const char *format, ...)
{
    if (faults->has_stopped || at.start == faults->latest) return NULL;
    faults->latest = at.start;
    faults->count++;
    if (!faults->diagnostics) return NULL;
    if (faults->count == LIMIT_SYNTAX_ERRORS + 1) {
        diag_report(faults->diagnostics, RULE_INPUT_LIMIT, at,
                    "there are more syntax errors than the limit of %d; the rest are not listed",
                    LIMIT_SYNTAX_ERRORS);
    }
    if (faults->count > LIMIT_SYNTAX_ERRORS) return NULL;

    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(faults->diagnostics, rule, at, format, arguments);
    va_end(arguments);
    return diag;
}

void json_stop(JsonFaults *faults)
{
    faults->has_stopped = true;
    faults->is_malformed = true;
}

Str json_place_before(Str fault, Str next)
{
    Str gap = str_between(str_end(fault), next.start);
    str_cut(&gap, '\n');
    return next.length > 0 && str_contains(gap, '\n') ? next : fault;
}

// Tokens

enum { NO_BREAK_SPACE = 0xA0 };

static bool is_plain_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static bool is_odd_space(uint32_t c)
{
    return c == '\v' || c == '\f' || c == NO_BREAK_SPACE || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200F) || (c >= 0x2028 && c <= 0x202F) || c == 0x205F ||
           c == 0x2060 || c == 0x3000 || c == 0xFEFF;
}

size_t json_odd_space_length(const JsonLexer *lexer, const char *at)
{
    if (*at == '\0') return 0;
    Str rest = json_rest(lexer, at);
    return is_odd_space(unicode_take(&rest)) ? (size_t)(rest.start - at) : 0;
}

const char *json_after_blanks(const JsonLexer *lexer, const char *at)
{
    for (size_t length = 1; length > 0; at += length)
        length = is_plain_blank(*at) ? 1 : json_odd_space_length(lexer, at);
    return at;
}

static bool starts_comment(const char *at)
{
    return at[0] == '#' || (at[0] == '/' && (at[1] == '/' || at[1] == '*'));
}

bool json_is_delimited(const JsonLexer *lexer, const char *at)
{
    at = json_after_blanks(lexer, at);
    return *at == '\0' || strchr(",:]}\n;=", *at) || starts_comment(at);
}

// A new quote that touched another would be read as a slip within one string.
void json_fix_by_quoting(const JsonLexer *lexer, Diagnostic *diag, Str spelling, Str content)
{
    if (!diag) return;
    const bool starts_apart = spelling.start == lexer->text.start || is_space(spelling.start[-1]) ||
                              strchr("{[,:;=", spelling.start[-1]);
    const char *end = str_end(spelling);
    if (!starts_apart || !(is_space(*end) || json_is_delimited(lexer, end))) return;
    const char *quoted = arena_format(lexer->arena, "\"%.*s\"", (int)content.length, content.start);
    if (quoted) diag_fix(diag, spelling, str_from(quoted));
}

// All the odd spaces in one run of blanks are one mistake.
static void skip_odd_spaces(JsonLexer *lexer)
{
    const char *start = lexer->at;
    const char *end = json_after_blanks(lexer, start);
    while (is_plain_blank(end[-1])) end--;
    lexer->at = end;

    const Str run = str_between(start, end);
    Str rest = run;
    const uint32_t first = unicode_take(&rest);
    Diagnostic *diag = json_fault(
        lexer->faults, RULE_JSON_ODD_SPACE, run, "JSON does not allow %s (U+%04X) here",
        first == NO_BREAK_SPACE ? "a no-break space" : "this invisible character", (unsigned)first);
    if (!diag) return;
    diag_help(diag, "it comes with text pasted from a web page or a chat; type a plain space");

    Buffer plain = {.memory = lexer->arena->memory};
    for (rest = run; rest.length > 0;) {
        const uint32_t c = unicode_take(&rest);
        buffer_push(&plain, (char)(is_odd_space(c) ? ' ' : c));
    }
    diag_fix(diag, run, buffer_text(&plain));
    buffer_free(&plain);
}

// Comments with only space between them are one mistake.
static void skip_comments(JsonLexer *lexer)
{
    const Str first = str_trim((Str){lexer->at, strcspn(lexer->at, "*\n")});
    const bool is_block = lexer->at[1] == '*';
    Diagnostic *diag = json_fault(lexer->faults, RULE_JSON_COMMENT,
                                  is_block ? (Str){lexer->at, 2} : first, "JSON has no comments");
    diag_help(diag, "remove it, or keep the remark in another file");

    for (const char *next = lexer->at; starts_comment(next);
         next = lexer->at + strspn(lexer->at, " \t\r\n")) {
        if (next[0] == '#' || next[1] == '/') {
            lexer->at = next + strcspn(next, "\n");
            continue;
        }
        const char *end = next + 2;
        while (*end != '\0' && !(end[0] == '*' && end[1] == '/')) end++;
        lexer->at = *end != '\0' ? end + 2 : end;
        if (*end != '\0') continue;
        diag_note(diag, (Str){next, 2}, "this one is never closed, and hides the rest of the file");
        json_stop(lexer->faults);
    }
}

// Half of a typical file is indentation, so that is taken in steps.
static ALWAYS_INLINE const char *after_plain_space(const char *at, const char *end)
{
    const Str step = STR("    ");
    while (is_plain_blank(*at) || *at == '\n') {
        if (*at++ != '\n') continue;
        while (str_between(at, end).length >= step.length &&
               memcmp(at, step.start, step.length) == 0)
            at += step.length;
    }
    return at;
}

// "```" or "```json" if that ends the line; otherwise empty.
static Str fence_at(const JsonLexer *lexer)
{
    const Str rest = json_rest(lexer, lexer->at);
    if (!str_starts_with(rest, STR("```"))) return STR("");
    const char *end = str_end(str_leading_word(str_skip(rest, 3)));
    const char next = *json_after_blanks(lexer, end);
    return next == '\n' || next == '\0' ? str_between(rest.start, end) : STR("");
}

static void skip_fence(JsonLexer *lexer)
{
    const Str fence = fence_at(lexer);
    lexer->at = str_end(fence);
    Diagnostic *diag = json_fault(lexer->faults, RULE_JSON_SYNTAX, fence,
                                  "this marks a block of code in a chat, and is not JSON");
    diag_help(diag, "remove it");
    diag_fix(diag, fence, STR(""));
}

static bool skip_faulty_space(JsonLexer *lexer)
{
    if (starts_comment(lexer->at)) {
        skip_comments(lexer);
    } else if (fence_at(lexer).length > 0) {
        skip_fence(lexer);
    } else if (json_odd_space_length(lexer, lexer->at) > 0) {
        skip_odd_spaces(lexer);
    } else {
        return false;
    }
    return true;
}

// Returns the character after the space.
static ALWAYS_INLINE char skip_space(JsonLexer *lexer)
{
    for (;;) {
        if ((unsigned char)*lexer->at <= ' ')
            lexer->at = after_plain_space(lexer->at, str_end(lexer->text));
        const char c = *lexer->at;
        const bool may_be_space = c == '/' || c == '#' || c == '`' || (signed char)c < ' ';
        if (!may_be_space || !skip_faulty_space(lexer)) return c;
    }
}

static bool match_colon(JsonLexer *lexer)
{
    const char c = skip_space(lexer);
    if (c != ':' && c != '=') return false;
    if (c == '=') {
        const Str sign = {lexer->at, 1};
        diag_fix(json_fault(lexer->faults, RULE_JSON_SYNTAX, sign, "expected ':', not '='"), sign,
                 STR(":"));
    }
    lexer->at++;
    return true;
}

static JsonTokenKind kind_starting_with(char c)
{
    switch (c) {
    case '\0': return JSON_TOKEN_END;
    case '[': return JSON_TOKEN_OPEN_ARRAY;
    case ']': return JSON_TOKEN_CLOSE_ARRAY;
    case '{': return JSON_TOKEN_OPEN_OBJECT;
    case '}': return JSON_TOKEN_CLOSE_OBJECT;
    default: return JSON_TOKEN_SCALAR;
    }
}

void json_lex(JsonLexer *lexer, JsonToken *token)
{
    *token = (JsonToken){0};
    char c = skip_space(lexer);
    for (; c == ',' || c == ';' || c == ':' || c == '='; c = skip_space(lexer)) {
        if (!token->commas[1]) token->commas[token->commas[0] != NULL] = lexer->at;
        lexer->at++;
    }

    token->kind = kind_starting_with(c);
    if (token->kind != JSON_TOKEN_SCALAR) {
        token->spelling = (Str){lexer->at, c != '\0'};
    } else if (is_digit(c) || c == '-' || !json_lex_string(lexer, token)) {
        json_lex_word(lexer, token);
    }
    lexer->at = str_end(token->spelling);

    const bool may_be_key = token->scalar == JSON_STRING || token->scalar == JSON_BROKEN;
    lexer->is_after_key = may_be_key && match_colon(lexer);
    if (lexer->is_after_key) token->kind = JSON_TOKEN_KEY;
}
