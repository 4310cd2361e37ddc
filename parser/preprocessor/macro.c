#include "parser/preprocessor/macro.h"

#include "base/limits.h"
#include "parser/preprocessor/lexical.h"

Str macro_name_in(Str text)
{
    const Str word = str_leading_word(skip_filler(text));
    return word.length > 0 && is_digit(word.start[0]) ? (Str){word.start, 0} : word;
}

static Str after(Str whole, Str part)
{
    return str_between(str_end(part), str_end(whole));
}

static bool take_symbol(Str *rest, char symbol)
{
    *rest = skip_filler(*rest);
    if (rest->length == 0 || rest->start[0] != symbol) return false;
    *rest = str_skip(*rest, 1);
    return true;
}

static bool reject_parameters(const Macro *macro, Str rest, const char *wanted,
                              Diagnostics *diagnostics)
{
    rest = skip_filler(rest);
    Diagnostic *diag =
        diag_report(diagnostics, RULE_PP_MALFORMED_DIRECTIVE, (Str){rest.start, rest.length > 0},
                    "expected %s in the parameters of '%.*s'", wanted, STR_ARG(macro->name));
    diag_help(diag, "if the parenthesis starts the body, put a space before it");
    return false;
}

// parameters = "(" [ name { "," name } ] ")", where the last name may be "..."
static bool parse_parameters(Arena *arena, Macro *macro, Str *rest, Diagnostics *diagnostics)
{
    Str names[LIMIT_MACRO_PARAMETERS];
    uint16_t count = 0;
    *rest = str_skip(*rest, 1);
    while (!take_symbol(rest, ')')) {
        if (count > 0 && !take_symbol(rest, ',')) {
            return reject_parameters(macro, *rest, "',' or ')'", diagnostics);
        }
        Str name = macro_name_in(*rest);
        macro->is_variadic = name.length == 0 && str_starts_with(skip_filler(*rest), STR("..."));
        if (macro->is_variadic) name.length = strlen("...");
        if (name.length == 0) return reject_parameters(macro, *rest, "a name", diagnostics);
        if (count == LIMIT_MACRO_PARAMETERS) {
            diag_report(diagnostics, RULE_INPUT_LIMIT, name,
                        "'%.*s' has more parameters than the limit of %d", STR_ARG(macro->name),
                        LIMIT_MACRO_PARAMETERS);
            return false;
        }
        names[count] = macro->is_variadic ? STR("__VA_ARGS__") : name;
        macro->parameter_bits |= parameter_bit(names[count++]);
        *rest = after(*rest, name);
    }
    macro->takes_arguments = true;
    macro->parameters = arena_copy(arena, names, count, sizeof *names);
    macro->parameter_count = count;
    return macro->parameters != NULL;
}

static bool same_definition(const Macro *a, const Macro *b)
{
    if (a->takes_arguments != b->takes_arguments || a->parameter_count != b->parameter_count) {
        return false;
    }
    for (size_t i = 0; i < a->parameter_count; i++) {
        if (!str_equal(a->parameters[i], b->parameters[i])) return false;
    }
    return str_equal(a->body, b->body);
}

static void record(MacroTable *table, Macro macro)
{
    macro.previous = map_get(&table->latest, macro.name);
    macro.since = ++table->epoch;
    Macro *kept = arena_copy(table->arena, &macro, 1, sizeof macro);
    if (kept) map_put(&table->latest, macro.name, kept);
    table->lengths[macro.name.start[0] & 0x7F] |= macro_length_bit(macro.name);
}

void macro_define(MacroTable *table, Str definition, Diagnostics *diagnostics)
{
    Macro macro = {.name = macro_name_in(definition)};
    Str rest = after(definition, macro.name);
    if (str_starts_with(rest, STR("(")) &&
        !parse_parameters(table->arena, &macro, &rest, diagnostics)) {
        return;
    }
    while (rest.length > 0 && rest.start[0] == ' ')
        rest = str_skip(rest, 1); // the game keeps a tab
    macro.body = rest;

    const Macro *old = macro_find(table, macro.name, table->epoch);
    if (old && same_definition(old, &macro)) return;
    if (old) {
        Diagnostic *diag = diag_report(diagnostics, RULE_PP_MACRO_REDEFINED, macro.name,
                                       "'%.*s' is given a new meaning", STR_ARG(macro.name));
        diag_note(diag, old->name, "it was defined here");
        diag_help(diag, "if that is meant, say so with '#undef %.*s'", STR_ARG(macro.name));
    }
    record(table, macro);
}

void macro_undefine(MacroTable *table, Str name)
{
    if (macro_find(table, name, table->epoch)) {
        record(table, (Macro){.name = name, .is_undefined = true});
    }
}

// The macros that the game defines itself

// A name that does not end in "__" stands for all that start with it.
static const struct {
    const char *name;
    Builtin builtin;
} builtins[] = {
    {"__ARMA__", BUILTIN_ON},
    {"__ARMA3__", BUILTIN_ON},
    {"__A3_DEBUG__", BUILTIN_OFF},
    {"__A3_DIAG__", BUILTIN_OFF},
    {"__A3_EXPERIMENTAL__", BUILTIN_OFF},
    {"__A3_PROFILING__", BUILTIN_OFF},
    {"__LINE__", BUILTIN_LINE},
    {"__FILE__", BUILTIN_FILE},
    {"__FILE_NAME__", BUILTIN_FILE_NAME},
    {"__FILE_SHORT__", BUILTIN_FILE_SHORT},
    {"__COUNTER__", BUILTIN_COUNTER},
    {"__COUNTER_RESET__", BUILTIN_COUNTER_RESET},
    {"__GAME_VER_MAJ__", BUILTIN_MAJOR_VERSION},
    {"__GAME_VER_MIN__", BUILTIN_MINOR_VERSION},
    {"__GAME_BUILD__", BUILTIN_BUILD},
    {"__VA_OPT__", BUILTIN_VA_OPT},
    {"__VA_OPT_INV__", BUILTIN_VA_OPT_INV},
    {"__VA_SELECT__", BUILTIN_VA_SELECT},
    {"__VA_APPLY__", BUILTIN_VA_APPLY},
    {"__DAY__", BUILTIN_RUNTIME},
    {"__MONTH__", BUILTIN_RUNTIME},
    {"__YEAR__", BUILTIN_RUNTIME},
    {"__DATE_", BUILTIN_RUNTIME},
    {"__TIME", BUILTIN_RUNTIME},
    {"__RAND_", BUILTIN_RUNTIME},
    {"__GAME_", BUILTIN_RUNTIME},
    {"__VA_", BUILTIN_RUNTIME},
};

Builtin builtin_named(Str name)
{
    if (!str_ends_with_nocase(name, STR("__"))) return BUILTIN_NONE;
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        const Str known = str_from(builtins[i].name);
        const bool is_family = !str_ends_with_nocase(known, STR("__"));
        if (is_family ? str_starts_with(name, known) : str_equal(name, known)) {
            return builtins[i].builtin;
        }
    }
    return BUILTIN_NONE;
}
