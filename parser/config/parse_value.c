// Values: strings, bare text, __EVAL and arrays.
#include "parser/config/parser.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/unicode.h"

enum {
    LONGEST_BROKEN_STRING = 1 << 14, // how far to look for the end of a string with a line break
    SMALLEST_HANDED_OVER = 1 << 12,  // items
};

static CfgValue parse_array(CfgParser *p, Str name);

static CfgValue plain_value(CfgValueKind kind, Str text)
{
    return (CfgValue){(uint8_t)kind, .length = (uint32_t)text.length, .text = text.start};
}

static CfgValue derived_value(CfgParser *p, CfgValueKind kind, Str text, Str spelling)
{
    const CfgDerived *derived =
        arena_copy(p->arena, &(CfgDerived){text, spelling}, 1, sizeof *derived);
    if (!derived) return plain_value(kind, spelling);
    return (CfgValue){(uint8_t)kind, .is_derived = true, .derived = derived};
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\0';
}

// Called after a value. Bytes in comments never get here, and those in names are syntax errors.
// One finding is enough for a file, since saving it again corrects all its values.
static void check_encoding(CfgParser *p, const char *start)
{
    if (!p->next_non_utf8 || p->next_non_utf8 >= p->at) return;
    const char *invalid = unicode_first_invalid(str_between(start, p->at));
    const Source *source =
        invalid ? diagnostics_locate(p->diagnostics, (Str){invalid, 1}).source : NULL;
    if (source && !map_get(&p->non_utf8_sources, map_pointer_key(&source))) {
        Diagnostic *diag = cfg_remark(p, RULE_CONFIG_NOT_UTF8, (Str){invalid, 1},
                                      "this text is not UTF-8, so the game shows it wrongly");
        diag_help(diag, "save the file as UTF-8");
        if (diag) map_put(&p->non_utf8_sources, map_pointer_key(&diag->span.source), diag);
    }
    p->next_non_utf8 = unicode_first_invalid(str_between(p->at, str_end(p->file->text)));
}

// Strings

// The closing quote, or the end of the line. Sets `has_doubled` if "" stands before it.
static const char *string_end(const char *at, bool *has_doubled)
{
    for (;; at += 2) {
        while (*at != '"' && !is_line_end(*at)) at++;
        if (at[0] != '"' || at[1] != '"') return at;
        *has_doubled = true;
    }
}

// The quote on a later line that ends a string with line breaks in it, or NULL.
static const char *later_closing_quote(const char *line_end)
{
    bool has_doubled = false;
    const char *end = line_end;
    while (*end == '\n' && end - line_end < LONGEST_BROKEN_STRING)
        end = string_end(end + 1, &has_doubled);
    if (*end != '"') return NULL;
    const char next = *after_blanks(end + 1);
    return next == ';' || next == ',' || next == '}' ? end : NULL;
}

// Takes the string to end where its writer most likely meant it to, and returns that place.
static const char *recover_string(CfgParser *p, const char *opener, const char *line_end)
{
    const char *later = later_closing_quote(line_end);
    Diagnostic *diag = cfg_error(p, RULE_CONFIG_UNCLOSED_STRING, (Str){opener, 1},
                                 "this string is not closed on its line");
    if (later) {
        diag_help(diag, "to go on to the next line, end this one with a backslash");
        p->at = later + 1;
        return later;
    }
    const char *end = line_end;
    while (end > opener + 1 && (is_blank(end[-1]) || strchr(";,}", end[-1]))) end--;
    p->at = end;
    return end;
}

// One pair of quotes. Returns what is between them.
static Str parse_quotes(CfgParser *p, bool *needs_decoding)
{
    const char *opener = p->at;
    const char *end = string_end(opener + 1, needs_decoding);
    if (*end == '"') {
        p->at = end + 1;
    } else {
        end = recover_string(p, opener, end);
    }
    return str_between(opener + 1, end);
}

