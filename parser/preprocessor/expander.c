#include "parser/preprocessor/expander.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "parser/preprocessor/lexical.h"

enum {
    CALL_COST = 8, // charged for a call besides its body, so that empty macros cannot loop for free
    REPORT_COST = 256,
    MACROS_NAMED = 4,
};

// A pass over a file's text, a macro's body or one argument in either.
typedef struct {
    const char *p, *end;
    const char *pending; // the text from here to `p` is still to be copied
    const Frame *frame;
    bool is_argument;
    size_t open_parentheses;
    size_t unknown_call;       // how many were open just inside the call of a missing macro; or 0
    const char *dropped_comma; // the first in this call's arguments
} Scan;

static void scan(Expander *e, Scan *s);

Expander expander_new(const MacroTable *macros, const Includer *includer, size_t budget)
{
    return (Expander){.out.memory = macros->arena->memory,
                      .macros = macros,
                      .includer = includer,
                      .budget = budget};
}

void expander_free(Expander *expander)
{
    VEC_FREE(expander->out.memory, &expander->arguments);
    VEC_FREE(expander->out.memory, &expander->guesses);
    buffer_free(&expander->out);
}

Str frame_explain(const Frame *frame, Str spelling, Diagnostic *explained)
{
    if (explained && frame) {
        explained->body = (BodyPlace){.text = spelling,
                                      .call_count = &frame->macro->call_count,
                                      .is_joint = spelling.start[0] == '#'};
    }
    for (int named = 0; frame; frame = frame->caller, named++) {
        if (named < MACROS_NAMED - 1 || !frame->caller) {
            diag_note(explained, spelling, "in expansion of '%.*s'", STR_ARG(frame->macro->name));
        }
        spelling = frame->call;
    }
    return spelling;
}

