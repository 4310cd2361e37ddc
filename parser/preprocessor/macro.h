// Macro definitions. Old ones are kept, so that a call can be expanded again as it was at the
// time: that is how a finding is traced through macros without slowing down the first expansion.
#ifndef PARSER_PREPROCESSOR_MACRO_H
#define PARSER_PREPROCESSOR_MACRO_H

#include "base/diagnostic.h"
#include "base/map.h"

// Counts changes to the table.
typedef uint32_t MacroEpoch;

typedef struct Macro {
    Str name;
    Str body;
    const Str *parameters;
    uint64_t parameter_bits; // see parameter_bit
    uint16_t parameter_count;
    bool takes_arguments;
    bool is_variadic;  // its last parameter is __VA_ARGS__, which stands for any further arguments
    bool is_undefined; // the record of an #undef
    MacroEpoch since;
    uint32_t call_count; // how often it has been expanded
    struct Macro *previous;
} Macro;

// Start one as (MacroTable){.arena = arena, .latest.memory = memory}.
typedef struct {
    Arena *arena;
    Map latest;
    MacroEpoch epoch;
    // Bit n says that some name with this first letter is n long, modulo 64. Nearly every word
    // that is no macro is turned away by this, without being hashed.
    uint64_t lengths[128];
} MacroTable;

static inline uint64_t macro_length_bit(Str name)
{
    return UINT64_C(1) << (name.length % 64);
}

// A word whose bit is not among those of a macro's parameters is none of them.
static inline uint64_t parameter_bit(Str name)
{
    const size_t first = (unsigned char)name.start[0];
    const size_t last = (unsigned char)str_end(name)[-1];
    return UINT64_C(1) << ((first * 5 + last + name.length * 11) % 64);
}

static inline bool macro_may_exist(const MacroTable *table, Str name)
{
    return table->lengths[name.start[0] & 0x7F] & macro_length_bit(name);
}

// The definition in force at `epoch`, or NULL. `name` is a word.
static inline Macro *macro_find(const MacroTable *table, Str name, MacroEpoch epoch)
{
    if (!macro_may_exist(table, name)) return NULL;
    Macro *macro = map_get(&table->latest, name);
    while (macro && macro->since > epoch) macro = macro->previous;
    return macro && !macro->is_undefined ? macro : NULL;
}

// The macro name that `text` starts with after any filler, or an empty string where it should be.
Str macro_name_in(Str text);

// Carries out "#define" for the text that follows it.
void macro_define(MacroTable *table, Str definition, Diagnostics *diagnostics);

void macro_undefine(MacroTable *table, Str name);

// The macros that the game defines itself.

typedef enum {
    BUILTIN_NONE,
    BUILTIN_ON,  // 1 in every build of the game
    BUILTIN_OFF, // undefined, except in a debug or diagnostic build
    BUILTIN_LINE,
    BUILTIN_FILE,
    BUILTIN_FILE_NAME,
    BUILTIN_FILE_SHORT,
    BUILTIN_COUNTER,
    BUILTIN_COUNTER_RESET,
    BUILTIN_MAJOR_VERSION,
    BUILTIN_MINOR_VERSION, // this and the next change with each update of the game
    BUILTIN_BUILD,
    BUILTIN_VA_OPT, // this and the next three have a meaning only in a variadic macro
    BUILTIN_VA_OPT_INV,
    BUILTIN_VA_SELECT,
    BUILTIN_VA_APPLY,
    BUILTIN_RUNTIME, // only the running game knows its value
} Builtin;

Builtin builtin_named(Str name);

#endif
