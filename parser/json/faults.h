// How the parts of the JSON parser report.
#ifndef PARSER_JSON_FAULTS_H
#define PARSER_JSON_FAULTS_H

#include "base/diagnostic.h"

typedef struct {
    Diagnostics *diagnostics; // NULL to count faults without reporting them
    size_t count;
    const char *latest; // where the last one starts: a place gets no second
    bool is_malformed;
    bool has_stopped; // the rest of the text cannot be read, and the reason has been given
} JsonFaults;

// Returns NULL if nothing was reported, which the diag_ functions accept.
PRINTF_LIKE(4)
Diagnostic *json_fault(JsonFaults *faults, RuleId rule, Str at, const char *format, ...);

// After this nothing more is reported.
void json_stop(JsonFaults *faults);

// Where to report a fault in the gap before the token `next`: at `fault` itself, unless whole lines
// lie between the two, so that a reader would not see what is wrong with it.
Str json_place_before(Str fault, Str next);

#endif
