// Reporting and recovery for the class-config parser.
#include "parser/config/parser.h"

#include "base/limits.h"
#include "base/unicode.h"
#include "parser/preprocessor/lexical.h"

enum { NO_BREAK_SPACE = 0xA0, LEFT_CURLY_QUOTE = 0x201C, RIGHT_CURLY_QUOTE = 0x201D };

// Whether a missing header could be the reason for what the rule objects to.
static bool is_excused(CfgParser *p, RuleId rule)
{
    const char *next = after_space(p->at);
    if (!cfg_lacks_macros(p, next) || rule == RULE_CONFIG_UNCLOSED_STRING ||
        rule == RULE_CONFIG_NOT_UTF8 || rule == RULE_PP_UNCLOSED_CALL || rule == RULE_INPUT_LIMIT)
        return false;
    // No header starts with the ';' that the text before it lacks.
    const bool is_about_end =
        rule == RULE_CONFIG_MISSING_SEMICOLON || rule == RULE_CONFIG_UNTERMINATED_ARRAY ||
        rule == RULE_CONFIG_STRAY_SEMICOLON || rule == RULE_CONFIG_EXTRA_SEMICOLON;
    const bool follows_quote = p->at > p->statement && p->at[-1] == '"' && is_word_start(*p->at);
    if (cfg_gap_within(p, p->statement, is_about_end ? p->at : next) ||
        (!follows_quote && cfg_macro_end(p, after_blanks(p->at))))
        cfg_doubt(p);
    return p->is_unsure;
}

ptrdiff_t cfg_indentation(const CfgParser *p, const char *at)
{
    const char *start = at;
    while (start > p->file->text.start && is_blank(start[-1])) start--;
    return start == p->file->text.start || start[-1] == '\n' ? at - start : -1;
}

void cfg_stop(CfgParser *p)
{
    p->at = str_end(p->file->text);
    p->has_stopped = true;
    p->file->is_malformed = true;
}

Diagnostic *cfg_error(CfgParser *p, RuleId rule, Str at, const char *format, ...)
{
    p->is_recovering = true;
    if (is_excused(p, rule)) return NULL;
    p->error_count++;
    if (p->has_stopped) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(p->diagnostics, rule, at, format, arguments);
    va_end(arguments);
    return diag;
}

