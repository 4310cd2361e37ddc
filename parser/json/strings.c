// Strings, and where one was meant to end when its quotes are wrong. In sound JSON a delimiter
// follows every closing quote, so the guesses are made only where none does.
#include "base/number.h"
#include "base/unicode.h"
#include "parser/json/lexer.h"

// What stands between a string's quotes.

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

// The first control character, or backslash that starts no escape. Empty if there is none.
static Str json_first_unescaped(Str content)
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

// For content without either. Half a surrogate pair becomes U+FFFD.
static Str json_unescape(Arena *arena, Str content)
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

// Strings

// A guess looks at so many bytes, and after so many in vain the text is not worth another.
enum { LONGEST_GUESS = 1024, MOST_FAILED_GUESSES = 10 * LIMIT_SYNTAX_ERRORS };

typedef enum { QUOTE_NONE, QUOTE_DOUBLE, QUOTE_SINGLE } QuoteKind;

typedef struct {
    QuoteKind kind;
    Str spelling; // one character, quote or not
} Quote;

static bool ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

static bool may_guess(const JsonLexer *lexer, const char *from, const char *at)
{
    return at - from < LONGEST_GUESS && !ends_line(*at) &&
           lexer->failed_guesses < MOST_FAILED_GUESSES;
}

static Quote quote_at(const JsonLexer *lexer, const char *at)
{
    if (*at == '\0') return (Quote){QUOTE_NONE, {at, 0}};
    Str rest = json_rest(lexer, at);
    const uint32_t c = unicode_take(&rest);
    const Str spelling = str_between(at, rest.start);
    if (c == '"' || (c >= 0x201C && c <= 0x201F) || c == 0xAB || c == 0xBB || c == 0xFF02)
        return (Quote){QUOTE_DOUBLE, spelling};
    const bool is_single = c == '\'' || c == '`' || (c >= 0x2018 && c <= 0x201B);
    return (Quote){is_single ? QUOTE_SINGLE : QUOTE_NONE, spelling};
}

static void set_string(JsonToken *token, const char *start, const char *end, Str text)
{
    token->scalar = JSON_STRING;
    token->spelling = str_between(start, end);
    token->text = text;
}

static void report_backslash(JsonLexer *lexer, const char *backslash)
{
    Diagnostic *diag = json_fault(lexer->faults, RULE_JSON_SYNTAX, (Str){backslash, 1},
                                  "a single backslash starts an escape, and none is meant here");
    diag_help(diag, "write each backslash twice, as in \"C:\\\\DayZ\\\\profiles\"");
}

// Content with a fault is taken as it stands: in a Windows path, \n is no line break either.
static Str read_content(JsonLexer *lexer, Str content)
{
    const Str fault = json_first_unescaped(content);
    if (fault.length == 0)
        return str_contains(content, '\\') ? json_unescape(lexer->arena, content) : content;
    if (*fault.start == '\\') {
        report_backslash(lexer, fault.start);
    } else {
        Diagnostic *diag =
            json_fault(lexer->faults, RULE_JSON_SYNTAX, fault, "a string cannot hold %s",
                       *fault.start == '\t' ? "a tab" : "a control character");
        diag_help(diag, "remove it, or write \\u%04x", (unsigned)*fault.start);
    }
    return content;
}

// The quote of the same kind that closes `opener` before `end`, or an empty Str. Apostrophes and
// quotations within the text are skipped.
static Str find_closer(JsonLexer *lexer, Quote opener, const char *end)
{
    const char *content = str_end(opener.spelling);
    bool is_in_quotation = false;
    for (const char *at = content; at < end && may_guess(lexer, content, at);) {
        const bool is_escape = at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        const Quote quote = quote_at(lexer, at);
        const bool starts_word = at == content || at[-1] == ' ' || at[-1] == '(';
        at = is_escape ? at + 2 : str_end(quote.spelling);
        if (quote.kind != opener.kind) continue;

        if (is_in_quotation) {
            is_in_quotation = false;
        } else if (json_is_delimited(lexer, at) || (*at == ' ' && quote.kind == QUOTE_DOUBLE) ||
                   quote_at(lexer, json_after_blanks(lexer, at)).kind == quote.kind) {
            return quote.spelling;
        } else {
            is_in_quotation = starts_word;
        }
    }
    lexer->failed_guesses++;
    return (Str){content, 0};
}

