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
