// Leads from a place in a file to what the preprocessor made of it: the way back of origins.h,
// walked forwards. It searches all segments, so it is for one place at a time.
#ifndef PARSER_PREPROCESSOR_READING_H
#define PARSER_PREPROCESSOR_READING_H

#include "base/buffer.h"
#include "parser/preprocessor/origins.h"

typedef struct {
    // All the output of the macro call that the place is in. Outside a call it is empty, and stands
    // where the place was copied to, or else where the last text before it ends. Its start is NULL
    // if nothing before the place gave any output.
    Str output;
    bool is_call;
    const ExpansionSetting
        *setting; // NULL in a comment, in a directive and in text that was skipped
} Reading;

// Those of the config that these are the diagnostics of. NULL if it was not preprocessed to its
// end.
const Origins *origins_among(const Diagnostics *diagnostics);

// Of a file that is included several times, this is about the first time that reads the place.
Reading reading_at(const Origins *origins, const Source *source, const char *at);

// Appends the expansion of the call that starts at `call`, within the text of `setting`. False if
// it is too large to show.
bool reading_expand(const Origins *origins, const ExpansionSetting *setting, const char *call,
                    Buffer *out);

#endif