static bool match_join(CfgParser *p)
{
    const char *next = after_space(p->at);
    if (next[0] != '\\' || next[1] != 'n' || *after_space(next + 2) != '"') return false;
    p->at = after_space(next + 2);
    return true;
}

static void append_undoubled(Buffer *out, Str text)
{
    for (size_t i = 0; i < text.length; i += text.start[i] == '"' ? 2 : 1) {
        buffer_push(out, text.start[i]);
    }
}

// string = quotes { "\n" quotes }
static CfgValue parse_string(CfgParser *p)
{
    bool needs_decoding = false;
    const Str first = parse_quotes(p, &needs_decoding);
    bool is_joined = match_join(p);
    if (!needs_decoding && !is_joined) return plain_value(CFG_QUOTED, first);

    Buffer text = {.memory = p->arena->memory};
    Str last = first;
    append_undoubled(&text, first);
    for (; is_joined; is_joined = match_join(p)) {
        last = parse_quotes(p, &needs_decoding);
        buffer_push(&text, '\n');
        append_undoubled(&text, last);
    }
    return derived_value(p, CFG_QUOTED, buffer_finish(&text, p->arena),
                         str_between(first.start, str_end(last)));
}

// Bare text

static bool at_eval(const char *at)
{
    return at[0] == '_' && strncmp(at, "__EVAL", 6) == 0 && *after_blanks(at + 6) == '(';
}

// Where the search for the end of bare text starts: past the parentheses of an __EVAL.
static const char *bare_search_start(CfgParser *p)
{
    if (!at_eval(p->at)) return p->at;
    const char *opener = strchr(p->at, '(');
    const char *end = cfg_closing_parenthesis(opener);
    if (!end) cfg_error(p, RULE_CONFIG_SYNTAX, (Str){opener, 1}, "this __EVAL is never closed");
    return end ? end : p->at;
}

static CfgValue evaluate(CfgParser *p, Str spelling)
{
    const ScriptResult result = script_run(&p->script, str_skip(spelling, strlen("__EVAL")));
    const Str text = result.reason ? (Str){0} : script_value_text(&p->script, result.value);
    if (text.start) return derived_value(p, CFG_BARE, text, spelling);

    if (result.reason && !p->is_recovering) {
        cfg_remark(p, RULE_CONFIG_UNEVALUATED, spelling, "this __EVAL is kept as text: '%.*s' %s",
                   STR_ARG(result.obstacle), result.reason);
    }
    return plain_value(CFG_UNEVALUATED, spelling);
}

// Consumes bare text up to `end`, but not the space before that.
static CfgValue take_bare(CfgParser *p, const char *end)
{
    while (end > p->at && is_space(end[-1])) end--;
    const Str text = str_between(p->at, end);
    p->at = end;
    return at_eval(text.start) && text.length > 0 ? evaluate(p, text) : plain_value(CFG_BARE, text);
}

static CfgValue take_unexpanded(CfgParser *p, const char *end)
{
    cfg_doubt(p);
    CfgValue value = plain_value(CFG_BARE, str_trim(str_between(p->at, end)));
    value.is_unexpanded = true;
    p->at += value.length;
    return value;
}

static CfgValue take_string(CfgParser *p)
{
    CfgValue value = parse_string(p);
    value.is_unexpanded = p->gap_count > 0 && cfg_string_may_hold_macro(p, cfg_spelling(&value));
    return value;
}

// Scalar properties

// The first '}' that nothing in `text` opened, or NULL. Sets how many are left open.
static const char *unmatched_brace(Str text, size_t *open)
{
    bool is_quoted = false;
    for (const char *c = text.start; c < str_end(text); c++) {
        is_quoted ^= *c == '"';
        if (!is_quoted && *c == '{') ++*open;
        if (!is_quoted && *c == '}' && (*open)-- == 0) return c;
    }
    return NULL;
}

static bool is_operand_part(char c)
{
    return is_word_part(c) || c == '.' || c == '\\' || c == '$';
}

