// Paths as URIs, and back.
#ifndef OUTPUT_URI_H
#define OUTPUT_URI_H

#include "base/buffer.h"

// An absolute path gives a file URI, and any other a relative reference.
void uri_append(Buffer *out, const char *path);

// The plain absolute path that a file URI names; a drive's letter is made upper case. NULL for
// another scheme or a malformed URI, for another machine except on Windows, and if memory ran out.
const char *uri_to_path(Arena *arena, Str uri);

#endif
