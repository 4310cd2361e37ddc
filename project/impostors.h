// Files that have the name of an entry point, and are something else.
#ifndef PROJECT_IMPOSTORS_H
#define PROJECT_IMPOSTORS_H

#include "base/source.h"

// Whether a file that does not read as a config is C++, an INI file, a Git LFS pointer or foreign
// binary data, and not a config with a mistake in it.
bool is_impostor(const Source *source);

#endif
