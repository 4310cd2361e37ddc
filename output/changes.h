// The differences between two versions, as text for people and as JSON.
#ifndef OUTPUT_CHANGES_H
#define OUTPUT_CHANGES_H

#include "analysis/differences/changes.h"
#include "output/json.h"

// Inherited changes are only counted, and long lists show just the part that differs.
void changes_append(Buffer *out, const Changes *changes);

// Every change, whole.
cJSON *changes_describe(const Changes *changes);

#endif
