// Carries out directives, and hands the text between them to the expander.
#include "parser/preprocessor/preprocessor.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "parser/preprocessor/condition.h"
#include "parser/preprocessor/lexical.h"
#include "parser/preprocessor/pragma.h"
#include "parser/text.h"

enum { INCLUDE_COST = 256 }; // charged besides the file's size, so that empty files are not free

#define LARGEST_OUTPUT ((size_t)3 << 30) // offsets into the output are 32 bits
#define NAME_ADVICE "a name has letters, digits and '_', and does not start with a digit"

typedef struct {
    Str opener;
    Str tested;              // the name that its operand starts with
    Str otherwise;           // its #else, once seen
    bool is_taken;           // the current branch
    bool is_settled;         // no later branch can be taken
    const char *outer_doubt; // the expander's doubtful_branch before it
} Conditional;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Origins *origins;
    Expander expander;
    VEC(Conditional) conditionals;
    size_t outer_conditionals; // those opened by the files that include this one
    Map seen;                  // the set of sources read so far
    size_t granted;            // all budget given so far
    int include_depth;
    VEC(size_t) gaps;
    bool has_loose_branch;
    const Source *prelude;
} Preprocessor;

static void read_file(Preprocessor *pp, const Outline *outline, Str path);

static bool is_active(const Preprocessor *pp)
{
    const size_t count = pp->conditionals.count;
    return count == 0 || pp->conditionals.items[count - 1].is_taken;
}

// Text after a directive's operand is not an error: the game reads on as if a line began there.
static void read_trailing_text(Preprocessor *pp, Str directive, Str rest)
{
    rest = skip_filler(rest);
    if (rest.length == 0 || !is_active(pp)) return;
    if (!str_equal(str_trim(rest), STR(";"))) {
        Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_TRAILING_TEXT, str_trim(rest),
                                       "this is not part of the '%.*s', and is read as config text",
                                       STR_ARG(directive));
        diag_help(diag, "give it a line of its own, or make it a comment");
    }
    expander_expand(&pp->expander, rest);
    buffer_push(&pp->expander.out, '\n');
}

// The macro that a directive names. Empty after an error.
static Str expect_name(Preprocessor *pp, OutlinePart part)
{
    const Str name = macro_name_in(part.text);
    if (name.length == 0) {
        Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_MALFORMED_DIRECTIVE, part.directive,
                                       "'%.*s' needs a macro name", STR_ARG(part.directive));
        diag_help(diag, NAME_ADVICE);
    }
    return name;
}

static Str text_after(OutlinePart part, Str operand)
{
    return str_between(str_end(operand), str_end(part.text));
}

// Macros

static bool is_defined(const Preprocessor *pp, Str name)
{
    const MacroTable *macros = &pp->origins->macros;
    const Builtin builtin = builtin_named(name);
    return macro_find(macros, name, macros->epoch) ||
           (builtin != BUILTIN_NONE && builtin != BUILTIN_OFF);
}

static void check_builtin_kept(Preprocessor *pp, Str name)
{
    const Builtin builtin = builtin_named(name);
    if (builtin == BUILTIN_NONE || builtin == BUILTIN_OFF || builtin >= BUILTIN_MAJOR_VERSION)
        return;
    diag_report(pp->diagnostics, RULE_PP_BUILTIN_CHANGED, name,
                "'%.*s' is built into the game, which may ignore this", STR_ARG(name));
}

// A backslash that only blanks and comments follow on the definition's last line, or NULL.
static const char *stranded_backslash(Str definition)
{
    const char *end = str_end(definition);
    for (const char *c = end; c > definition.start && c[-1] != '\n'; c--) {
        const bool is_before_blank = c[-1] == '\\' && c < end && is_blank(*c);
        if (is_before_blank && skip_filler(str_between(c, end)).length == 0) return c - 1;
    }
    return NULL;
}

static void check_continuation(Preprocessor *pp, Str definition)
{
    const char *backslash = stranded_backslash(definition);
    if (!backslash) return;
    Diagnostic *diag =
        diag_report(pp->diagnostics, RULE_PP_BROKEN_CONTINUATION, (Str){backslash, 2},
                    "this backslash does not end its line, so the macro ends here");
    diag_help(diag, "remove what follows it, to continue the macro on the next line");
}

