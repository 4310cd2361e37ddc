// The command inside the test's own process, where it can be given an allocator.
#ifndef TESTS_SUPPORT_CALLS_H
#define TESTS_SUPPORT_CALLS_H

#include <muster/runtime.h>

#define TYPED "../typed"     // its standard input, if there is such a file
#define PRINTED "../printed" // both its other streams

// `line` comes after "muster", with one space between words. Returns the exit status.
int call_main(const char *line, muster_allocator allocator);

#endif
