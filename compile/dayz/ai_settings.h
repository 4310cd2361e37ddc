// AISettings.json: what holds for all of a server's AI, unless a patrol says otherwise.
#ifndef COMPILE_DAYZ_AI_SETTINGS_H
#define COMPILE_DAYZ_AI_SETTINGS_H

#include "compile/schema/schema.h"

enum { AI_SETTINGS_VERSION = 20 }; // the latest m_Version that the table covers

// The first of its keys.
enum { AI_VERSION, AI_ACCURACY_MIN, AI_ACCURACY_MAX };

extern const SchemaObject ai_settings_object;

// Whether a file of another name is such settings. `root` may be NULL.
bool has_ai_settings_keys(const JsonValue *root);

#endif
