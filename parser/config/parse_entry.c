// Classes and the entries in them.
#include "parser/config/read.h"

#include <math.h>

#include "base/limits.h"
#include "base/unicode.h"
#include "parser/config/parser.h"
#include "parser/preprocessor/lexical.h"

enum { SHORTEST_MACRO_NAME = 3 }; // of a class or a property; shorter ones are taken as written

static bool parse_body(CfgParser *p, CfgBody *body);

static bool may_be_macro(CfgParser *p, Str name)
{
    return name.length >= SHORTEST_MACRO_NAME && cfg_macro_end(p, name.start);
}

static void add_entry(CfgParser *p, Str name, CfgEntry entry)
{
    if (name.length > LIMIT_NAME_BYTES) {
        cfg_error(p, RULE_INPUT_LIMIT, name, "this name is longer than the limit of %d bytes",
                  LIMIT_NAME_BYTES);
        return;
    }
    entry.name = name.start;
    entry.name_length = (uint16_t)name.length;
    if (p->gap_count > 0) {
        entry.is_unexpanded =
            may_be_macro(p, name) || (entry.kind == CFG_CLASS && may_be_macro(p, entry.body->base));
        entry.stretch = (uint16_t)p->loose_macros;
    }
    VEC_PUSH(p->arena->memory, &p->entries, entry);
}

// Empty, with nothing consumed, if no name comes next. Calls of missing macros are a part of it.
static Str take_name(CfgParser *p)
{
    Str name = word_at(after_space(p->at));
    for (const char *at = name.start; p->gap_count > 0 && (at = cfg_macro_end(p, at));) {
        name = str_between(name.start, str_end(word_at(at)));
        cfg_doubt(p);
    }
    if (name.length > 0) p->at = str_end(name);
    return name;
}

static Str expect_name(CfgParser *p, const char *wanted)
{
    const Str name = take_name(p);
    if (name.length == 0) cfg_expected(p, wanted);
    return name;
}

static void expect_semicolon(CfgParser *p)
{
    if (match(p, ';')) return;
    cfg_expected(p, "';'");
    if (!cfg_entry_starts(p->at)) cfg_skip_entry(p);
}

// Classes

// A class that has lost its '}' takes its parent's, and so on outwards, until the last runs into
// the end of the file. Indentation shows the way back in to the first.
static const CfgEntry *likely_unclosed(const CfgBody *body)
{
    for (size_t i = body->count; i-- > 0;) {
        const CfgEntry *entry = &body->entries[i];
        if (entry->kind != CFG_CLASS || !entry->body->is_outdented) continue;
        const CfgEntry *inner = likely_unclosed(entry->body);
        return inner ? inner : entry;
    }
    return NULL;
}

// Starts a statement, or the part of a class that follows a brace.
static void begin_statement(CfgParser *p, const char *at)
{
    p->statement = at;
    p->is_unsure = false;
}

static void reject_unclosed_class(CfgParser *p, Str name, const CfgBody *body)
{
    const CfgEntry *suspect = likely_unclosed(body);
    const Str culprit = suspect ? cfg_name(suspect) : name;
    Diagnostic *diag =
        cfg_error(p, RULE_CONFIG_UNCLOSED_CLASS, (Str){strchr(culprit.start, '{'), 1},
                  "class '%.*s' is never closed", STR_ARG(culprit));
    diag_help(diag, "end it with '};'");
    if (suspect) {
        diag_label(diag, "judging by indentation");
        diag_note(diag, name, "so the file ends inside '%.*s'", STR_ARG(name));
    }
    cfg_stop(p);
}

// Starts after the '}'.
static void end_class(CfgParser *p, Str name)
{
    begin_statement(p, p->at - 1);
    p->follows_block = true;
    p->follows_macro = false;
    if (match(p, ';') || p->is_recovering) return;
    Diagnostic *diag = cfg_remark(p, RULE_CONFIG_MISSING_SEMICOLON, (Str){p->at, 0},
                                  "the ';' after class '%.*s' is missing", STR_ARG(name));
    diag_label(diag, "the game reads on, but other tools stop");
    cfg_offer_semicolon(p, diag, (Str){p->at, 0});
}

