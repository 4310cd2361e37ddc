// Reading JSON text with the parser alone.
#ifndef TESTS_SUPPORT_JSON_READING_H
#define TESTS_SUPPORT_JSON_READING_H

#include "parser/json/json.h"
#include "tests/support/support.h"

typedef struct {
    JsonDocument document;
    const char *tree;     // on one line, with text as decoded in <>, and ? for a broken value
    const char *findings; // as "rule@line:column" with spaces between, and without "json/"
    const char *messages; // a line each
    size_t finding_count;
    uint32_t line; // of the first finding
    Str fixed;     // the bytes after one round of fixes
} JsonReading;

// The encoding is checked too.
JsonReading read_json_bytes(Str bytes);
JsonReading read_json(const char *text);

#endif