static void read_misquoted(JsonLexer *lexer, JsonToken *token, Quote opener, Str closer)
{
    const Str content = str_between(str_end(opener.spelling), closer.start);
    const Str whole = str_between(opener.spelling.start, str_end(closer));
    const bool is_typed = *whole.start == '\'' || *whole.start == '`';
    Diagnostic *diag = json_fault(lexer->faults, RULE_JSON_QUOTES, whole,
                                  "JSON does not allow %s quotes", is_typed ? "single" : "curly");
    diag_help(diag, is_typed ? "use double quotes: \""
                             : "word processors and chats put them in; use straight ones: \"");
    if (!str_contains(content, '"') && json_first_unescaped(content).length == 0)
        json_fix_by_quoting(lexer, diag, whole, content);
    set_string(token, whole.start, str_end(closer), read_content(lexer, content));
}

static Str without_trailing(Str text, const char *characters)
{
    while (text.length > 0 && strchr(characters, str_end(text)[-1])) text.length--;
    return text;
}

// `run` is all that the string would swallow. It gives back what looks like JSON.
static void read_unclosed(JsonLexer *lexer, JsonToken *token, Str run)
{
    Str content = run;
    if (run.length < LONGEST_GUESS) {
        if (!lexer->is_after_key) content = str_cut(&run, ':');
        content = without_trailing(content, " \t,[]{}");
    }
    set_string(token, lexer->at, str_end(content), content);
    token->scalar = JSON_BROKEN;
    json_fault(lexer->faults, RULE_JSON_SYNTAX, token->spelling,
               "this string has no closing quote");
    const char *next = str_end(content);
    if (next[strspn(next, " \t\r\n")] == '\0') json_stop(lexer->faults); // it is cut short
}

// Whether a quote after `text` is where a key or value would start.
static bool awaits_string(Str text)
{
    text = without_trailing(text, " \t");
    return text.length > 0 && strchr(",:[{", str_end(text)[-1]);
}

// The first delimited straight quote in the line from `from` on, unless another string starts
// before it. Or NULL.
static const char *find_late_closer(JsonLexer *lexer, const char *from)
{
    for (const char *at = from; may_guess(lexer, from, at); at++) {
        if (*at != '"') continue;
        if (awaits_string(str_between(from, at))) break;
        if (json_is_delimited(lexer, at + 1)) return at;
    }
    lexer->failed_guesses++;
    return NULL;
}

// As in "C:\DayZ\", where the last backslash hides the quote. Or NULL.
static const char *find_hidden_closer(const JsonLexer *lexer, Str run)
{
    for (const char *at = run.start; at < str_end(run); at++) {
        if (*at == '"' && json_is_delimited(lexer, at + 1)) return at;
    }
    return NULL;
}

// The closing quote of a string that goes on in the line after `line_end`, or NULL.
static const char *find_wrapped_closer(JsonLexer *lexer, const char *line_end)
{
    const char *next = line_end + strspn(line_end, " \t\r\n");
    const char *closer = find_late_closer(lexer, next);
    return closer && !str_contains(str_between(next, closer), '"') ? closer : NULL;
}

// The closing quote of a string with more quotes in it, of which `first` is one, or NULL.
static const char *find_outer_closer(JsonLexer *lexer, const char *first)
{
    if (first[1] == '"') return json_is_delimited(lexer, first + 2) ? first + 1 : NULL;
    const char *next = json_after_blanks(lexer, first + 1);
    const bool is_prose = is_word_part(*next) || (*next & 0x80);
    return is_prose && quote_at(lexer, next).kind == QUOTE_NONE ? find_late_closer(lexer, next)
                                                                : NULL;
}