// Starts after the '{'.
static void parse_class_body(CfgParser *p, Str keyword, Str name, Str base)
{
    CfgBody *body = ARENA_NEW(p->arena, CfgBody);
    if (!body) {
        cfg_stop(p);
        return;
    }
    body->base = base;
    const ptrdiff_t outer_indentation = p->class_indentation;
    const ptrdiff_t indentation = p->class_indentation = cfg_indentation(p, keyword.start);
    const size_t loose_macros = p->loose_macros;
    const char *first = after_space(p->at);
    begin_statement(p, p->at - 1);
    if (++p->class_depth > LIMIT_NESTING) cfg_stop_too_deep(p, "classes");
    const bool is_closed = parse_body(p, body);
    p->class_depth--;
    p->class_indentation = outer_indentation;

    const ptrdiff_t closer_indentation = is_closed ? cfg_indentation(p, p->at - 1) : -1;
    body->is_outdented = closer_indentation >= 0 && closer_indentation < indentation;
    if (p->loose_macros != loose_macros && indentation >= 0 && closer_indentation == indentation &&
        cfg_indentation(p, first) > indentation)
        p->loose_macros = loose_macros; // the layout shows that this brace is the class's own
    if (name.length > 0) add_entry(p, name, (CfgEntry){.kind = CFG_CLASS, .body = body});
    if (is_closed) {
        end_class(p, name);
    } else {
        begin_statement(p, p->at);
        p->is_unsure = p->loose_macros != loose_macros || p->has_loose_branch;
        reject_unclosed_class(p, name, body);
    }
}

// After a fault in a class's header, moves past its '{' if it has one.
static bool find_class_body(CfgParser *p)
{
    if (cfg_entry_starts(p->at)) return false;
    p->at += strcspn(p->at, "{};\n");
    if (match(p, '{')) return true;
    match(p, ';');
    return false;
}

static void reject_base_without_body(CfgParser *p, Str name, Str base)
{
    Diagnostic *diag = cfg_error(p, RULE_CONFIG_BASE_WITHOUT_BODY, base,
                                 "class '%.*s' has a base, so it needs a body", STR_ARG(name));
    diag_help(diag, "write 'class %.*s: %.*s {};' to define it, or 'class %.*s;' to declare it",
              STR_ARG(name), STR_ARG(base), STR_ARG(name));
}

// class = "class" name ( ";" | [ ":" name ] "{" body "}" [ ";" ] )
static void parse_class(CfgParser *p, Str keyword)
{
    const size_t earlier_errors = p->error_count;
    const Str name = expect_name(p, "a class name");
    const bool has_base = name.length > 0 && match(p, ':');
    p->is_unsure &= !has_base; // whatever the name is, it has ended
    const Str base = has_base ? expect_name(p, "a base class") : STR("");
    for (const char *end; (end = cfg_macro_end(p, after_blanks(p->at))); p->at = end) cfg_doubt(p);
    bool has_body = match(p, '{');
    if (!has_body && match(p, ';')) {
        if (base.length > 0) reject_base_without_body(p, name, base);
    } else if (!has_body) {
        if (p->error_count == earlier_errors)
            cfg_expected(p, base.length > 0 ? "'{'" : "'{', ':' or ';'");
        has_body = find_class_body(p);
        // If the '{' was lost, or is in a macro, its '}' is still to come.
        if (p->is_unsure) {
            p->loose_macros += !has_body;
        } else {
            p->file->may_lack_classes = true;
            p->file->is_malformed |= !has_body;
        }
    }
    if (has_body) {
        parse_class_body(p, keyword, name, base);
    } else if (name.length > 0) {
        add_entry(p, name, (CfgEntry){.kind = CFG_EXTERNAL});
    }
}

// Other entries

// delete = "delete" name ";"
static void parse_delete(CfgParser *p, Str keyword)
{
    (void)keyword;
    const Str name = expect_name(p, "the name of a class");
    if (name.length == 0) {
        cfg_skip_entry(p);
        return;
    }
    add_entry(p, name, (CfgEntry){.kind = CFG_DELETE});
    expect_semicolon(p);
}

static bool match_word(CfgParser *p, const char *word)
{
    return str_equal(word_at(after_space(p->at)), str_from(word)) && take_name(p).length > 0;
}

// import = "import" name [ "from" name ] [ "as" name ] ";"
static void parse_import(CfgParser *p, Str keyword)
{
    (void)keyword;
    Str name = expect_name(p, "the name of a class");
    if (match_word(p, "from")) expect_name(p, "the name of a class");
    if (match_word(p, "as")) name = expect_name(p, "a new name");
    if (p->is_recovering) {
        cfg_skip_entry(p);
        return;
    }
    add_entry(p, name, (CfgEntry){.kind = CFG_IMPORT});
    expect_semicolon(p);
}

