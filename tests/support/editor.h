// An editor for the language server to talk to, within the test's process. It counts positions for
// itself, and keeps the diagnostics that it is sent. Paths are relative to the test's folder.
#ifndef TESTS_SUPPORT_EDITOR_H
#define TESTS_SUPPORT_EDITOR_H

#include <cjson/cJSON.h>

#include "tests/support/support.h"

// Its tests have a server that has not been initialized.
#define EDITOR_SUITE(name) \
    TestSuite(name, .init = editor_launch, .fini = editor_quit, .timeout = 120)

void editor_launch(void);
void editor_quit(void);

// With the test's folder as the workspace, and every capability.
void editor_initialize(void);

// JSON, in which ' stands for ".
PRINTF_LIKE(1) const char *message_of(const char *format, ...);

const char *framed(const char *body);
const char *uri_of(const char *path);

// These return all that the server sends at once, without the headers: a line for each message.
const char *editor_send_bytes(Str bytes);
const char *editor_send(const char *body);

// Lets the server do the work that is due at once, or all its work. They return what it sends.
const char *editor_wait(void);
const char *editor_pause(void);

// Each sends its notification and waits. The first two initialize if need be.
void editor_open(const char *path);
void editor_open_text(const char *path, const char *text);
void editor_save(const char *path);
void editor_close(const char *path);

// Replaces the first occurrence. Only the second waits.
void editor_queue_edit(const char *path, const char *old, const char *new);
void editor_edit(const char *path, const char *old, const char *new);

const char *editor_text(const char *path);

// A line such as "2:4-2:9 expr/unknown-variable" for each diagnostic of the file.
const char *editor_shown(const char *path);

// The same as they were sent.
const char *editor_shown_json(const char *path);

// Sends textDocument/METHOD for where '^' is in `place`, the rest of which is text of the document.
// The result lasts until the next request.
const cJSON *editor_ask(const char *method, const char *path, const char *place);

// Carries out a list of TextEdits, which must be in order, and waits.
void editor_apply(const char *path, const cJSON *edits);

// "2:4-2:9"
const char *range_text(const cJSON *range);

#endif