// The end of the number, word, path or __EVAL at `at`. NULL if it is none, as "2l" is not.
static const char *operand_end(const char *at, const char *end)
{
    if (at_eval(at)) return cfg_closing_parenthesis(strchr(at, '('));
    const Str rest = str_between(at, end);
    const bool is_number = number_scan(rest) > 0 && !str_starts_with_nocase(rest, STR("0x"));
    const char *number_end = at + number_scan(rest);
    const char *c = is_number ? number_end : at;
    while (c < end && is_operand_part(*c)) c++;
    return c > at && is_word_part(c[-1]) && (!is_number || c == number_end) ? c : NULL;
}

// Whether bare text is one operand or whole arithmetic, with nothing left over.
static bool is_complete(Str text)
{
    const char *end = str_end(text);
    size_t open = 0;
    for (const char *c = text.start;; c++) {
        for (; c < end && (is_blank(*c) || strchr("(+-", *c)); c++) open += *c == '(';
        c = c < end ? operand_end(c, end) : NULL;
        if (!c || c > end) return false;
        for (; c < end && (is_blank(*c) || (*c == ')' && open > 0)); c++) open -= *c == ')';
        if (c == end) return open == 0;
        if (!strchr("+-*/^", *c)) return false;
    }
}

// The ',' that ends bare text which would be complete without it; otherwise empty, at its end.
static Str trailing_comma(Str text)
{
    const bool has_comma = text.length > 0 && str_end(text)[-1] == ',' &&
                           is_complete((Str){text.start, text.length - 1});
    return (Str){str_end(text) - has_comma, has_comma};
}

// Bare text runs on to the ';', so after a lost value or ';' the next entry is a part of it.
static void check_swallowed_entry(CfgParser *p, Str name, Str text)
{
    const char *meant_end = text.start + (text.start[0] == '-');
    while (meant_end < str_end(text) && is_operand_part(*meant_end)) meant_end++;
    const bool lacks_value = cfg_entry_starts(text.start);
    const bool lacks_semicolon = meant_end > text.start && meant_end < str_end(text) &&
                                 (is_blank(*meant_end) || *meant_end == ',') &&
                                 after_space(meant_end + 1) < str_end(text) &&
                                 cfg_entry_starts(meant_end + 1);
    if (!lacks_value && !lacks_semicolon) return;
    Diagnostic *diag = cfg_remark(p, RULE_CONFIG_SWALLOWED_TEXT, text,
                                  "all of this becomes the value of '%.*s'", STR_ARG(name));
    if (lacks_value) {
        diag_note(diag, name, "it has no value of its own");
        diag_help(diag, "write a value and a ';' after '%.*s =', or put code in quotes",
                  STR_ARG(name));
    } else {
        diag_help(diag, "a ';' is missing after '%.*s'",
                  STR_ARG(str_between(text.start, meant_end)));
    }
}

static CfgValue parse_array_without_brackets(CfgParser *p, Str name)
{
    Diagnostic *diag =
        cfg_error(p, RULE_CONFIG_SYNTAX, name,
                  "'%.*s' has no '[]', so its value ends with the line or at a ';'", STR_ARG(name));
    diag_help(diag, "for an array, write '%.*s[] ='; for code, put it in quotes", STR_ARG(name));
    const Str brace = {p->at, 1};
    cfg_skip_entry(p);
    if (p->at[-1] == ';' || p->at[-1] == '\n') p->at--;
    return plain_value(CFG_BARE, brace);
}

// Bare text with braces in it, which are nearly always a mistake.
static CfgValue parse_braced_bare(CfgParser *p, Str name, Str text)
{
    size_t open = 0;
    const char *closer = unmatched_brace(text, &open);
    if (closer) {
        Diagnostic *diag = cfg_error(
            p, RULE_CONFIG_SYNTAX, (Str){closer, 1},
            "this '}' becomes part of the value of '%.*s', and closes nothing", STR_ARG(name));
        diag_help(diag, "put a ';' before it");
        return take_bare(p, closer);
    }
    if (text.start[0] == '{' && open > 0) return parse_array_without_brackets(p, name);
    if (text.start[0] == '{') {
        Diagnostic *diag =
            cfg_remark(p, RULE_CONFIG_MISSING_BRACKETS, name,
                       "'%.*s' has no '[]', so its value is text and not an array", STR_ARG(name));
        diag_help(diag, "write '%.*s[] ='", STR_ARG(name));
    }
    return take_bare(p, str_end(text));
}