PRINTF_LIKE(5)
static Diagnostic *report(Expander *e, const Frame *frame, RuleId rule, Str at, const char *format,
                          ...)
{
    if (!e->diagnostics || !diag_is_wanted(e->diagnostics, rule)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag =
        diag_vreport(e->diagnostics, rule, frame_explain(frame, at, NULL), format, arguments);
    va_end(arguments);
    frame_explain(frame, at, diag);
    // A faulty macro in a bomb would otherwise be reported millions of times.
    expander_spend(e, REPORT_COST, e->outermost_call);
    return diag;
}

void report_unclosed_comment(Diagnostics *diagnostics, Str opener)
{
    Diagnostic *diag = diag_report(diagnostics, RULE_PP_UNCLOSED_COMMENT, opener,
                                   "this comment is never closed, so the rest of the file is lost");
    diag_help(diag, "end it with '*/'");
}

static NEVER_INLINE void stop_at_budget(Expander *e, Str at)
{
    if (e->diagnostics && !e->has_stopped) {
        diag_report(e->diagnostics, RULE_INPUT_LIMIT, at,
                    "macros and includes produce more text than the limit of %d MiB plus %d times "
                    "the source",
                    LIMIT_EXPANSION_BYTES >> 20, LIMIT_EXPANSION_FACTOR);
    }
    e->has_stopped = true;
}

bool expander_spend(Expander *expander, size_t bytes, Str at)
{
    if (bytes > expander->budget) stop_at_budget(expander, at);
    if (expander->has_stopped) return false;
    expander->budget -= bytes;
    return true;
}

static void add_guess(Expander *e, Guess guess)
{
    if (e->diagnostics && expander_spend(e, REPORT_COST, guess.at))
        VEC_PUSH(e->out.memory, &e->guesses, guess);
}

void expander_guess_branch(Expander *expander, Str condition)
{
    add_guess(expander, (Guess){.at = condition});
}

// Output

// Gives the bytes appended since the last call their spelling, which advances if `stride` is 1.
static NEVER_INLINE void trace_output(Expander *e, const char *spelling, size_t stride,
                                      const Frame *frame)
{
    while (e->trace->bytes.count < e->out.count) {
        if (!VEC_PUSH(e->out.memory, &e->trace->bytes,
                      (TracedByte){.spelling = spelling, .frame = frame})) {
            e->has_stopped = true;
            return;
        }
        spelling += stride;
    }
}

// Copies the pending text up to `until`, and goes on from `resume`.
static inline void flush(Expander *e, Scan *s, const char *until, const char *resume)
{
    if (until > s->pending) {
        if (e->depth == 0 && e->origins) {
            origins_add(e->origins, &e->setting, e->out.count, s->pending, false);
        }
        buffer_append(&e->out, str_between(s->pending, until));
        if (e->trace) trace_output(e, s->pending, 1, s->frame);
    }
    s->p = s->pending = resume;
}

static void emit_made_text(Expander *e, Str text, const char *cause, const Frame *frame)
{
    buffer_append(&e->out, text);
    if (e->trace) trace_output(e, cause, 0, frame);
}

static void emit_argument(Expander *e, Argument argument, Str parameter, const Frame *frame)
{
    if (!expander_spend(e, argument.length, e->outermost_call)) return;
    if (argument.length == 0 || !buffer_reserve(&e->out, argument.length)) return;
    buffer_append(&e->out, (Str){e->out.items + argument.offset, argument.length});
    for (size_t i = 0; e->trace && i < argument.length && !e->has_stopped; i++) {
        TracedByte byte = e->trace->bytes.items[argument.offset + i];
        byte.parameter = parameter.start;
        byte.substituter = frame;
        e->has_stopped = !VEC_PUSH(e->out.memory, &e->trace->bytes, byte);
    }
}

static Str argument_text(const Expander *e, Argument argument)
{
    return str_skip((Str){buffer_text(&e->out).start, argument.offset + argument.length},
                    argument.offset);
}

// Removes a call's arguments from under its result.
static void drop_output(Expander *e, size_t from, size_t to)
{
    if (from == to || e->has_stopped) return;
    const size_t kept = e->out.count - to;
    memmove(e->out.items + from, e->out.items + to, kept);
    e->out.count = from + kept;
    if (e->trace) {
        TracedByte *bytes = e->trace->bytes.items;
        memmove(bytes + from, bytes + to, kept * sizeof *bytes);
        e->trace->bytes.count = e->out.count;
    }
}

// Calls

static void begin_substitution(Expander *e, Scan *s, Str name)
{
    flush(e, s, name.start, str_end(name));
    if (e->depth > 0) return;
    e->outermost_call = name;
    if (e->origins) origins_add(e->origins, &e->setting, e->out.count, name.start, true);
}

static void check_arguments(Expander *e, const Scan *list, const Frame *frame)
{
    const Macro *macro = frame->macro;
    const size_t count = e->arguments.count - frame->first_argument;
    const bool is_empty_list = frame->call.length == macro->name.length + 2;
    const int named = macro->parameter_count - macro->is_variadic;
    const bool fits = macro->is_variadic ? count >= (size_t)named
                                         : count == (size_t)named || (is_empty_list && named == 0);
    if (!fits) {
        Diagnostic *diag =
            report(e, frame->caller, RULE_PP_ARGUMENT_COUNT, frame->call,
                   "'%.*s' takes %s%d argument%s, but is given %zu", STR_ARG(macro->name),
                   macro->is_variadic ? "at least " : "", named, named == 1 ? "" : "s", count);
        diag_label(diag, "the game drops the call without a word");
        diag_note(diag, macro->name, "it is defined here");
        if (count > macro->parameter_count) {
            diag_help(diag, "[ ], { } and ' ' do not protect a comma; let a macro supply it, as "
                            "ARR_2(a,b) does");
        }
    } else if (list->dropped_comma) {
        Diagnostic *diag =
            report(e, frame->caller, RULE_PP_DROPPED_COMMA, (Str){list->dropped_comma, 1},
                   "the game's preprocessor drops this comma from the argument of "
                   "'%.*s'",
                   STR_ARG(macro->name));
        diag_help(diag, "let a macro supply the comma, as ARR_2(a,b) does");
    }
}

static NEVER_INLINE void report_padding(Expander *e, const Scan *list, const Macro *macro)
{
    report(e, list->frame, RULE_PP_PADDED_ARGUMENT, (Str){list->p, 1},
           "this space becomes part of the argument of '%.*s'", STR_ARG(macro->name));
}

static void push_argument(Expander *e, Argument argument)
{
    e->has_stopped |= !VEC_PUSH(e->out.memory, &e->arguments, argument);
}

// arguments = "(" text { "," text } ")"
static bool expand_arguments(Expander *e, Scan *s, Frame *frame)
{
    Scan list = {s->p, s->end, .frame = s->frame, .is_argument = true};
    do {
        const size_t offset = e->out.count;
        list.pending = ++list.p;
        if (list.p < list.end && *list.p == ' ') report_padding(e, &list, frame->macro);
        scan(e, &list);
        push_argument(e, (Argument){offset, e->out.count - offset});
    } while (!e->has_stopped && list.p < list.end && *list.p == ',');
    if (e->has_stopped) return false;

    if (list.p == list.end) {
        Diagnostic *diag = report(e, s->frame, RULE_PP_UNCLOSED_CALL, (Str){s->p, 1},
                                  "the call of '%.*s' is never closed", STR_ARG(frame->call));
        diag_help(diag, "parentheses in a macro's arguments must balance");
        e->has_stopped = true;
        return false;
    }
    s->p = s->pending = list.p + 1;
    frame->call = str_between(frame->call.start, s->p);
    check_arguments(e, &list, frame);
    return true;
}

static void expand_body(Expander *e, const Frame *frame)
{
    const Str body = frame->macro->body;
    if (!expander_spend(e, body.length + CALL_COST, e->outermost_call)) return;
    if (e->trace) {
        frame = arena_copy(e->trace->arena, frame, 1, sizeof *frame);
        e->has_stopped = !frame;
    }
    Scan s = {body.start, str_end(body), .pending = body.start, .frame = frame};
    scan(e, &s);
}

// Goes one call deeper. False after reporting that there are too many.
static bool descend(Expander *e, const Scan *s, Str name)
{
    if (e->depth == LIMIT_NESTING) {
        report(e, s->frame, RULE_INPUT_LIMIT, name,
               "macro calls are nested deeper than the limit of %d", LIMIT_NESTING);
        e->has_stopped = true;
        return false;
    }
    e->depth++;
    return true;
}

static Frame open_frame(const Expander *e, const Scan *s, Macro *macro, Str call)
{
    macro->call_count += e->origins != NULL;
    return (Frame){.macro = macro,
                   .call = call,
                   .first_argument = e->arguments.count,
                   .visible = macro->parameter_bits | (s->frame ? s->frame->visible : 0),
                   .caller = s->frame};
}

// Replaces the arguments, which are the output from `start` on, with the expanded body.
static void finish_call(Expander *e, Frame *frame, size_t start)
{
    const size_t result = e->out.count;
    // After a wrong count, empty arguments keep the rest of the file readable.
    while (e->arguments.count < frame->first_argument + frame->macro->parameter_count &&
           !e->has_stopped)
        push_argument(e, (Argument){0});
    frame->argument_count = e->arguments.count - frame->first_argument;
    expand_body(e, frame);
    drop_output(e, start, result);
}

static void expand_macro(Expander *e, Scan *s, Macro *macro, Str name)
{
    begin_substitution(e, s, name);
    if (e->trace && e->depth == 0) e->trace->outermost = macro;
    if (!descend(e, s, name)) return;
    Frame frame = open_frame(e, s, macro, name);
    const size_t start = e->out.count;
    if (!macro->takes_arguments || expand_arguments(e, s, &frame)) finish_call(e, &frame, start);
    e->depth--;
    e->arguments.count = frame.first_argument;
}

static bool is_being_expanded(const Macro *macro, const Frame *frame)
{
    while (frame && frame->macro != macro) frame = frame->caller;
    return frame != NULL;
}

// Parameters

// What a parameter stands for: one of the expander's arguments, or for __VA_ARGS__ any number.
typedef struct {
    size_t first, count;
} Binding;

static Binding binding_of(const Expander *e, const Frame *frame, size_t parameter)
{
    Binding binding = {frame->first_argument + parameter, 1};
    if (!frame->macro->is_variadic || parameter + 1 < frame->macro->parameter_count) return binding;
    binding.count = frame->argument_count - parameter;
    const Str first = argument_text(e, e->arguments.items[binding.first]);
    if (binding.count == 1 && str_trim(first).length == 0) binding.count = 0;
    return binding;
}

// Looks in the innermost call first, and then in its callers.
static bool find_parameter(Expander *e, const Frame *innermost, Str word, Binding *binding)
{
    const uint64_t bit = parameter_bit(word);
    for (const Frame *frame = innermost; frame && (frame->visible & bit); frame = frame->caller) {
        const Macro *macro = frame->macro;
        if (frame != innermost &&
            !expander_spend(e, 1U + macro->parameter_count, e->outermost_call))
            break;
        for (size_t i = 0; i < macro->parameter_count; i++) {
            if (!str_equal(macro->parameters[i], word)) continue;
            *binding = binding_of(e, frame, i);
            return true;
        }
    }
    return false;
}

static bool substitute_parameter(Expander *e, Scan *s, Str word)
{
    Binding binding;
    if (!find_parameter(e, s->frame, word, &binding)) return false;
    flush(e, s, word.start, s->p);
    for (size_t i = 0; i < binding.count && expander_spend(e, 1, e->outermost_call); i++) {
        if (i > 0) emit_made_text(e, STR(","), word.start, s->frame);
        emit_argument(e, e->arguments.items[binding.first + i], word, s->frame);
    }
    return true;
}

// The operators of variadic macros

// The text between the parentheses that `s` has come to. Its start is NULL if there are none.
static Str operand_at(const Scan *s)
{
    if (s->p == s->end || *s->p != '(') return (Str){0};
    size_t open = 0;
    for (const char *p = s->p; p < s->end; p = *p == '"' ? skip_string(p, s->end) : p + 1) {
        open += *p == '(';
        if (*p == ')' && --open == 0) return str_between(s->p + 1, p);
    }
    return (Str){0};
}

static void expand_operand(Expander *e, const Scan *s, Str operand)
{
    Scan inner = {operand.start, str_end(operand), .pending = operand.start, .frame = s->frame};
    scan(e, &inner);
}

// __VA_SELECT__(N) is the further argument N, counted from 0.
static bool select_argument(Expander *e, const Scan *s, Str operand, Binding rest)
{
    const size_t start = e->out.count;
    expand_operand(e, s, operand);
    int64_t index = -1;
    const bool is_number =
        number_parse_integer(str_trim(str_skip(buffer_text(&e->out), start)), &index);
    drop_output(e, start, e->out.count);
    if (!is_number || index < 0 || (uint64_t)index >= rest.count) return false;
    emit_argument(e, e->arguments.items[rest.first + (size_t)index], operand, s->frame);
    return true;
}

// __VA_APPLY__(M[,separator]) calls M with each further argument and its index.
static bool apply_macro(Expander *e, const Scan *s, Str operand, Binding rest)
{
    const bool has_separator = str_contains(operand, ',');
    Str separator = operand;
    const Str written = macro_name_in(str_cut(&separator, ','));
    Str name = written;
    Binding passed;
    if (name.length > 0 && find_parameter(e, s->frame, name, &passed))
        name = macro_name_in(argument_text(e, e->arguments.items[passed.first]));
    Macro *macro = name.length > 0 ? macro_find(e->macros, name, e->setting.epoch) : NULL;
    if (!macro || is_being_expanded(macro, s->frame)) return false;

    for (size_t i = 0; i < rest.count && expander_spend(e, operand.length, e->outermost_call);
         i++) {
        if (i > 0 && has_separator) expand_operand(e, s, separator);
        if (i > 0 && !has_separator) emit_made_text(e, STR(","), written.start, s->frame);
        Frame frame = open_frame(e, s, macro, written);
        const size_t start = e->out.count;
        emit_made_text(e, str_from(number_format_decimals((double)i, 0).text), written.start,
                       s->frame);
        const Argument argument = e->arguments.items[rest.first + i];
        push_argument(e, argument);
        push_argument(e, (Argument){start, e->out.count - start});
        finish_call(e, &frame, start);
        e->arguments.count = frame.first_argument;
    }
    return true;
}

// False if it has no meaning here, and so stays as written.
static bool expand_variadic(Expander *e, Scan *s, Builtin builtin, Str name)
{
    Binding rest;
    if (!find_parameter(e, s->frame, STR("__VA_ARGS__"), &rest)) return false;
    const Str operand = operand_at(s);
    const size_t searched = operand.start ? operand.length : (size_t)(s->end - s->p);
    if (!expander_spend(e, searched, e->outermost_call) || !operand.start || !descend(e, s, name))
        return false;

    flush(e, s, name.start, name.start);
    bool is_expanded = true;
    if (builtin == BUILTIN_VA_SELECT) {
        is_expanded = select_argument(e, s, operand, rest);
    } else if (builtin == BUILTIN_VA_APPLY) {
        is_expanded = apply_macro(e, s, operand, rest);
    } else if ((rest.count > 0) == (builtin == BUILTIN_VA_OPT)) {
        expand_operand(e, s, operand);
    }
    e->depth--;
    s->p = is_expanded ? str_end(operand) + 1 : str_end(name);
    if (is_expanded) s->pending = s->p;
    return is_expanded;
}

// Built-in macros

#define NEWEST_MAJOR_VERSION "2"
#define NEWEST_MINOR_VERSION "22"
#define NEWEST_BUILD "999999" // no less than any that a config asks for

static size_t current_line(Expander *e)
{
    const Source *source = e->setting.inclusion->source;
    const char *call = e->outermost_call.start;
    if (e->lines.source != source || e->lines.counted_to > call) {
        e->lines.source = source;
        e->lines.counted_to = source->text.start;
        e->lines.breaks = 0;
    }
    if (!expander_spend(e, (size_t)(call - e->lines.counted_to) / 16, e->outermost_call)) return 0;
    for (; e->lines.counted_to < call; e->lines.counted_to++) {
        e->lines.breaks += *e->lines.counted_to == '\n';
    }
    return e->lines.breaks + 1;
}

static void append_file_name(Expander *e, Builtin builtin)
{
    Str name = e->includer->game_path(e->includer->context, e->setting.inclusion->source);
    if (builtin != BUILTIN_FILE) name = path_name(name);
    size_t dot = name.length;
    while (dot > 0 && name.start[dot - 1] != '.') dot--;
    if (builtin == BUILTIN_FILE_SHORT && dot > 0) name.length = dot - 1;
    if (expander_spend(e, name.length, e->outermost_call)) {
        buffer_format(&e->out, "\"%.*s\"", (int)name.length, name.start);
    }
}

static void keep_as_text(Expander *e, const Scan *s, Str name)
{
    report(e, s->frame, RULE_PP_RUNTIME_BUILTIN, name,
           "only the running game knows '%.*s', so it is kept as text", STR_ARG(name));
    if (!e->is_in_condition) add_guess(e, (Guess){frame_explain(s->frame, name, NULL), name});
}

// A condition has to go one way, and players have the newest game.
static void assume_newest_game(Expander *e, const Scan *s, Builtin builtin, Str name)
{
    const char *value = builtin == BUILTIN_BUILD ? NEWEST_BUILD : NEWEST_MINOR_VERSION;
    report(e, s->frame, RULE_PP_RUNTIME_BUILTIN, name,
           "only the running game knows '%.*s', so it is taken as %s", STR_ARG(name), value);
    expander_guess_branch(e, frame_explain(s->frame, name, NULL));
    buffer_append(&e->out, str_from(value));
}

static NEVER_INLINE void expand_builtin(Expander *e, Scan *s, Str name)
{
    const Builtin builtin = builtin_named(name);
    if (builtin == BUILTIN_NONE || builtin == BUILTIN_OFF) return;
    const bool is_variadic = builtin >= BUILTIN_VA_OPT && builtin <= BUILTIN_VA_APPLY;
    const bool is_version = builtin == BUILTIN_MINOR_VERSION || builtin == BUILTIN_BUILD;
    if (is_variadic && expand_variadic(e, s, builtin, name)) return;
    if (is_variadic || builtin == BUILTIN_RUNTIME || (is_version && !e->is_in_condition)) {
        keep_as_text(e, s, name);
        return;
    }

    begin_substitution(e, s, name);
    switch (builtin) {
    case BUILTIN_ON: buffer_push(&e->out, '1'); break;
    case BUILTIN_MAJOR_VERSION: buffer_append(&e->out, STR(NEWEST_MAJOR_VERSION)); break;
    case BUILTIN_MINOR_VERSION:
    case BUILTIN_BUILD: assume_newest_game(e, s, builtin, name); break;
    case BUILTIN_LINE: buffer_format(&e->out, "%zu", current_line(e)); break;
    case BUILTIN_COUNTER: buffer_format(&e->out, "%lu", (unsigned long)e->setting.counter++); break;
    case BUILTIN_COUNTER_RESET: e->setting.counter = 0; break;
    default: append_file_name(e, builtin); break;
    }
    if (e->trace) trace_output(e, name.start, 0, s->frame);
}

// Scanning

// A NUL or a delimiter follows every text that is scanned, so this needs no end.
static inline Str word_from(const char *start)
{
    const char *end = start + 1;
    while (is_word_part(*end)) end++;
    return str_between(start, end);
}

static NEVER_INLINE void report_call_form(Expander *e, const Scan *s, const Macro *macro, Str word)
{
    if (macro->takes_arguments) {
        report(e, s->frame, RULE_PP_CALL_FORM, word,
               "the macro '%.*s' has no '(' right after it, so it stays as written", STR_ARG(word));
    } else if (skip_filler(macro->body).length == 0) {
        report(e, s->frame, RULE_PP_CALL_FORM, word,
               "the macro '%.*s' is empty and takes no arguments, so they stay as written",
               STR_ARG(word));
    }
}

static inline void scan_word(Expander *e, Scan *s)
{
    const Str word = word_from(s->p);
    const char *end = str_end(word);
    s->p = end;
    if (s->frame && substitute_parameter(e, s, word)) return;

    Macro *macro = macro_find(e->macros, word, e->setting.epoch);
    if (!macro) {
        if (word.start[0] == '_' && word.start[1] == '_') expand_builtin(e, s, word);
        return;
    }
    if (is_being_expanded(macro, s->frame)) return;
    const bool is_called = end < s->end && *end == '(';
    if (macro->takes_arguments != is_called) report_call_form(e, s, macro, word);
    if (is_called || !macro->takes_arguments) expand_macro(e, s, macro, word);
}

static void drop_comma(Expander *e, Scan *s, const char *comma)
{
    if (!s->dropped_comma) s->dropped_comma = comma;
    flush(e, s, comma, comma + 1);
}

static void scan_string(Expander *e, Scan *s)
{
    const char *p = s->p + 1;
    while (p < s->end && *p != '"' && *p != '\n') {
        const char *after = skip_continuation(p, s->end);
        if (after != p) flush(e, s, p, after);
        if (*p == ',' && s->is_argument) drop_comma(e, s, p);
        p = after != p ? after : p + 1;
    }
    s->p = p < s->end && *p == '"' ? p + 1 : p;
}

// In a body, "##" is simply deleted, "#word" is quoted once expanded, and a lone "#" vanishes
// unless it is in an argument.
static void scan_hash(Expander *e, Scan *s)
{
    const char *hash = s->p;
    const bool has_next = hash + 1 < s->end;
    const bool pastes = has_next && hash[1] == '#';
    const bool quotes = has_next && is_word_start(hash[1]);
    s->p++;
    if (pastes || quotes || !s->is_argument) flush(e, s, hash, hash + 1 + pastes);
    if (!quotes) return;

    emit_made_text(e, STR("\""), hash, s->frame);
    scan_word(e, s);
    flush(e, s, s->p, s->p);
    emit_made_text(e, STR("\""), hash, s->frame);
}

// A comment or a continuation, which leave nothing behind.
static void scan_filler(Expander *e, Scan *s)
{
    const char *after = *s->p == '/' ? skip_comment(s->p, s->end) : skip_continuation(s->p, s->end);
    if (!after) {
        if (e->diagnostics) report_unclosed_comment(e->diagnostics, (Str){s->p, 2});
        e->has_stopped = true;
    } else if (after == s->p) {
        s->p++;
    } else {
        flush(e, s, s->p, after);
    }
}

// False at the comma or parenthesis that ends the argument.
static bool scan_delimiter(Expander *e, Scan *s)
{
    if (*s->p != '(' && s->open_parentheses == 0) return false;
    const char *delimiter = s->p++;
    if (*delimiter == '(') {
        s->open_parentheses++;
        if (e->setting.lacks_macros && s->unknown_call == 0 && is_word_part(delimiter[-1]))
            s->unknown_call = s->open_parentheses;
    } else if (*delimiter == ')') {
        if (s->open_parentheses-- == s->unknown_call) s->unknown_call = 0;
    } else if (s->unknown_call == 0) {
        drop_comma(e, s, delimiter);
    }
    return true;
}

enum { IN_ARGUMENTS = 1, EVERYWHERE };

static const uint8_t significance[256] = {
    ['('] = IN_ARGUMENTS, [')'] = IN_ARGUMENTS, [','] = IN_ARGUMENTS, ['"'] = EVERYWHERE,
    ['/'] = EVERYWHERE,   ['\\'] = EVERYWHERE,  ['#'] = EVERYWHERE,
};

// Passes over what is only copied: anything but a delimiter, a quote, a slash, a hash or a word
// that could be a macro or a parameter. Most of a large file goes by in here.
static const char *skip_plain_text(const Expander *e, const Scan *s)
{
    const char *p = s->p;
    while (p < s->end) {
        if (significance[(unsigned char)*p] >= (s->is_argument ? IN_ARGUMENTS : EVERYWHERE)) break;
        if (!is_word_start(*p)) {
            p++;
            continue;
        }
        const Str word = word_from(p);
        if (s->frame || *p == '_' || macro_may_exist(e->macros, word)) break;
        p = str_end(word);
    }
    return p;
}

static void scan(Expander *e, Scan *s)
{
    while (!e->has_stopped && (s->p = skip_plain_text(e, s)) < s->end) {
        const char c = *s->p;
        if (is_word_start(c)) {
            scan_word(e, s);
        } else if (c == '"') {
            scan_string(e, s);
        } else if (c == '/' || c == '\\') {
            scan_filler(e, s);
        } else if (c == '#' && s->frame) {
            scan_hash(e, s);
        } else if (s->is_argument && (c == ',' || c == '(' || c == ')')) {
            if (!scan_delimiter(e, s)) break;
        } else {
            s->p++;
        }
    }
    flush(e, s, s->p, s->p);
}

void expander_expand(Expander *expander, Str text)
{
    expander->setting.text_end = str_end(text);
    expander->setting.epoch = expander->macros->epoch;
    Scan s = {text.start, str_end(text), .pending = text.start};
    scan(expander, &s);
}

Str expander_expand_call(Expander *expander, Str text)
{
    Scan s = {text.start, str_end(text), .pending = text.start};
    scan_word(expander, &s);
    return str_between(text.start, s.p);
}
