// The examples in the registry of rules, as files.
#ifndef TESTS_SUPPORT_RULE_EXAMPLES_H
#define TESTS_SUPPORT_RULE_EXAMPLES_H

#include "validate/rules.h"

// Empties the test's folder, and writes the example with all that its place needs round it.
// Returns the path to check; any base.cpp goes underneath that.
const char *write_example(const Rule *rule, const char *example);

#endif