static void check_misplaced_eval(CfgParser *p, Str text)
{
    for (const char *c = text.start + 1; c < str_end(text); c++) {
        if (!at_eval(c)) continue;
        cfg_remark(p, RULE_CONFIG_UNEVALUATED, word_at(c),
                   "this __EVAL is kept as text: it does not start its value");
        return;
    }
}

static CfgValue parse_bare_scalar(CfgParser *p, Str name)
{
    const char *unexpanded = *p->at == '{' ? NULL : cfg_unexpanded_scalar_end(p);
    if (unexpanded) {
        check_swallowed_entry(p, name, str_trim(str_between(p->at, unexpanded)));
        return take_unexpanded(p, unexpanded);
    }

    const char *end = bare_search_start(p);
    const bool is_eval = end != p->at;
    bool has_braces = false;
    bool has_blanks_or_equals = false;
    bool has_underscores = false;
    for (; *end != ';' && !is_line_end(*end); end++) {
        has_braces |= *end == '{' || *end == '}';
        has_blanks_or_equals |= *end == '=' || is_blank(*end);
        has_underscores |= *end == '_';
    }
    const Str text = str_between(p->at, end);
    if (text.length == 0) {
        cfg_remark(p, RULE_CONFIG_EMPTY_VALUE, name,
                   "'%.*s' has no value, so it is an empty string", STR_ARG(name));
    }
    if (has_blanks_or_equals) check_swallowed_entry(p, name, str_trim(text));
    if (has_braces && !is_eval) return parse_braced_bare(p, name, text);
    if (has_underscores && !is_eval) check_misplaced_eval(p, text);
    return take_bare(p, end);
}

static void report_missing_semicolon(CfgParser *p, Str name, const CfgValue *value)
{
    const Str text = cfg_spelling(value);
    const bool is_plain = value->kind != CFG_QUOTED;
    const Str slip = is_plain ? trailing_comma(text) : (Str){p->at, 0};
    Diagnostic *diag = cfg_remark(p, RULE_CONFIG_MISSING_SEMICOLON, slip,
                                  "the ';' after '%.*s' is missing", STR_ARG(name));
    diag_label(diag, slip.length > 0 ? "this ',' becomes part of the value, which is then text"
                                     : "the game logs this and reads on");
    if (!is_plain || slip.length > 0 || is_complete(text)) cfg_offer_semicolon(p, diag, slip);
}

static void check_trailing_comma(CfgParser *p, Str name, const CfgValue *value)
{
    const Str comma = trailing_comma(cfg_spelling(value));
    if (comma.length == 0) return;
    Diagnostic *diag = cfg_remark(p, RULE_CONFIG_SWALLOWED_TEXT, comma,
                                  "this ',' becomes part of the value of '%.*s'", STR_ARG(name));
    diag_help(diag, "remove it, or put the value in quotes");
}

static void expect_scalar_end(CfgParser *p, Str name, const CfgValue *value)
{
    if (value->kind != CFG_QUOTED && p->at[-1] == ',') p->is_unsure = false; // no macro needs it
    if (value->kind != CFG_QUOTED && p->at[-1] == ',' && *after_space(p->at) == ';')
        check_trailing_comma(p, name, value);
    if (match(p, ';')) {
        p->follows_fragment = value->kind != CFG_QUOTED && *after_space(p->at) == ';' &&
                              !is_complete(cfg_spelling(value));
        return;
    }
    if (p->is_recovering) return;
    const char next = *after_blanks(p->at);
    if (is_line_end(next) || next == '}') {
        report_missing_semicolon(p, name, value);
        return;
    }
    Diagnostic *diag = cfg_expected(p, "';' after the string");
    if (next == ',') cfg_offer_semicolon(p, diag, (Str){after_blanks(p->at), 1});
    if (cfg_entry_starts(p->at)) return;
    if (next != ',' && next != '(')
        diag_help(diag, "a quote inside a string is written twice: \"\"");
    p->at += strcspn(p->at, "\n");
    while (strchr("};", p->at[-1]) || is_blank(p->at[-1])) p->at--;
    match(p, ';');
}