static void read_broken(JsonLexer *lexer, JsonToken *token, const char *closer, Str fault,
                        const char *message, const char *help)
{
    diag_help(json_fault(lexer->faults, RULE_JSON_SYNTAX, fault, "%s", message), "%s", help);
    set_string(token, lexer->at, closer + 1, str_between(lexer->at + 1, closer));
    token->scalar = JSON_BROKEN;
}

// `run` follows a straight quote, and ends with its line or at a quote that opens the next string.
static void read_runaway(JsonLexer *lexer, JsonToken *token, Str run)
{
    const char *end = str_end(run);
    const char *hidden = find_hidden_closer(lexer, run);
    const Quote opener = quote_at(lexer, lexer->at);
    const Str curly = find_closer(lexer, opener, end);
    const char *wrapped = *end == '"' ? NULL : find_wrapped_closer(lexer, end);
    if (curly.length > 0 && json_is_delimited(lexer, str_end(curly))) {
        read_misquoted(lexer, token, opener, curly);
    } else if (hidden) {
        report_backslash(lexer, hidden - 1);
        set_string(token, lexer->at, hidden + 1, str_between(run.start, hidden));
    } else if (wrapped) {
        read_broken(lexer, token, wrapped, (Str){end, 0}, "a string cannot hold a line break",
                    "join the lines, or write \\n");
    } else {
        read_unclosed(lexer, token, run);
    }
}

// For a string in straight quotes that has an escape, a fault or more than ASCII.
static void read_carefully(JsonLexer *lexer, JsonToken *token)
{
    const char *end = lexer->at + 1;
    while (*end != '"' && !ends_line(*end)) end += *end == '\\' && !ends_line(end[1]) ? 2 : 1;
    const Str run = str_between(lexer->at + 1, end);
    const bool is_delimited = *end == '"' && json_is_delimited(lexer, end + 1);
    if (*end != '"' || (!is_delimited && awaits_string(run))) {
        read_runaway(lexer, token, run);
        return;
    }
    const char *outer = is_delimited ? NULL : find_outer_closer(lexer, end);
    if (outer) {
        read_broken(lexer, token, outer, (Str){end, 1}, "this quote ends the string too early",
                    "remove it, or write \\\" for a quote within a string");
    } else {
        set_string(token, lexer->at, end + 1, read_content(lexer, run));
    }
}

static bool read_oddly_quoted(JsonLexer *lexer, JsonToken *token)
{
    const Quote opener = quote_at(lexer, lexer->at);
    if (opener.kind == QUOTE_NONE) return false;
    const Str closer = find_closer(lexer, opener, str_end(lexer->text));
    if (closer.length > 0) read_misquoted(lexer, token, opener, closer);
    return closer.length > 0;
}

// Whether any of eight bytes is a quote, a backslash, a control character or beyond ASCII. Taking n
// from a byte under n sets its top bit, and the XOR makes a wanted byte 0.
static bool has_special_byte(const char *at)
{
    const uint64_t ones = 0x0101010101010101U;
    uint64_t bytes = 0;
    memcpy(&bytes, at, sizeof bytes);
    const uint64_t borrows =
        ((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones) | (bytes - ones * ' ');
    return ((borrows | bytes) & ones * 0x80) != 0;
}

bool json_lex_string(JsonLexer *lexer, JsonToken *token)
{
    if (*lexer->at != '"') return read_oddly_quoted(lexer, token);
    const char *end = lexer->at + 1;
    while (json_rest(lexer, end).length >= sizeof(uint64_t) && !has_special_byte(end))
        end += sizeof(uint64_t);
    while (*end != '"' && *end != '\\' && (signed char)*end >= ' ') end++;
    if (*end == '"' && (end[1] == ':' || end[1] == ',' || json_is_delimited(lexer, end + 1))) {
        set_string(token, lexer->at, end + 1, (Str){0});
    } else {
        read_carefully(lexer, token);
    }
    return true;
}
