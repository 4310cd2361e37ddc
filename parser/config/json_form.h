// The JSON form of a class config, which docs/class-configs.md describes.
#ifndef PARSER_CONFIG_JSON_FORM_H
#define PARSER_CONFIG_JSON_FORM_H

#include "base/diagnostic.h"
#include "parser/config/tree.h"

#define JSON_BASE_KEY "@base"
#define JSON_ENUM_KEY "@enum"
#define JSON_EVAL_KEY "@eval"

// What stands around an entry's name in its key, by CfgEntryKind.
typedef struct {
    const char *before, *after;
} JsonKeyForm;

extern const JsonKeyForm json_key_forms[CFG_DELETE + 1];

// After a mistake, which is reported, the tree is malformed. NULL if memory ran out.
const CfgFile *cfg_read_json(Arena *arena, const Source *source, Diagnostics *diagnostics);

#endif
