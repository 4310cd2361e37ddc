// Small PBOs.
#ifndef TESTS_SUPPORT_PBO_FILES_H
#define TESTS_SUPPORT_PBO_FILES_H

#include "tests/support/support.h"

// It has the prefix x\boats and one stored entry. Returns the path.
const char *write_pbo(const char *path, const char *name, Str content);

#endif
