// Short forms for the files that hold a table of keys.
#ifndef COMPILE_SCHEMA_KEY_TABLE_H
#define COMPILE_SCHEMA_KEY_TABLE_H

#include "compile/schema/schema.h"

// The fields that every key has, and those that every item has.
#define KEY(name_, type_, description_) \
    .name = (name_), .type = (type_), .description = (description_)
#define ITEM(noun, plural_, type_) .name = (noun), .plural = (plural_), .type = (type_)

#define NAMES(...) .names = ((const char *const[]){__VA_ARGS__, NULL})
#define SHARE .low = 0, .high = 1
#define NOT_NEGATIVE .low = 0, .high = LIMIT_MAGNITUDE

#endif