static int32_t parse_constant_value(CfgParser *p, int32_t fallback)
{
    const char *unexpanded = cfg_unexpanded_item_end(p);
    if (unexpanded) cfg_doubt(p);
    const Str text =
        str_trim(str_between(p->at, unexpanded ? unexpanded : p->at + strcspn(p->at, ",};")));
    p->at = str_end(text);
    const CfgScalar scalar =
        cfg_scalar(&(CfgValue){CFG_BARE, .length = (uint32_t)text.length, .text = text.start});
    if (scalar.type == CFG_INTEGER) return (int32_t)scalar.integer;

    const ScriptResult result = script_run(&p->script, text);
    if (!result.reason && result.value.type == SCRIPT_NUMBER &&
        fabsf(result.value.number) < 0x1p31F) {
        return (int32_t)lroundf(result.value.number);
    }
    cfg_remark(p, RULE_CONFIG_UNEVALUATED, text,
               "this value cannot be worked out without the game");
    return fallback;
}

// enum = "enum" [ name ] "{" constant { "," constant } "}" [ ";" ]
// constant = name [ "=" text ]
static void parse_enum(CfgParser *p, Str keyword)
{
    (void)keyword;
    take_name(p);
    if (!match(p, '{')) {
        cfg_expected(p, "'{'");
        cfg_skip_entry(p);
        return;
    }
    int32_t next = 0;
    do {
        CfgConstant constant = {take_name(p), next};
        if (constant.name.length == 0) break;
        if (match(p, '=')) constant.value = parse_constant_value(p, next);
        VEC_PUSH(p->arena->memory, &p->constants, constant);
        script_set_number(&p->script, constant.name, (float)constant.value);
        next = constant.value < INT32_MAX ? constant.value + 1 : INT32_MIN;
    } while (match(p, ','));
    if (!match(p, '}')) {
        cfg_expected(p, "',' or '}'");
        p->at += strcspn(p->at, "}");
        match(p, '}');
    }
    match(p, ';');
    p->follows_block = true;
}

// exec = "__EXEC" "(" text ")" [ ";" ]
static void parse_exec(CfgParser *p, Str keyword)
{
    if (!match(p, '(')) {
        cfg_expected(p, "'('");
        cfg_skip_entry(p);
        return;
    }
    const Str text = {p->at, strcspn(p->at, ")")};
    if (*str_end(text) != ')') {
        cfg_error(p, RULE_CONFIG_SYNTAX, (Str){p->at - 1, 1}, "this __EXEC is never closed");
        cfg_stop(p);
        return;
    }
    if (cfg_unexpanded_scalar_end(p)) cfg_doubt(p);
    const char *balanced = cfg_closing_parenthesis(p->at - 1);
    p->at = balanced && balanced > str_end(text) ? balanced : str_end(text) + 1;
    if (p->at > str_end(text) + 1) {
        Diagnostic *diag = cfg_error(p, RULE_CONFIG_SYNTAX, (Str){str_end(text), 1},
                                     "the game ends __EXEC at its first ')'");
        diag_help(diag, "do without parentheses, by way of another variable");
    }
    const ScriptResult result = script_run(&p->script, str_between(text.start, p->at - 1));
    if (result.reason && !p->is_recovering) {
        cfg_remark(p, RULE_CONFIG_UNEVALUATED, str_between(keyword.start, p->at),
                   "part of this __EXEC is skipped: '%.*s' %s", STR_ARG(result.obstacle),
                   result.reason);
    }
    match(p, ';');
    p->follows_block = true;
}

static void add_property(CfgParser *p, Str name, CfgEntryKind kind, CfgValue value)
{
    add_entry(p, name, (CfgEntry){.kind = (uint8_t)kind, .value = value});
}

// array property = name "[" "]" ( "=" | "+=" | "-=" ) array ";"
static void parse_array_entry(CfgParser *p, Str name)
{
    const bool has_brackets = match(p, ']');
    const char *symbol = after_space(p->at);
    const CfgEntryKind kind =
        *symbol == '+' ? CFG_APPEND : (*symbol == '-' ? CFG_SUBTRACT : CFG_PROPERTY);
    const char *equals = symbol + (kind != CFG_PROPERTY);
    if (!has_brackets || *equals != '=') {
        cfg_expected(p, has_brackets ? "'=' or '+='" : "']'");
        cfg_skip_entry(p);
        return;
    }
    p->at = equals + 1;
    p->is_unsure = false; // whatever the name is, the value is one
    if (kind == CFG_SUBTRACT) {
        cfg_remark(p, RULE_CONFIG_ARRAY_SUBTRACTION, (Str){symbol, 2},
                   "the game is not known to have '-='");
    }
    add_property(p, name, kind, cfg_parse_array_property(p, name));
}