CfgValue cfg_parse_scalar_property(CfgParser *p, Str name)
{
    skip_space(p);
    const char *start = p->at;
    CfgValue value = *start == '"' ? take_string(p) : parse_bare_scalar(p, name);
    check_encoding(p, start);
    expect_scalar_end(p, name, &value);
    value.is_unexpanded |= p->is_unsure && p->is_recovering;
    return value;
}

// Arrays

static CfgValue parse_bare_item(CfgParser *p)
{
    const char *unexpanded = at_eval(p->at) ? NULL : cfg_unexpanded_item_end(p);
    if (unexpanded) return take_unexpanded(p, unexpanded);

    const char *end = bare_search_start(p);
    const char *first_break = NULL;
    for (; *end != ',' && *end != '}' && *end != ';' && *end != '\0'; end++) {
        if (*end != '\n') continue;
        if (cfg_entry_starts(end)) break;
        if (!first_break) first_break = end;
        end = after_space(end) - 1;
    }
    const CfgValue item = take_bare(p, end);
    const Str text = cfg_spelling(&item);
    if (text.length == 0) {
        Diagnostic *diag = cfg_remark(p, RULE_CONFIG_EMPTY_VALUE, (Str){p->at, 1},
                                      "nothing stands before this, so the item is an empty string");
        diag_help(diag, "remove it, or write \"\" if that is meant");
    } else if (first_break && first_break < p->at) {
        const Str first = str_trim(str_between(text.start, first_break));
        Diagnostic *diag = cfg_remark(p, RULE_CONFIG_SWALLOWED_TEXT, first,
                                      "this item runs on into the next line");
        diag_help(diag, "a ',' is missing after it");
    }
    return item;
}

static CfgValue parse_item(CfgParser *p, Str name)
{
    if (*p->at == '{') return parse_array(p, name);
    const char *start = p->at;
    const CfgValue item = *start == '"' ? take_string(p) : parse_bare_item(p);
    check_encoding(p, start);
    return item;
}

static bool reject_unclosed_array(CfgParser *p, Str name, const char *opener)
{
    if (p->is_recovering) return false;
    Diagnostic *diag = cfg_error(p, RULE_CONFIG_SYNTAX, (Str){p->at, 0},
                                 "the array '%.*s' is never closed", STR_ARG(name));
    diag_label(diag, "expected '}'");
    diag_note(diag, (Str){opener, 1}, "it starts here");
    return false;
}

// The game takes it for a ','.
static void report_semicolon(CfgParser *p, Str name, const char *semicolon)
{
    const Str slip = {semicolon, 1};
    const char next = *after_space(semicolon + 1);
    Diagnostic *diag = cfg_remark(p, RULE_CONFIG_SEMICOLON_IN_ARRAY, slip,
                                  "this ';' stands inside the array '%.*s'", STR_ARG(name));
    diag_help(diag, next == '}' ? "remove it" : "items are separated by ','");
    if (next != ',' && next != ';') diag_fix(diag, slip, next == '}' ? STR("") : STR(","));
}

// Consumes what follows an item. False if the array ends there without its '}'.
static bool parse_separator(CfgParser *p, Str name, const char *opener)
{
    const char *next = after_space(p->at);
    if (*next == '}') return true;
    if (match(p, ',')) {
        p->is_unsure = false; // a macro before the comma explains nothing after it
        return true;
    }
    if (*next == '\0' || cfg_entry_starts(next + (*next == ';'))) {
        return reject_unclosed_array(p, name, opener);
    }
    if (*next == ';' && !p->is_recovering) report_semicolon(p, name, next);
    if (match(p, ';') || p->is_recovering) return true;
    // A macro on either side may supply the comma.
    if (cfg_lacks_macros(p, next) && is_word_start(*next)) cfg_doubt(p);
    if (p->is_unsure) return true;
    cfg_expected(p, "',' or '}'");
    if (*next != '"' && *next != '{') p->at = next + strcspn(next, ",}\n");
    match(p, ',');
    return true;
}

