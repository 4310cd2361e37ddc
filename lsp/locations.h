// From places in a project's sources to places in the editor, whether their files are open or not.
#ifndef LSP_LOCATIONS_H
#define LSP_LOCATIONS_H

#include "base/diagnostic.h"
#include "base/map.h"
#include "lsp/documents.h"

typedef struct {
    const char *path; // absolute; NULL if the place is in no file
    Range range;      // all 0 in a binary file and in an archive
} Location;

// Start one with locator_new. It serves one project, and its paths live in `arena`.
typedef struct {
    Arena *arena;
    const Documents *documents;
    Arena scratch;
    Map sources;
} Locator;

Locator locator_new(Arena *arena, const Documents *documents);
void locator_free(Locator *locator);

// There is nothing to see in an archive or a binary file.
static inline bool span_can_be_opened(Span span)
{
    return span.source && !span.source->member && span.source->encoding != ENCODING_BINARY;
}

Location locator_find(Locator *locator, Span span);

// Where an offset in the document's text is in the source that was made from it.
const char *source_place(const Source *source, const Document *document, size_t offset);

// As the editor spells it, if the file is open. It lives in `arena`.
const char *location_uri(Arena *arena, const Documents *documents, const char *path);

// As the protocol's Location.
cJSON *location_json(Arena *arena, const Documents *documents, Location location);

#endif