static const struct {
    const char *keyword;
    void (*parse)(CfgParser *p, Str keyword);
} keywords[] = {
    {"class", parse_class}, {"delete", parse_delete}, {"import", parse_import},
    {"enum", parse_enum},   {"__EXEC", parse_exec},
};

static bool parse_keyword_entry(CfgParser *p, Str word)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (!str_is(word, keywords[i].keyword)) continue;
        if (!str_equal(word, str_from(keywords[i].keyword))) {
            Diagnostic *diag =
                cfg_error(p, RULE_CONFIG_SYNTAX, word, "the game only knows this keyword as '%s'",
                          keywords[i].keyword);
            diag_fix(diag, word, str_from(keywords[i].keyword));
        }
        keywords[i].parse(p, word);
        return true;
    }
    return false;
}

// Text that is no entry at all. Lines of it that do not even end like one are one mistake.
static void reject_entry(CfgParser *p, Str word, bool follows_error)
{
    if (follows_error && p->at[strcspn(p->at, ";\n")] != ';') {
        p->is_recovering = true;
    } else if (word.length == 0) {
        cfg_expected(p, "an entry");
    } else if (*p->at == '(') {
        Diagnostic *diag =
            cfg_error(p, RULE_CONFIG_SYNTAX, word, "'%.*s' is not a macro here", STR_ARG(word));
        diag_help(diag, "define it, or include the header that does, above this line");
    } else {
        const bool appends = strncmp(after_space(p->at), "+=", 2) == 0;
        Diagnostic *diag =
            cfg_expected(p, appends ? "'[]' before '+='" : "'=' or '[]' after the name");
        diag_label(diag, "'%.*s' is read as the name of a property", STR_ARG(word));
    }
    const char *start = p->at;
    cfg_skip_entry(p);
    const Str skipped = str_between(start, p->at);
    p->file->may_lack_classes |=
        !p->is_unsure && (str_contains(skipped, '{') || str_contains(skipped, '('));
}

static bool follows_gap(const CfgParser *p)
{
    const char *before = p->at;
    while (before > p->file->text.start && is_space(before[-1])) before--;
    return before > p->file->text.start && cfg_gap_within(p, before - 1, p->at);
}

static void parse_entry(CfgParser *p)
{
    const bool follows_error = p->is_recovering;
    const bool follows_macro = p->follows_macro;
    p->is_recovering = p->follows_block = p->follows_fragment = p->follows_macro = false;
    begin_statement(p, p->at);
    const Str word = take_name(p);
    if (word.length > 0 && match(p, '=')) {
        p->is_unsure = false; // whatever the name is, the value is one
        add_property(p, word, CFG_PROPERTY, cfg_parse_scalar_property(p, word));
    } else if (word.length > 0 && match(p, '[')) {
        parse_array_entry(p, word);
    } else if (!parse_keyword_entry(p, word) && !cfg_skip_macro_statement(p, word)) {
        // A macro or a header may have left an array open, of which this is the rest.
        p->follows_macro = word.length == 0 && (follows_macro || follows_gap(p));
        if (p->follows_macro) cfg_doubt(p);
        reject_entry(p, word, follows_error);
    }
}

// After a macro or a directive, another build or another addon may need the ';'.
static bool is_needless_as_written(Span semicolons)
{
    if (!semicolons.source) return false;
    const Str before = str_trim(str_between(semicolons.source->text.start, semicolons.text.start));
    return before.length == 0 || str_end(before)[-1] == ';' || str_end(before)[-1] == '{';
}

static void skip_extra_semicolons(CfgParser *p)
{
    const Str semicolons = {p->at, strspn(p->at, ";")};
    p->at = str_end(semicolons);
    const RuleId rule =
        p->follows_block ? RULE_CONFIG_EXTRA_SEMICOLON : RULE_CONFIG_STRAY_SEMICOLON;
    if (p->is_recovering) return;
    Diagnostic *diag = cfg_remark(p, rule, semicolons, "this ';' ends nothing");
    if (!diag) return;
    if (!p->follows_fragment && is_needless_as_written(diag->span))
        diag_fix(diag, semicolons, STR(""));
    const Str before = str_trim(str_between(p->statement, semicolons.start));
    if (before.length > 0) diag_suspect_body(diag, (Str){str_end(before) - 1, 1});
}

