#include "lsp/locations.h"

#include "base/os/os.h"
#include "base/path.h"
#include "base/unicode.h"
#include "output/uri.h"

typedef struct {
    const Source *source; // its bytes are the key in the map
    const char *path;
    PointIndex index;
    uint32_t marks; // byte order marks that the editor counts as characters
} IndexedSource;

enum { MARK_BYTES = 3 };

Locator locator_new(Arena *arena, const Documents *documents)
{
    return (Locator){.arena = arena,
                     .documents = documents,
                     .scratch.memory = arena->memory,
                     .sources.memory = arena->memory};
}

void locator_free(Locator *locator)
{
    map_free(&locator->sources);
    arena_free(&locator->scratch);
}

// A source's text has the length of its document's, less any byte order marks at the start. A
// foreign one's is from the disk.
static size_t bytes_before_source(const Source *source, const Document *document)
{
    const size_t length = document && document->type != UNIT_REFUSED ? document->text.count : 0;
    return length > source->text.length ? length - source->text.length : 0;
}

const char *source_place(const Source *source, const Document *document, size_t offset)
{
    const size_t skipped = bytes_before_source(source, document);
    if (offset < skipped) return source->text.start;
    return offset - skipped < source->text.length ? source->text.start + (offset - skipped)
                                                  : str_end(source->text);
}

// A path from the command line may be relative, and the place of a -D is in no file at all.
static const char *absolute_path(Arena *arena, const char *path)
{
    return path_is_absolute(str_from(path)) ? path_plain(arena, STR(""), str_from(path))
                                            : os_real_path(arena, path);
}

static const IndexedSource *index_source(Locator *locator, const Source *source)
{
    IndexedSource *known = map_get(&locator->sources, map_pointer_key(&source));
    if (known) return known;
    known = ARENA_NEW(&locator->scratch, IndexedSource);
    if (!known) return NULL;

    *known = (IndexedSource){.source = source, .path = absolute_path(locator->arena, source->path)};
    if (!source->member && source->encoding != ENCODING_BINARY) {
        const Document *document = documents_find(locator->documents, known->path);
        known->index = point_index_build(&locator->scratch, source->text);
        known->marks = (uint32_t)(bytes_before_source(source, document) / MARK_BYTES);
    }
    map_put(&locator->sources, map_pointer_key(&known->source), known);
    return known;
}

Location locator_find(Locator *locator, Span span)
{
    const IndexedSource *known = span.source ? index_source(locator, span.source) : NULL;
    if (!known) return (Location){0};
    Range range = point_index_range(&known->index, span.text);
    if (range.start.line == 0) range.start.character += known->marks;
    if (range.end.line == 0) range.end.character += known->marks;
    return (Location){known->path, range};
}

const char *location_uri(Arena *arena, const Documents *documents, const char *path)
{
    const Document *document = documents_find(documents, path);
    Buffer uri = {.memory = arena->memory};
    if (document) {
        unicode_append_valid(&uri, str_from(document->uri));
    } else {
        uri_append(&uri, path);
    }
    return buffer_finish(&uri, arena).start;
}

cJSON *location_json(Arena *arena, const Documents *documents, Location location)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "uri", cJSON_CreateString(location_uri(arena, documents, location.path)));
    json_set(json, "range", range_json(location.range));
    return json;
}
