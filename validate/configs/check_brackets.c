// Brackets in values. The game takes them as plain text, so it says nothing about those that do not
// pair, or about the call of a macro that was never expanded.
#include "validate/configs/checks.h"

#include "validate/configs/own_names.h"

enum { SHORTEST_MACRO = 4, LONGEST_MACRO = 64 };

typedef struct {
    const CfgFile *file;
    Diagnostics *diagnostics;
    NearMiss search;
    MacroEpoch epoch; // that is searched
    const Macro *meant;
} Checker;

// Pairs

// The first bracket that closes nothing, or else the outermost that stays open. Or NULL.
static const char *unpaired_bracket(Str text, char opener, char closer)
{
    const char *outermost = NULL;
    size_t open = 0;
    bool has_apostrophes = true;
    for (const char *c = text.start; c < str_end(text); c++) {
        if (*c == '"' || (*c == '\'' && has_apostrophes)) {
            const char *end = memchr(c + 1, *c, (size_t)(str_end(text) - c - 1));
            has_apostrophes &= end != NULL;
            if (end) c = end;
        } else if (*c == opener && open++ == 0) {
            outermost = c;
        } else if (*c == closer && open-- == 0) {
            return c;
        }
    }
    return open > 0 ? outermost : NULL;
}

// Words may well have a lone parenthesis, as in "1) Start" or a smiley.
static bool may_be_prose(Str text)
{
    return text.start[0] != '(' && !str_contains(text, '*') && !str_contains(text, '+') &&
           !str_contains(text, '/') && !str_contains(text, '[');
}

// A widely copied header of base controls writes these two with '[]' inside, and the mods that have
// it work.
static bool is_common_copy(const CfgEntry *entry)
{
    return str_is(cfg_name(entry), "stickX") || str_is(cfg_name(entry), "stickY");
}

static bool report_unpaired(const Checker *c, const CfgEntry *entry, Str text)
{
    const char *bracket = unpaired_bracket(text, '[', ']');
    if (!bracket && !may_be_prose(text)) bracket = unpaired_bracket(text, '(', ')');
    if (!bracket || is_common_copy(entry)) return false;
    const bool opens = *bracket == '[' || *bracket == '(';
    Diagnostic *diag = diag_report(c->diagnostics, RULE_CONFIG_UNPAIRED_BRACKET, (Str){bracket, 1},
                                   "this '%c' in '%.*s' %s", *bracket, STR_ARG(cfg_name(entry)),
                                   opens ? "is never closed" : "closes nothing");
    diag_label(diag, "the value is text, which fails when it is evaluated");
    if (opens && cfg_is_array(entry)) {
        diag_help(diag, "any ',' ends an unquoted item; write an inner array with '{}', and put "
                        "code in quotes");
    }
    return true;
}

// Calls

static bool is_macro(void *context, Str name)
{
    Checker *c = context;
    char capitals[LONGEST_MACRO + 1] = {0};
    for (size_t i = 0; i < name.length; i++) {
        const char letter = name.start[i];
        capitals[i] = (char)(letter >= 'a' && letter <= 'z' ? letter - ('a' - 'A') : letter);
    }
    c->meant = macro_find(&c->file->origins->macros, (Str){capitals, name.length}, c->epoch);
    return c->meant && c->meant->takes_arguments;
}

// The word before a '(', if it is written as macros are. Otherwise empty.
static Str called_word(Str text, const char *parenthesis)
{
    const char *start = parenthesis;
    for (; start > text.start && is_word_part(start[-1]); start--) {
        if (start[-1] >= 'a') return STR("");
    }
    const Str word = str_between(start, parenthesis);
    return word.length >= SHORTEST_MACRO && word.length <= LONGEST_MACRO && !is_digit(*start) &&
                   *start != '_'
               ? word
               : STR("");
}

// Script commands may be written in capitals too.
static bool is_command(Str word)
{
    Str rest = STR("sqrt round floor ceil random asin acos atan count format localize parseNumber");
    while (rest.length > 0) {
        if (str_equal_nocase(str_cut(&rest, ' '), word)) return true;
    }
    return false;
}

static bool report_call(Checker *c, const CfgValue *value, Str word)
{
    const Origins *origins = c->file->origins;
    const bool is_quoted = value->kind == CFG_QUOTED;
    const bool is_written = !origins_is_expansion(origins, word.start);
    c->epoch = origins_setting_at(origins, word.start)->epoch;
    if (is_macro(c, word)) {
        if (!is_quoted || !is_written) return false;
        Diagnostic *diag =
            diag_report(c->diagnostics, RULE_CONFIG_UNEXPANDED_MACRO, word,
                        "the macro '%.*s' is not expanded inside double quotes", STR_ARG(word));
        diag_help(diag, "let a macro add the quotes, as with '#define QUOTE(text) #text'");
        return true;
    }
    if ((is_quoted && is_written) || c->meant || is_command(word)) return false;
    const bool is_near = near_miss_find(&c->search, word, 0, SLIP_OF_LETTER);
    const bool is_whole_value = !is_quoted && word.start == cfg_spelling(value).start &&
                                str_end(cfg_spelling(value))[-1] == ')';
    if (!is_near && !is_whole_value) return false;
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_CONFIG_UNEXPANDED_MACRO, word,
                    "'%.*s' is not a macro here, so its call stays in the value", STR_ARG(word));
    diag_help(diag, "define it, or include the header that does, above this line");
    if (is_near) diag_suggest(diag, c->meant->name);
    return true;
}

static void check_calls(Checker *c, const CfgValue *value, Str text)
{
    if (!c->file->origins || (c->file->first_gap && text.start >= c->file->first_gap)) return;
    for (Str rest = text; str_contains(rest, '(');) {
        const Str word = called_word(text, str_end(str_cut(&rest, '(')));
        if (word.length > 0 && report_call(c, value, word)) return;
    }
}

static bool has_bracket(Str text)
{
    for (const char *c = text.start; c < str_end(text); c++) {
        if (*c == '(' || *c == ')' || *c == '[' || *c == ']') return true;
    }
    return false;
}

// False after a bracket that does not pair, since the items that follow may hold its partner.
static bool check_value(Checker *c, const CfgEntry *entry, const CfgValue *value)
{
    for (size_t i = 0; value->kind == CFG_ARRAY && i < value->length; i++) {
        if (!check_value(c, entry, &value->items[i])) return false;
    }
    if (!cfg_is_text(value)) return true;
    if (value->is_unexpanded) return false;
    const Str text = cfg_spelling(value);
    if (value->kind == CFG_BARE && (value->is_derived || !has_bracket(text))) return true;
    if (value->kind == CFG_BARE && report_unpaired(c, entry, text)) return false;
    check_calls(c, value, text);
    return true;
}

static void check_body(Checker *c, const CfgBody *body)
{
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        if (entry->kind == CFG_CLASS) check_body(c, entry->body);
        if (cfg_has_value(entry) && !body->is_damaged) check_value(c, entry, &entry->value);
    }
}

void check_brackets(const CfgFile *file, Diagnostics *diagnostics)
{
    Checker c = {
        .file = file, .diagnostics = diagnostics, .search = {.exists = is_macro, .context = &c}};
    if (file->source->encoding != ENCODING_BINARY) check_body(&c, &file->root);
}
