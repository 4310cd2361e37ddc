// Binarised configs (raP), which docs/class-configs.md lays out.
#ifndef PARSER_CONFIG_BINARY_H
#define PARSER_CONFIG_BINARY_H

#include "base/diagnostic.h"
#include "parser/config/tree.h"

#define RAP_MAGIC STR("\0raP")

enum { RAP_HEADER_BYTES = 16, RAP_VERSION = 8 };
enum { RAP_CLASS, RAP_SCALAR, RAP_ARRAY, RAP_EXTERNAL, RAP_DELETE, RAP_CHANGE };
enum { RAP_STRING, RAP_FLOAT, RAP_INT32, RAP_NESTED, RAP_EXPRESSION, RAP_INT64 = 6 };
enum { RAP_APPEND = 1, RAP_SUBTRACT };

// A damaged file is reported once, and gives an empty, malformed tree. NULL if memory ran out.
const CfgFile *cfg_read_binary(Arena *arena, const Source *source, Diagnostics *diagnostics);

// Appends to an empty buffer, byte for byte as Bohemia's CfgConvert writes.
// The format has no `import`, so one is written as a declaration.
void cfg_write_binary(Buffer *out, const CfgFile *file);

#endif
