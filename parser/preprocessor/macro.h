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
    uint16_t parameter_count;
    bool takes_arguments;
    bool is_variadic;  // its last parameter is __VA_ARGS__, which takes the rest, commas and all
    bool is_undefined; // the record of an #undef
    MacroEpoch since;
    const struct Macro *previous;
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

static inline bool macro_may_exist(const MacroTable *table, Str name)
{
    return table->lengths[name.start[0] & 0x7F] & macro_length_bit(name);
}

// The definition in force at `epoch`, or NULL. `name` is a word.
static inline const Macro *macro_find(const MacroTable *table, Str name, MacroEpoch epoch)
{
    if (!macro_may_exist(table, name)) return NULL;
    const Macro *macro = map_get(&table->latest, name);
    while (macro && macro->since > epoch) macro = macro->previous;
    return macro && !macro->is_undefined ? macro : NULL;
}

// The macro name that `text` starts with after any filler, or an empty string where it should be.
Str macro_name_in(Str text);

// Carries out "#define" for the text that follows it.
void macro_define(MacroTable *table, Str definition, Diagnostics *diagnostics);

void macro_undefine(MacroTable *table, Str name);

#endif
