// Reads class configs from text. grammars/class-config.ebnf gives the syntax.
#ifndef PARSER_CONFIG_READ_H
#define PARSER_CONFIG_READ_H

#include "parser/config/tree.h"
#include "parser/preprocessor/preprocessor.h"

// Preprocesses and parses. After a mistake the tree still holds what could be read.
// Returns NULL only if memory ran out.
const CfgFile *cfg_read_text(Arena *arena, const Outline *entry, const PreprocessorOptions *options,
                             Diagnostics *diagnostics);

#endif