static CfgValue finish_array(CfgParser *p, size_t first)
{
    CfgValue array = {CFG_ARRAY, .length = (uint32_t)(p->items.count - first)};
    if (first == 0 && array.length >= SMALLEST_HANDED_OVER) {
        array.items = arena_adopt(p->arena, p->items.items); // a copy would double the peak
        p->items = (CfgValues){0};
    } else {
        array.items = CFG_TAKE_TAIL(p, &p->items, first);
    }
    if (!array.items) array.length = 0;
    return array;
}

// array = "{" [ item { "," item } [ "," ] ] "}"
static CfgValue parse_array(CfgParser *p, Str name)
{
    const char *opener = p->at++;
    const size_t first = p->items.count;
    bool is_unexpanded = false;
    if (++p->array_depth > LIMIT_NESTING) cfg_stop_too_deep(p, "arrays");

    while (!match(p, '}')) {
        if (*after_space(p->at) == '\0') {
            reject_unclosed_array(p, name, opener);
            cfg_stop(p);
            break;
        }
        skip_space(p);
        const CfgValue item = parse_item(p, name);
        is_unexpanded |= item.is_unexpanded;
        VEC_PUSH(p->arena->memory, &p->items, item);
        if (!parse_separator(p, name, opener)) break;
    }
    p->array_depth--;
    CfgValue array = finish_array(p, first);
    array.is_unexpanded =
        is_unexpanded || (p->gap_count > 0 && cfg_gap_within(p, opener, p->at - 1));
    return array;
}

// Where a whole array belongs, any word is taken for a macro. It is kept as the one item.
static CfgValue parse_macro_for_array(CfgParser *p)
{
    const char *end = cfg_unexpanded_scalar_end(p);
    const CfgValue macro = take_unexpanded(p, end ? end : p->at + strcspn(p->at, ";}\n"));
    match(p, ';');
    const CfgValue *items = arena_copy(p->arena, &macro, 1, sizeof macro);
    return (CfgValue){CFG_ARRAY, .is_unexpanded = true, .length = items != NULL, .items = items};
}

CfgValue cfg_parse_array_property(CfgParser *p, Str name)
{
    const char *start = after_space(p->at);
    if (cfg_lacks_macros(p, start) && is_word_start(*start) && !cfg_entry_starts(start)) {
        p->at = start;
        return parse_macro_for_array(p);
    }
    if (*start != '{') {
        Diagnostic *diag = cfg_error(p, RULE_CONFIG_EXPECTED_ARRAY, name,
                                     "'%.*s[]' needs a list in braces", STR_ARG(name));
        diag_help(diag, "write '{...}' around the value, or remove the '[]'");
        if (!p->is_unsure || !cfg_entry_starts(start)) cfg_skip_entry(p);
        return (CfgValue){.kind = CFG_ARRAY, .is_unexpanded = p->is_unsure};
    }
    skip_space(p);
    const CfgValue array = parse_array(p, name);
    p->is_unsure &= p->is_recovering; // a macro among the items cannot supply the ';'
    if (!match(p, ';') && !p->is_recovering) {
        Diagnostic *diag = cfg_error(p, RULE_CONFIG_UNTERMINATED_ARRAY, (Str){p->at, 0},
                                     "the ';' after the array '%.*s' is missing", STR_ARG(name));
        diag_label(diag, "the game stops here");
        const char *next = after_blanks(p->at);
        cfg_offer_semicolon(p, diag, *next == ',' ? (Str){next, 1} : (Str){p->at, 0});
    }
    return array;
}
