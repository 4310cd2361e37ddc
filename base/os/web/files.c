// Files and folders, in WebAssembly.
#include <stdlib.h>

#include "base/limits.h"
#include "base/os/reader.h"
#include "base/os/web/host.h"

#define NO_ROOM "it does not fit in the 4 GiB of memory that WebAssembly has; use the native muster"

// An OsError lasts for ever, so each different text is kept once.
static OsError error_of(char *text)
{
    static VEC(char *) known;
    if (!text) return NULL;
    for (size_t i = 0; i < known.count; i++) {
        if (strcmp(known.items[i], text) != 0) continue;
        free(text);
        return known.items[i];
    }
    VEC_PUSH(&(Memory){0}, &known, text);
    return text;
}

OsStatus os_status(const char *path)
{
    uint64_t numbers[3] = {0};
    const OsKind kind = host_status(path, numbers);
    return (OsStatus){.kind = kind, .size = numbers[0], .identity = {numbers[1], numbers[2]}};
}

// The host gives the reason why a missing file cannot be read.
static OsError measure(const char *path, uint64_t *size)
{
    const OsStatus status = os_status(path);
    *size = status.size;
    if (status.kind == OS_FOLDER) return "it is a folder";
    return status.kind == OS_OTHER ? "it is not a regular file" : NULL;
}

OsError os_read_file(Arena *arena, const char *path, Str *bytes)
{
    uint64_t size = 0;
    OsError error = measure(path, &size);
    if (error || size > LIMIT_FILE_BYTES) return error ? error : OS_TOO_LARGE;
    size_t length = (size_t)size;
    char *content = arena_adopt(arena, memory_resize(arena->memory, NULL, length + 1, 1));
    error = content ? error_of(host_read(path, content, &length, 0)) : NO_ROOM;
    if (error) return error;
    content[length] = '\0';
    *bytes = (Str){content, length};
    return NULL;
}

OsError os_reader_open(OsReader *reader, const char *path)
{
    uint64_t size = 0;
    *reader = (OsReader){.path = path};
    return measure(path, &size);
}

OsError os_reader_take(OsReader *reader, char *bytes, size_t *size)
{
    const OsError error = error_of(host_read(reader->path, bytes, size, (double)reader->offset));
    if (error) *size = 0;
    reader->offset += *size;
    return error;
}

// The host keeps nothing open between two pieces.
void os_reader_close(OsReader *reader)
{
    (void)reader;
}

OsError os_map_file(const char *path, size_t most, Str *bytes)
{
    uint64_t size = 0;
    OsError error = measure(path, &size);
    if (error) return error;
    size_t length = size < most ? (size_t)size : most;
    char *content = length < SIZE_MAX ? malloc(length + 1) : NULL;
    error = content ? error_of(host_read(path, content, &length, 0)) : NO_ROOM;
    if (error || length == 0) free(content);
    if (!error) *bytes = length > 0 ? (Str){content, length} : STR("");
    return error;
}

void os_unmap_file(Str bytes)
{
    if (bytes.length > 0) free((void *)bytes.start);
}

// The bytes are a copy, which could not be read again.
void os_forget_mapped(Str bytes)
{
    (void)bytes;
}

const char *os_real_path(Arena *arena, const char *path)
{
    char *real = host_real_path(path);
    const char *kept = real ? arena_string(arena, str_from(real)) : NULL;
    free(real);
    return kept;
}

OsError os_list_folder(Arena *arena, const char *path, OsListing *listing)
{
    *listing = (OsListing){0};
    char *list = NULL;
    const OsError error = error_of(host_list(path, &list));
    if (error) return error;
    VEC(OsEntry) entries = {0};
    for (const char *next = list; *next != '\0'; next += strlen(next) + 1) {
        const OsEntry entry = {.name = arena_string(arena, str_from(next + 1)),
                               .kind = (OsKind)(*next - '0')};
        if (entry.name) VEC_PUSH(arena->memory, &entries, entry);
    }
    free(list);
    *listing = os_listing_of(arena, entries.items, entries.count);
    return NULL;
}

OsError os_make_folder(const char *path)
{
    return os_status(path).kind == OS_FOLDER ? NULL : error_of(host_make_folder(path));
}

static OsError open_output(OsOutput *output, const char *path, bool keeps_links)
{
    *output = (OsOutput){0};
    fflush(stdout); // the path may lead there
    int number = 0;
    const OsError error = error_of(host_open_output(path, keeps_links, &number));
    if (error) return error;
    output->stream = fdopen(number, "wb");
    // The C library takes every file for a terminal, and would write line by line.
    if (output->stream && setvbuf(output->stream, NULL, _IOFBF, 0) == 0) return NULL;
    free(host_close_output(number, false));
    return "memory ran out";
}

// The host remembers a failed write, and has better words for it than the C library.
static OsError close_output(OsOutput *output, bool is_kept)
{
    const int number = fileno(output->stream);
    fclose(output->stream);
    *output = (OsOutput){0};
    return error_of(host_close_output(number, is_kept));
}

OsError os_output_open(OsOutput *output, const char *path)
{
    return open_output(output, path, false);
}

OsError os_output_commit(OsOutput *output)
{
    return close_output(output, true);
}

void os_output_discard(OsOutput *output)
{
    if (output->stream) close_output(output, false);
}

OsError os_edit_file(const char *path, Str bytes)
{
    OsOutput output;
    const OsError error = open_output(&output, path, true);
    if (error) return error;
    fwrite(bytes.start, 1, bytes.length, output.stream);
    return os_output_commit(&output);
}

bool os_leads_to_stream(const char *path, FILE *stream)
{
    return host_leads_to_stream(path, fileno(stream));
}