// A branch that defines the very name that it tested is an include guard, and surely taken.
static void settle_guard(Preprocessor *pp, Str name)
{
    const Conditional *open =
        pp->conditionals.count > 0 ? &pp->conditionals.items[pp->conditionals.count - 1] : NULL;
    if (open && name.length > 0 && str_equal(open->tested, name))
        pp->expander.setting.doubtful_branch = open->outer_doubt;
}

static void run_define(Preprocessor *pp, OutlinePart part)
{
    const Str name = macro_name_in(part.text);
    settle_guard(pp, name);
    if (name.length == 0) {
        Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_NAMELESS_DEFINE, part.directive,
                                       "this '#define' has no macro name, so it defines nothing");
        diag_help(diag, NAME_ADVICE);
        return;
    }
    check_builtin_kept(pp, name);
    check_continuation(pp, part.text);
    macro_define(&pp->origins->macros, part.text, pp->diagnostics);
}

static void run_undef(Preprocessor *pp, OutlinePart part)
{
    const Str name = expect_name(pp, part);
    if (name.length == 0) return;
    check_builtin_kept(pp, name);
    const bool is_own = pp->expander.setting.inclusion->source != pp->prelude;
    if (is_own && pp->gaps.count == 0 && !is_defined(pp, name)) {
        diag_report(pp->diagnostics, RULE_PP_UNDEF_UNKNOWN, name, "'%.*s' is not defined here",
                    STR_ARG(name));
    }
    macro_undefine(&pp->origins->macros, name);
    read_trailing_text(pp, part.directive, text_after(part, name));
}

// Conditionals

// It is doubtful if it rests on a name that a missing header may define.
static void open_conditional(Preprocessor *pp, OutlinePart part, bool holds, bool is_doubtful)
{
    const Conditional conditional = {.opener = part.directive,
                                     .tested = macro_name_in(part.text),
                                     .is_taken = holds,
                                     .is_settled = holds || !is_active(pp),
                                     .outer_doubt = pp->expander.setting.doubtful_branch};
    if (is_doubtful && pp->gaps.count > 0)
        pp->expander.setting.doubtful_branch = part.directive.start;
    pp->expander.has_stopped |= !VEC_PUSH(pp->arena->memory, &pp->conditionals, conditional);
}

static void run_definedness(Preprocessor *pp, OutlinePart part, bool wanted)
{
    const Str name = is_active(pp) ? expect_name(pp, part) : STR("");
    const bool is_known = name.length > 0 && is_defined(pp, name);
    open_conditional(pp, part, name.length > 0 && is_known == wanted, name.length > 0 && !is_known);
    if (name.length > 0) read_trailing_text(pp, part.directive, text_after(part, name));
}

static void run_ifdef(Preprocessor *pp, OutlinePart part)
{
    run_definedness(pp, part, true);
}

static void run_ifndef(Preprocessor *pp, OutlinePart part)
{
    run_definedness(pp, part, false);
}

static void run_if(Preprocessor *pp, OutlinePart part)
{
    const size_t guesses = pp->expander.guesses.count;
    const bool holds = is_active(pp) && condition_holds(&pp->expander, part);
    open_conditional(pp, part, holds, pp->expander.guesses.count > guesses);
}

static Conditional *innermost_conditional(Preprocessor *pp, Str directive)
{
    if (pp->conditionals.count > pp->outer_conditionals) {
        return &pp->conditionals.items[pp->conditionals.count - 1];
    }
    diag_report(pp->diagnostics, RULE_PP_UNBALANCED_CONDITIONAL, directive,
                "'%.*s' has no #if, #ifdef or #ifndef before it", STR_ARG(directive));
    return NULL;
}

static void run_elif(Preprocessor *pp, OutlinePart part)
{
    Conditional *conditional = innermost_conditional(pp, part.directive);
    if (!conditional) return;
    Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_UNSUPPORTED_CONDITION, part.directive,
                                   "the game is not known to have #elif");
    diag_help(diag, "write #else, then #if, and close each with its own #endif");
    expander_guess_branch(&pp->expander, part.directive);
    conditional->is_taken = !conditional->is_settled && condition_holds(&pp->expander, part);
    conditional->is_settled |= conditional->is_taken;
}

