// Writes the .mcb format of docs/bundle-format.md. The same tables always give the same bytes.
#ifndef COMPILE_BUNDLE_WRITER_H
#define COMPILE_BUNDLE_WRITER_H

#include "compile/ambient.h"

// Appends a bundle of everything usable to `out`, which must be empty.
void bundle_write(Buffer *out, const ConfigExpressions *expressions, const AmbientModel *ambient);

#endif
