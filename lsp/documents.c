#include "lsp/documents.h"

#include "base/os/os.h"

#define BYTE_ORDER_MARK STR("\xEF\xBB\xBF")

static UnitType type_of(const char *path)
{
    const OsKind on_disk = os_status(path).kind;
    const Kind *kind = &file_kinds[kind_by_name(str_from(path))];
    if (!kind->is_editable || (on_disk != OS_FILE && on_disk != OS_MISSING)) return UNIT_REFUSED;
    return kind->schema ? UNIT_JSON : kind->type;
}

Document *document_new(Memory *memory, const char *uri, const char *path)
{
    Document *document = memory_zeroed(memory, 1, sizeof *document);
    if (!document) return NULL;
    *document = (Document){.arena.memory = memory,
                           .type = type_of(path),
                           .text.memory = memory,
                           .encoded.memory = memory,
                           .needs_scope = true};
    document->uri = arena_string(&document->arena, str_from(uri));
    document->path = arena_string(&document->arena, str_from(path));
    if (document->uri && document->path) return document;
    document_free(document);
    return NULL;
}

void document_free(Document *document)
{
    buffer_free(&document->text);
    buffer_free(&document->encoded);
    arena_free(&document->arena);
    memory_free(document->arena.memory, document);
}

Document *documents_find(const Documents *documents, const char *path)
{
    for (size_t i = 0; path && i < documents->count; i++) {
        if (strcmp(documents->items[i]->path, path) == 0) return documents->items[i];
    }
    return NULL;
}

void document_note_saved_form(Document *document)
{
    Arena scratch = {.memory = document->arena.memory};
    Str bytes;
    const bool is_read =
        document->type != UNIT_REFUSED && !os_read_file(&scratch, document->path, &bytes);
    const Source *saved = is_read ? source_new(&scratch, document->path, bytes) : NULL;
    document->saved_form = (Source){0};
    if (saved && saved->encoding != ENCODING_BINARY) {
        document->saved_form = (Source){.encoding = saved->encoding,
                                        .is_big_endian = saved->is_big_endian,
                                        .mark_bytes = saved->mark_bytes};
    }
    document->encoded.count = 0;
    arena_free(&scratch);
}

static Str part_in(Str text, Range range)
{
    const char *start = point_find(text, range.start);
    const char *end = point_find(text, range.end);
    return str_between(start ? start : str_end(text), end ? end : str_end(text));
}

// Whether a cut there would split a character or a CR LF.
static bool splits(Str text, size_t offset)
{
    if (offset == 0 || offset == text.length) return false;
    const char c = text.start[offset];
    return (c & 0xC0) == 0x80 || (c == '\n' && text.start[offset - 1] == '\r');
}

// The part of `text` outside which the two are the same. Takes as much off `replacement`.
static Str differing_part(Str text, Str *replacement)
{
    const Str new = *replacement;
    const size_t shorter = text.length < new.length ? text.length : new.length;
    size_t head = 0;
    while (head < shorter && text.start[head] == new.start[head]) head++;
    while (splits(text, head) || splits(new, head)) head--;
    size_t tail = 0;
    while (head + tail < shorter &&
           text.start[text.length - tail - 1] == new.start[new.length - tail - 1])
        tail++;
    while (splits(text, text.length - tail) || splits(new, new.length - tail)) tail--;
    *replacement = (Str){new.start + head, new.length - head - tail};
    return (Str){text.start + head, text.length - head - tail};
}

Shift document_edit(Document *document, const Range *range, Str replacement)
{
    Buffer *buffer = &document->text;
    document->encoded.count = 0;
    if (!buffer_reserve(buffer, replacement.length + 1)) return (Shift){0};
    const Str text = buffer_text(buffer);
    const Str old = range ? part_in(text, *range) : differing_part(text, &replacement);
    const Range replaced = {point_in(text, old.start), point_in(text, str_end(old))};

    char *start = buffer->items + (old.start - text.start);
    memmove(start + replacement.length, str_end(old), (size_t)(str_end(text) - str_end(old)));
    memcpy(start, replacement.start, replacement.length);
    buffer->count = buffer->count - old.length + replacement.length;
    return (Shift){replaced, point_in(buffer_text(buffer), start + replacement.length)};
}

static Str terminated(Buffer *buffer)
{
    const char *start = buffer_terminated(buffer);
    return buffer->memory->exhausted ? STR("") : (Str){start, buffer->count};
}

Str document_bytes(Document *document)
{
    const Source *form = &document->saved_form;
    const Str text = terminated(&document->text);
    const bool lacks_mark = form->mark_bytes > 0 && !str_starts_with(text, BYTE_ORDER_MARK);
    if (!lacks_mark && form->encoding != ENCODING_UTF16) return text;
    if (document->encoded.count == 0) {
        if (lacks_mark) source_append_encoded(&document->encoded, form, BYTE_ORDER_MARK);
        source_append_encoded(&document->encoded, form, text);
    }
    return terminated(&document->encoded);
}