static void run_else(Preprocessor *pp, OutlinePart part)
{
    Conditional *conditional = innermost_conditional(pp, part.directive);
    if (!conditional) return;
    if (conditional->otherwise.length > 0) {
        Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_UNBALANCED_CONDITIONAL,
                                       part.directive, "this conditional already has an #else");
        diag_note(diag, conditional->otherwise, "the first is here");
    }
    conditional->otherwise = part.directive;
    conditional->is_taken = !conditional->is_settled;
    conditional->is_settled = true;
    read_trailing_text(pp, part.directive, part.text);
}

static void run_endif(Preprocessor *pp, OutlinePart part)
{
    if (!innermost_conditional(pp, part.directive)) return;
    pp->expander.setting.doubtful_branch =
        pp->conditionals.items[--pp->conditionals.count].outer_doubt;
    read_trailing_text(pp, part.directive, part.text);
}

static void close_conditionals(Preprocessor *pp)
{
    for (; pp->conditionals.count > pp->outer_conditionals; pp->conditionals.count--) {
        const Conditional *open = &pp->conditionals.items[pp->conditionals.count - 1];
        if (pp->expander.has_stopped) continue;
        diag_report(pp->diagnostics, RULE_PP_UNBALANCED_CONDITIONAL, open->opener,
                    "this '%.*s' has no #endif", STR_ARG(open->opener));
        // The text that was skipped by mistake would be missed all through the parse.
        pp->expander.has_stopped = !open->is_taken;
    }
}

// Includes

static void mark_gap(Preprocessor *pp)
{
    VEC_PUSH(pp->arena->memory, &pp->gaps, pp->expander.out.count);
    pp->expander.setting.lacks_macros = true;
    pp->origins->macros.epoch++; // it may have changed any macro
}

static void report_absent(Preprocessor *pp, Str path, Included included)
{
    mark_gap(pp);
    if (included.status != INCLUDE_UNREADABLE && unicode_first_invalid(path)) {
        Diagnostic *diag = diag_report(pp->diagnostics, RULE_CONFIG_NOT_UTF8, path,
                                       "this path is not UTF-8, so its file is not found");
        diag_label(diag, "what may depend on it is not checked");
        diag_help(diag, "save the file as UTF-8");
    } else if (included.status == INCLUDE_UNAVAILABLE) {
        Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_INCLUDE_UNAVAILABLE, path,
                                       "'%.*s' is not among the files given", STR_ARG(path));
        diag_label(diag, "what may depend on it is not checked");
        diag_help(diag, "pass -I with a folder that holds this path, or that holds its addon");
    } else if (included.status == INCLUDE_UNREADABLE) {
        diag_report(pp->diagnostics, RULE_PP_INCLUDE_NOT_FOUND, path, "cannot read '%.*s': %s",
                    STR_ARG(path), included.reason);
    } else {
        Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_INCLUDE_NOT_FOUND, path,
                                       "there is no file '%.*s'", STR_ARG(path));
        diag_label(diag, "the game stops here");
    }
}

static void report_case(Preprocessor *pp, Str path, const Source *found)
{
    char *spelling = arena_string(pp->arena, path);
    if (!spelling || found->member) return; // inside an archive only the game looks
    // The two paths agree from their ends back to a ".." or to the prefix.
    const Str real = str_from(found->path);
    for (size_t back = 1; back <= path.length && back <= real.length; back++) {
        char *own = &spelling[path.length - back];
        const char other = real.start[real.length - back];
        if (*own == '\\' && other == '/') continue;
        if (to_lower(*own) != to_lower(other)) break;
        *own = other;
    }
    Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_INCLUDE_CASE, path,
                                   "the letter case differs from the file's, '%s'", found->path);
    diag_label(diag, "Windows finds it, but build tools on Linux do not");
    diag_fix(diag, path, str_from(spelling));
}

