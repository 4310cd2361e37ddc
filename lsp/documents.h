// The files that are open in the editor, with their unsaved text.
#ifndef LSP_DOCUMENTS_H
#define LSP_DOCUMENTS_H

#include "base/source.h"
#include "lsp/positions.h"
#include "project/kinds.h"

typedef struct {
    Arena arena;     // for the URI and the path
    const char *uri; // as the editor spells it
    const char *path;
    UnitType type; // by its name; UNIT_JSON for all JSON, and UNIT_REFUSED if it is not muster's
    int32_t version;
    Buffer text;

    // An editor hides a byte order mark or UTF-16, and writes it again when it saves.
    Source saved_form; // only the fields about its encoding are set
    Buffer encoded;    // the text in that form, once someone has asked

    struct Check *check;    // the narrow check that reads it; or NULL
    bool needs_scope;       // that check has not been chosen yet
    bool is_scope_in_doubt; // something has changed that could lead to another choice
    bool is_orphan;         // no config was found that includes it
    bool is_unpublished;    // no diagnostics have been sent for this version
} Document;

typedef VEC(Document *) Documents;

// NULL if memory ran out.
Document *document_new(Memory *memory, const char *uri, const char *path);
void document_free(Document *document);

// NULL if it is not open.
Document *documents_find(const Documents *documents, const char *path);

// Looks at how the file is encoded on disk.
void document_note_saved_form(Document *document);

// Replaces a range of the text, or all of it if that is NULL. What lies beyond the text stands for
// its end.
Shift document_edit(Document *document, const Range *range, Str replacement);

// The bytes that saving it would write, with a NUL after them. Valid until it is next changed.
Str document_bytes(Document *document);

#endif