static void reject_extra_brace(CfgParser *p)
{
    begin_statement(p, p->at);
    if (!p->file->is_malformed && p->loose_macros == 0 && !p->has_loose_branch) {
        Diagnostic *diag =
            cfg_error(p, RULE_CONFIG_SYNTAX, (Str){p->at, 1}, "this '}' closes nothing");
        diag_label(diag, "the game reads no further");
    }
    p->file->is_malformed = true;
    p->is_recovering = true;
    p->at++;
}

static void check_error_count(CfgParser *p)
{
    if (p->error_count <= LIMIT_SYNTAX_ERRORS) return;
    cfg_error(p, RULE_INPUT_LIMIT, (Str){p->at, 0},
              "reading stops here, past the limit of %d syntax errors", LIMIT_SYNTAX_ERRORS);
    cfg_stop(p);
}

// body = { entry }
//
// Consumes the closing brace, and returns false if the text ends first.
static bool parse_body(CfgParser *p, CfgBody *body)
{
    const size_t first = p->entries.count;
    const size_t earlier_errors = p->error_count;
    const size_t earlier_skips = p->file->skipped_statements;
    const char *opener = p->statement;
    for (skip_space(p); *p->at != '\0' && (*p->at != '}' || p->class_depth == 0); skip_space(p)) {
        if (*p->at == ';') {
            skip_extra_semicolons(p);
        } else if (*p->at == '}') {
            reject_extra_brace(p);
        } else {
            parse_entry(p);
        }
        check_error_count(p);
    }
    const uint32_t count = (uint32_t)(p->entries.count - first);
    body->entries = CFG_TAKE_TAIL(p, &p->entries, first);
    body->count = body->entries ? count : 0;
    body->is_damaged = p->error_count > earlier_errors;
    body->is_incomplete =
        p->file->skipped_statements > earlier_skips || cfg_gap_within(p, opener, p->at);
    return match(p, '}');
}

// While a brace is lost, what looks like a slip may be a sign of that.
static void withdraw_unsafe_fixes(const CfgFile *file, Diagnostics *diagnostics, size_t first)
{
    if (first == diagnostics->found.count || (!file->is_malformed && braces_pair(file->text)))
        return;
    for (size_t i = first; i < diagnostics->found.count; i++)
        diagnostics->found.items[i]->fix = NULL;
}

const CfgFile *cfg_read_text(Arena *arena, const Outline *entry, const PreprocessorOptions *options,
                             Diagnostics *diagnostics)
{
    CfgFile *file = ARENA_NEW(arena, CfgFile);
    if (!file) return NULL;
    const size_t first_finding = diagnostics->found.count;
    const Preprocessed read = preprocess(arena, entry, options, diagnostics);
    *file = (CfgFile){.source = entry->source,
                      .text = read.text,
                      .is_malformed = read.is_cut,
                      .first_gap = read.gap_count > 0 ? read.text.start + read.gaps[0] : NULL,
                      .origins = read.origins,
                      .guesses = read.guesses,
                      .guess_count = read.guess_count};

    CfgParser p = {.arena = arena,
                   .diagnostics = diagnostics,
                   .file = file,
                   .at = file->text.start,
                   .statement = file->text.start,
                   .next_non_utf8 = unicode_first_invalid(file->text),
                   .non_utf8_sources.memory = arena->memory,
                   .script = script_new(arena),
                   .gaps = read.gaps,
                   .gap_count = read.gap_count,
                   .unclosed_until = file->text.start,
                   .has_loose_branch = read.has_loose_branch,
                   .class_indentation = -1};
    for (size_t i = first_finding; i < diagnostics->found.count; i++) {
        Diagnostic *finding = diagnostics->found.items[i];
        if (finding->rule == RULE_CONFIG_NOT_UTF8) // in the path of an #include
            map_put(&p.non_utf8_sources, map_pointer_key(&finding->span.source), finding);
    }
    parse_body(&p, &file->root);
    withdraw_unsafe_fixes(file, diagnostics, first_finding);
    file->constants = arena_adopt(arena, p.constants.items);
    file->constant_count = file->constants ? p.constants.count : 0;

    script_free(&p.script);
    map_free(&p.non_utf8_sources);
    VEC_FREE(arena->memory, &p.entries);
    VEC_FREE(arena->memory, &p.items);
    return file;
}
