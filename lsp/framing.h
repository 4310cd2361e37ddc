// The base protocol: a header that gives a Content-Length, an empty line, and that many bytes.
#ifndef LSP_FRAMING_H
#define LSP_FRAMING_H

#include "base/buffer.h"

// Start one as (Framer){.input.memory = memory}, and free its input.
typedef struct {
    Buffer input;
    size_t taken; // of the input
    bool is_lost; // it skips all up to the next Content-Length, and says nothing about that
} Framer;

// At most one of the two is set. With neither, more input is needed.
typedef struct {
    Str body; // valid until the next framer_feed; its start is NULL if there is none
    const char *fault;
} Framed;

void framer_feed(Framer *framer, Str bytes);
Framed framer_next(Framer *framer);

void frame_append(Buffer *out, Str body);

#endif
