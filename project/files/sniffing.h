// Tests for files that have the name of an input, and are something else.
#ifndef PROJECT_FILES_SNIFFING_H
#define PROJECT_FILES_SNIFFING_H

#include "base/source.h"

enum { LARGEST_LFS_POINTER = 1024 };

// If these bytes are the pointer that Git LFS leaves in place of a file, the reason why the file
// cannot be read. Otherwise NULL.
const char *lfs_pointer_fault(Str bytes);

// Whether a file that does not read as a config is C++, an INI file, such a pointer or foreign
// binary data, and not a config with a mistake in it.
bool is_other_language(const Source *source);

#endif
