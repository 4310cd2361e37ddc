// The parts of os.h that are the same on every system.
#include "base/os/os.h"

#include <errno.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/unicode.h"

OsError os_last_error(void)
{
    return strerror(errno != 0 ? errno : EIO);
}

OsError os_read_input(Arena *arena, Str *bytes)
{
    Buffer input = {.memory = arena->memory};
    while (input.count <= LIMIT_FILE_BYTES && !feof(stdin) && !ferror(stdin) &&
           buffer_reserve(&input, BUFSIZ)) {
        input.count += fread(input.items + input.count, 1, input.capacity - input.count, stdin);
    }
    const OsError error = ferror(stdin) ? os_last_error() : NULL;
    *bytes = buffer_finish(&input, arena);
    return bytes->length > LIMIT_FILE_BYTES ? OS_TOO_LARGE : error;
}

int os_compare_entries(const void *a, const void *b)
{
    const char *first = ((const OsEntry *)a)->name;
    const char *second = ((const OsEntry *)b)->name;
    const int exact = strcmp(first, second);
    const int order = exact != 0 ? unicode_compare_nocase(str_from(first), str_from(second)) : 0;
    return order != 0 ? order : exact;
}

OsListing os_listing_of(Arena *arena, OsEntry *entries, size_t count)
{
    if (count > 1) qsort(entries, count, sizeof *entries, os_compare_entries);
    const OsEntry *kept = arena_adopt(arena, entries);
    return (OsListing){.entries = kept, .count = kept ? count : 0};
}

OsError os_replace_file(const char *path, Str bytes)
{
    OsOutput output;
    const OsError error = os_output_open(&output, path);
    if (error) return error;
    fwrite(bytes.start, 1, bytes.length, output.stream);
    return os_output_commit(&output);
}