// A file may include itself, as long as some macro changes so that it can end.
static bool check_include_ends(Preprocessor *pp, const Source *source, Str path)
{
    const bool is_too_deep = pp->include_depth > LIMIT_INCLUDE_DEPTH;
    const Inclusion *same = pp->expander.setting.inclusion;
    while (same && same->source != source) same = same->includer;

    if (same && (is_too_deep || same->epoch == pp->origins->macros.epoch)) {
        diag_report(pp->diagnostics, RULE_PP_INCLUDE_CYCLE, path,
                    "'%.*s' includes itself without end", STR_ARG(path));
    } else if (is_too_deep) {
        diag_report(pp->diagnostics, RULE_INPUT_LIMIT, path,
                    "includes are nested deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
    } else {
        return true;
    }
    pp->expander.has_stopped = true;
    return false;
}

static void run_include(Preprocessor *pp, OutlinePart part)
{
    const Str path = enclosed_path(part.text);
    if (path.length == 0) {
        diag_report(pp->diagnostics, RULE_PP_MALFORMED_DIRECTIVE, part.directive,
                    "#include needs a path in \"quotes\" or <angle brackets>");
        mark_gap(pp);
        return;
    }
    const Includer *includer = pp->expander.includer;
    const Included included =
        includer->find(includer->context, pp->expander.setting.inclusion->source, path);
    if (included.status != INCLUDE_FOUND) {
        if (expander_spend(&pp->expander, INCLUDE_COST, path)) report_absent(pp, path, included);
        return;
    }
    if (included.differs_in_case) report_case(pp, path, included.outline->source);
    if (check_include_ends(pp, included.outline->source, path))
        read_file(pp, included.outline, path);
    read_trailing_text(pp, part.directive, str_skip(text_after(part, path), 1));
}

// Directives for other tools

static void run_pragma(Preprocessor *pp, OutlinePart part)
{
    check_pragma(part.text, pp->diagnostics);
}

static void run_line(Preprocessor *pp, OutlinePart part)
{
    (void)pp;
    (void)part;
}

// Files

static const struct {
    const char *name;
    void (*run)(Preprocessor *pp, OutlinePart part);
    bool is_conditional; // runs in skipped text too
} directives[] = {
    {"define", run_define, false}, {"include", run_include, false},
    {"ifdef", run_ifdef, true},    {"ifndef", run_ifndef, true},
    {"if", run_if, true},          {"else", run_else, true},
    {"endif", run_endif, true},    {"elif", run_elif, true},
    {"undef", run_undef, false},   {"pragma", run_pragma, false},
    {"line", run_line, false},
};

static void reject_directive(Preprocessor *pp, Str directive, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        suggest_consider(&suggestion, str_from(directives[i].name));
    }
    Diagnostic *diag = diag_report(pp->diagnostics, RULE_PP_UNKNOWN_DIRECTIVE, directive,
                                   "'%.*s' is not a directive", STR_ARG(directive));
    diag_help(diag, "a comment starts with '//'");
    diag_suggest(diag, suggestion.best);
    if (suggestion.best.length > 0) mark_gap(pp);
}

static void run_directive(Preprocessor *pp, OutlinePart part)
{
    const Str name = str_trim(str_skip(part.directive, 1));
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (!str_equal(name, str_from(directives[i].name))) continue;
        if (is_active(pp) || directives[i].is_conditional) directives[i].run(pp, part);
        return;
    }
    if (is_active(pp)) reject_directive(pp, part.directive, name);
}

static void check_encoding(Preprocessor *pp, const Source *source)
{
    const Str start = {source->text.start, 0};
    if (source->encoding == ENCODING_BINARY) {
        text_report_unreadable(pp->diagnostics, RULE_INPUT_NOT_TEXT, source);
        mark_gap(pp);
    } else if (source->encoding == ENCODING_UTF16) {
        Diagnostic *diag =
            diag_report(pp->diagnostics, RULE_INPUT_UTF16, start,
                        "this file is saved as UTF-16, which the game is not known to read");
        diag_help(diag, "save it as UTF-8");
    }
}

// The first time a file is read, it adds to the budget.
static void meet_file(Preprocessor *pp, const Outline *outline)
{
    const Source *source = outline->source;
    const Str key = map_pointer_key(&outline->source);
    if (map_get(&pp->seen, key)) return;
    map_put(&pp->seen, key, pp);

    diagnostics_track_source(pp->diagnostics, source);
    check_encoding(pp, source);
    const uint64_t earned = ((uint64_t)source->text.length + INCLUDE_COST) * LIMIT_EXPANSION_FACTOR;
    const size_t grant =
        (size_t)(earned < LARGEST_OUTPUT - pp->granted ? earned : LARGEST_OUTPUT - pp->granted);
    pp->granted += grant;
    pp->expander.budget += grant;
}

// The line break that a file's last line lacks is no part of a macro call before it.
static void end_line(Preprocessor *pp, const char *at)
{
    origins_add(pp->origins, &pp->expander.setting, pp->expander.out.count, at, false);
    buffer_push(&pp->expander.out, '\n');
}

