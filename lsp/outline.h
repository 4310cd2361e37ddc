// A document's symbols, built from its text alone, so that no check is waited for.
#ifndef LSP_OUTLINE_H
#define LSP_OUTLINE_H

#include "lsp/question.h"

// The protocol's numbers.
typedef enum {
    SYMBOL_CLASS = 5,
    SYMBOL_PROPERTY = 7,
    SYMBOL_INTERFACE = 11,
    SYMBOL_CONSTANT = 14,
    SYMBOL_ARRAY = 18,
    SYMBOL_OBJECT = 19,
} SymbolKind;

typedef struct {
    SymbolKind kind;
    Str name, detail; // any text
    Str whole;        // in the source
    Str heart;        // within that: what the editor selects
    size_t depth;     // it belongs to the last symbol before it that is less deep
} Symbol;

typedef struct {
    Arena *arena;
    const Source *source;
    VEC(Symbol) symbols;
} Symbols;

static inline void symbols_add(Symbols *symbols, Symbol symbol)
{
    VEC_PUSH(symbols->arena->memory, &symbols->symbols, symbol);
}

// Classes, properties and macros, named as they are written.
void outline_config(Symbols *symbols);

// The file's keys, with the categories and the patrols under theirs.
void outline_patrols(Symbols *symbols);

// A map's entities, or the shaders of a script.
void outline_entities(Symbols *symbols);
void outline_shaders(Symbols *symbols);

// The named settings of a scenario or a muster.conf.
void outline_settings(Symbols *symbols);

#endif
