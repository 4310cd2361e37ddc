// Findings in the editor's terms. They outlive their project, and follow the text as it is edited.
#ifndef LSP_FINDINGS_H
#define LSP_FINDINGS_H

#include "lsp/locations.h"

typedef struct {
    Location location;
    const char *message;
} Related;

typedef struct {
    Location location;
    const char *text;  // what goes there; NULL if there is no fix
    const char *title; // for the menu
    bool is_safe;      // `check --fix` would do it; otherwise it is a "did you mean"
} QuickFix;

typedef struct {
    Location location;
    Severity severity;
    const char *rule;
    const char *message; // with the label and the help
    Str identity;        // its file, rule and message, which an edit elsewhere leaves the same
    Related *related;
    size_t related_count;
    QuickFix fix;
    bool is_withheld; // its text has been edited, or another check shows it
} Finding;

typedef struct {
    Finding *items;
    size_t count;
} Findings;

// They live in `arena`. One that is in no file is put at the start of `fallback_path`.
Findings findings_from(Arena *arena, const Diagnostics *diagnostics, const Documents *documents,
                       const char *fallback_path);

void findings_shift(Findings findings, const char *path, Shift shift);

// Equal for two reports of the same thing at the same place.
Str finding_key(Arena *arena, const Finding *finding);

// As the protocol's Diagnostic.
cJSON *finding_json(Arena *arena, const Finding *finding, const Documents *documents);

#endif
