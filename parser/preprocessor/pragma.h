// The game has no pragmas. HEMTT has, and refuses a config over a wrong one.
#ifndef PARSER_PREPROCESSOR_PRAGMA_H
#define PARSER_PREPROCESSOR_PRAGMA_H

#include "base/diagnostic.h"

// `text` is what follows "#pragma".
void check_pragma(Str text, Diagnostics *diagnostics);

#endif