Diagnostic *cfg_remark(CfgParser *p, RuleId rule, Str at, const char *format, ...)
{
    if (p->has_stopped || is_excused(p, rule)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(p->diagnostics, rule, at, format, arguments);
    va_end(arguments);
    return diag;
}

void cfg_stop_too_deep(CfgParser *p, const char *what)
{
    cfg_error(p, RULE_INPUT_LIMIT, (Str){p->at - 1, 1}, "%s are nested deeper than the limit of %d",
              what, LIMIT_NESTING);
    cfg_stop(p);
}

static const char *advice_for(uint32_t character)
{
    switch (character) {
    case NO_BREAK_SPACE: return "this is a no-break space, as pasted from a web page; retype it";
    case LEFT_CURLY_QUOTE:
    case RIGHT_CURLY_QUOTE: return "this is a curly quote; strings need the straight one, \"";
    case UNICODE_REPLACEMENT: return "this byte is not UTF-8; save the file as UTF-8";
    case '#': return "a directive must start its line";
    case '(': return "if this is a macro, it is not defined here, or a space follows its name";
    default: return character < 0x80 ? NULL : "names can only have ASCII letters, digits and '_'";
    }
}

Diagnostic *cfg_expected(CfgParser *p, const char *wanted)
{
    const char *next = after_space(p->at);
    if (*next == '\0') {
        return cfg_error(p, RULE_CONFIG_SYNTAX, (Str){p->at, 0}, "expected %s, but the file ends",
                         wanted);
    }
    Str rest = str_between(next, str_end(p->file->text));
    const char *advice = advice_for(unicode_take(&rest));
    const Str found = is_word_part(*next) ? word_at(next) : str_between(next, rest.start);
    // The next thing may be many lines below the mistake.
    const Str place = after_blanks(p->at) == next ? found : (Str){p->at, 0};
    Diagnostic *diag =
        cfg_error(p, RULE_CONFIG_SYNTAX, place, "expected %s, not '%.*s'", wanted, STR_ARG(found));
    if (advice) diag_help(diag, "%s", advice);
    return diag;
}

// The last character of a string that opens at `at`, or of its line if it is left open.
static const char *string_last(const char *at)
{
    const char *last = at + 1;
    while (*last != *at && *last != '\n' && *last != '\0') last++;
    return *last == *at ? last : last - 1;
}

void cfg_skip_entry(CfgParser *p)
{
    size_t open = 0;
    for (; *p->at != '\0'; p->at++) {
        const char c = *p->at;
        if (c == '"') p->at = string_last(p->at);
        if (c == '{') open++;
        if (c == '}' && open-- == 0) return;
        if (open == 0 && (c == ';' || (c == '\n' && *after_space(p->at) != '{'))) {
            p->at++;
            return;
        }
        if (c == '\n') p->at = after_space(p->at) - 1;
    }
    if (open > 0) cfg_stop(p);
}

bool cfg_entry_starts(const char *at)
{
    const Str word = word_at(after_space(at));
    const char *next = after_blanks(str_end(word));
    if (word.length == 0) return false;
    if (str_equal(word, STR("class"))) return is_word_part(*next);
    if (str_equal(word, STR("delete")) && is_word_part(*next))
        return *after_blanks(str_end(word_at(next))) == ';';
    return (next[0] == '=' && next[1] != '=') || (next[0] == '[' && *after_blanks(next + 1) == ']');
}

// A macro that gives nothing here may continue the value in another build.
static bool is_before_empty_macro(const CfgParser *p, Str slip, const char *next)
{
    const Span span = diagnostics_locate(p->diagnostics, slip);
    if (!span.source) return false;
    const Str written = skip_filler(str_between(str_end(span.text), str_end(span.source->text)));
    return is_word_start(*written.start) &&
           (*next == '\0' ||
            written.start != diagnostics_locate(p->diagnostics, (Str){next, 1}).text.start);
}

void cfg_offer_semicolon(const CfgParser *p, Diagnostic *diag, Str slip)
{
    const char *next = after_space(str_end(slip));
    const bool ends_entry = *next == '}' || *next == '\0' || cfg_entry_starts(next);
    if (diag && ends_entry && !is_before_empty_macro(p, slip, next)) diag_fix(diag, slip, STR(";"));
}

const char *cfg_closing_parenthesis(const char *at)
{
    for (size_t open = 0; *at != '\n' && *at != '\0'; at++) {
        if (*at == '"' || *at == '\'') {
            at = string_last(at);
        } else if (*at == '(') {
            open++;
        } else if (*at == ')' && --open == 0) {
            return at + 1;
        }
    }
    return NULL;
}

void *cfg_take_tail(CfgParser *p, const void *items, size_t *count, size_t first, size_t item_size)
{
    const size_t taken = *count - first;
    *count = first;
    return taken == 0
               ? NULL
               : arena_copy(p->arena, (const char *)items + first * item_size, taken, item_size);
}

// Missing macros
//
// Reads on after an include that is missing.
//
// Any word could be one of the header's macros, but in practice a macro is called with arguments,
// is written in capitals, or stands where a plain word makes no sense. A statement with such a word
// is read as far as it can be, and its syntax is not judged. All the others are.
//
// A macro that is a whole statement may also open or close a class. The layout shows when it does
// not, and only the remaining "loose" ones excuse braces that do not pair.

enum { SHORTEST_PASTED_MACRO = 3 };

bool cfg_gap_within(const CfgParser *p, const char *from, const char *to)
{
    const char *text = p->file->text.start;
    size_t low = 0;
    size_t high = p->gap_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (text + p->gaps[middle] <= from) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < p->gap_count && text + p->gaps[low] <= to;
}

void cfg_doubt(CfgParser *p)
{
    p->file->skipped_statements += p->last_unsure != p->statement;
    p->last_unsure = p->statement;
    p->is_unsure = true;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_in_capitals(Str word)
{
    bool has_capital = false;
    for (size_t i = 0; i < word.length; i++) {
        if (word.start[i] >= 'a' && word.start[i] <= 'z') return false;
        has_capital |= is_capital(word.start[i]);
    }
    return has_capital;
}

// As the preprocessor pairs parentheses: single quotes mean nothing. Returns the place after the
// ')', or NULL.
static const char *arguments_end(const CfgParser *p, const char *at, bool spans_lines)
{
    for (size_t open = 0; *at != '\0' && (spans_lines || *at != '\n');) {
        open += *at == '(';
        if (*at == ')' && --open == 0) return at + 1;
        at = *at == '"' ? skip_string(at, str_end(p->file->text)) : at + 1;
    }
    return NULL;
}

// A word in small letters may be plain text with a lone parenthesis, so it gets only its line.
static const char *call_end(CfgParser *p, Str word)
{
    if (word.start < p->unclosed_until) return NULL;
    const bool is_sure = is_in_capitals(word);
    const char *end = arguments_end(p, str_end(word), is_sure);
    if (end) return end;
    p->unclosed_until = is_sure ? str_end(p->file->text) : word.start + strcspn(word.start, "\n");
    if (is_sure) {
        cfg_error(p, RULE_PP_UNCLOSED_CALL, (Str){str_end(word), 1},
                  "the call of '%.*s' is never closed", STR_ARG(word));
        p->has_stopped = p->file->is_malformed = true; // the call takes in all the rest
    }
    return NULL;
}

const char *cfg_macro_end(CfgParser *p, const char *at)
{
    if (!cfg_lacks_macros(p, at) || !is_word_start(*at)) return NULL;
    const Str word = word_at(at);
    if (str_equal(word, STR("__EVAL")) || str_equal(word, STR("__EXEC"))) return NULL;
    const char *end = *str_end(word) == '(' ? call_end(p, word) : NULL;
    return end || !is_in_capitals(word) ? end : str_end(word);
}

// Moves over a macro, a word, a number, a key of the string table or else one character.
static const char *skip_token(CfgParser *p, const char *at, bool *has_macro)
{
    const char *end = cfg_macro_end(p, at);
    *has_macro |= end != NULL;
    if (end) return end;
    return is_word_part(*at) || *at == '$' ? str_end(word_at(at + 1)) : at + 1;
}

static const char *skip_checked_string(CfgParser *p, const char *opener)
{
    const char *end = skip_string(opener, str_end(p->file->text));
    if (end == opener + 1 || end[-1] != '"')
        cfg_error(p, RULE_CONFIG_UNCLOSED_STRING, (Str){opener, 1},
                  "this string is not closed on its line");
    return end;
}

const char *cfg_unexpanded_scalar_end(CfgParser *p)
{
    if (!cfg_lacks_macros(p, p->at)) return NULL;
    bool has_macro = false;
    size_t open = 0;
    const char *at = p->at;
    while (*at != ';' && *at != '\n' && *at != '\0' && (*at != '}' || open-- > 0)) {
        open += *at == '{';
        at = *at == '"' && has_macro ? skip_checked_string(p, at) : skip_token(p, at, &has_macro);
    }
    return has_macro ? at : NULL;
}

// An item that is a lone word is often a macro for several, whatever its letters.
static bool may_be_list(const char *at)
{
    const Str word = word_at(at);
    const char next = *after_blanks(str_end(word));
    const bool is_literal = str_is(word, "true") || str_is(word, "false") || str_is(word, "db0");
    return is_word_start(*at) && !is_literal && (is_word_part(next) || strchr(",;{}\"\n", next));
}

const char *cfg_unexpanded_item_end(CfgParser *p)
{
    if (!cfg_lacks_macros(p, p->at)) return NULL;
    bool has_macro = may_be_list(p->at);
    const char *at = p->at;
    while (!strchr(",;}", *at) && !(has_macro && strchr("{\"\n", *at))) {
        if (*at == '\n' && cfg_entry_starts(at)) break;
        at = *at == '\n' ? after_space(at) : skip_token(p, at, &has_macro);
    }
    return has_macro ? at : NULL;
}

bool cfg_string_may_hold_macro(const CfgParser *p, Str spelling)
{
    if (!cfg_lacks_macros(p, spelling.start) ||
        !origins_is_expansion(p->file->origins, spelling.start))
        return false;
    size_t capitals = 0;
    for (const char *c = spelling.start; c < str_end(spelling); c++) {
        capitals = is_capital(*c) ? capitals + 1 : 0;
        if (capitals == SHORTEST_PASTED_MACRO || (is_word_part(*c) && c[1] == '(')) return true;
    }
    return false;
}

// Whether the layout shows that the statement from `start` to here neither opens nor closes a
// class.
static bool is_balanced(const CfgParser *p, const char *start, bool has_semicolon)
{
    const char *next = after_space(p->at);
    if (next == after_blanks(p->at) && *next != '\0') return has_semicolon || *next == '}';
    const ptrdiff_t indentation = cfg_indentation(p, start);
    if (*next == '\0') return p->class_depth == 0;
    return has_semicolon && indentation > p->class_indentation &&
           indentation == cfg_indentation(p, next) && (*next != '}' || p->class_depth > 0);
}

static bool ends_statement(CfgParser *p)
{
    const char *next = after_space(p->at);
    const bool is_on_later_line = next != after_blanks(p->at);
    return strchr(";}", *next) || cfg_entry_starts(next) || cfg_macro_end(p, next) ||
           (is_on_later_line && *next != '{' && *next != ':');
}

bool cfg_skip_macro_statement(CfgParser *p, Str word)
{
    if (word.length == 0 || !cfg_lacks_macros(p, word.start)) return false;
    const bool is_whole = ends_statement(p);
    if (!is_whole && !p->is_unsure) return false;

    cfg_doubt(p);
    if (!is_whole) cfg_skip_entry(p);
    bool has_semicolon = p->at[-1] == ';';
    while (match(p, ';')) has_semicolon = true;
    p->loose_macros += !is_balanced(p, word.start, has_semicolon);
    p->follows_macro = true;
    return true;
}