static void read_parts(Preprocessor *pp, const Outline *outline)
{
    Expander *expander = &pp->expander;
    for (size_t i = 0; i < outline->part_count && !expander->has_stopped; i++) {
        const OutlinePart part = outline->parts[i];
        if (part.directive.length == 0 && expander->setting.doubtful_branch)
            pp->has_loose_branch |= !braces_pair(part.text);
        if (part.directive.length > 0) {
            run_directive(pp, part);
        } else if (is_active(pp)) {
            buffer_reserve(&expander->out, part.text.length + 1);
            expander_expand(expander, part.text);
            if (str_end(part.text)[-1] != '\n') end_line(pp, str_end(part.text));
        }
    }
    if (outline->unclosed_comment.length > 0 && !expander->has_stopped) {
        report_unclosed_comment(pp->diagnostics, outline->unclosed_comment);
        expander->has_stopped = true;
    }
}

static void read_file(Preprocessor *pp, const Outline *outline, Str path)
{
    meet_file(pp, outline);
    if (!expander_spend(&pp->expander, outline->source->text.length + INCLUDE_COST, path)) return;
    const Inclusion *includer = pp->expander.setting.inclusion;
    const Inclusion inclusion = {outline->source, path, includer, pp->origins->macros.epoch};
    const Inclusion *kept = arena_copy(pp->arena, &inclusion, 1, sizeof inclusion);
    if (!kept) return;

    const size_t outer_conditionals = pp->outer_conditionals;
    pp->outer_conditionals = pp->conditionals.count;
    pp->expander.setting.inclusion = kept;
    pp->include_depth++;
    read_parts(pp, outline);
    close_conditionals(pp);
    pp->include_depth--;
    pp->expander.setting.inclusion = includer;
    pp->outer_conditionals = outer_conditionals;
}

static Preprocessed finish(Preprocessor *pp)
{
    Origins *origins = pp->origins;
    origins->output = buffer_finish(&pp->expander.out, pp->arena);
    arena_adopt(pp->arena, origins->macros.latest.slots);
    arena_adopt(pp->arena, origins->settings.items);
    arena_adopt(pp->arena, origins->segments.items);
    const size_t *gaps = arena_copy(pp->arena, pp->gaps.items, pp->gaps.count, sizeof *gaps);
    const Guess *guesses = arena_copy(pp->arena, pp->expander.guesses.items,
                                      pp->expander.guesses.count, sizeof *guesses);
    if (pp->expander.has_stopped || pp->arena->memory->exhausted) {
        return (Preprocessed){.text = STR(""), .is_cut = true};
    }
    diagnostics_track(pp->diagnostics, (TrackedText){origins->output, origins_locate, origins});
    return (Preprocessed){.text = origins->output,
                          .origins = origins,
                          .gaps = gaps,
                          .gap_count = pp->gaps.count,
                          .has_loose_branch = pp->has_loose_branch,
                          .guesses = guesses,
                          .guess_count = pp->expander.guesses.count};
}

Preprocessed preprocess(Arena *arena, const Outline *entry, const PreprocessorOptions *options,
                        Diagnostics *diagnostics)
{
    Origins *origins = ARENA_NEW(arena, Origins);
    if (!origins) return (Preprocessed){.text = STR(""), .is_cut = true};
    origins->macros.arena = arena;
    origins->macros.latest.memory = arena->memory;
    origins->includer = options->includer;

    Preprocessor pp = {arena,
                       diagnostics,
                       origins,
                       expander_new(&origins->macros, options->includer, LIMIT_EXPANSION_BYTES),
                       .seen.memory = arena->memory,
                       .granted = LIMIT_EXPANSION_BYTES};
    pp.expander.diagnostics = diagnostics;
    pp.expander.origins = origins;
    if (options->prelude) pp.prelude = options->prelude->source;
    if (options->prelude) read_file(&pp, options->prelude, STR(""));
    read_file(&pp, entry, (Str){entry->source->text.start, 0});

    const Preprocessed result = finish(&pp);
    expander_free(&pp.expander);
    VEC_FREE(arena->memory, &pp.conditionals);
    VEC_FREE(arena->memory, &pp.gaps);
    map_free(&pp.seen);
    return result;
}
