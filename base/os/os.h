// Everything that muster asks of the operating system. Each system has a folder here, and
// common.c has what they share. Paths are UTF-8, and may use '/' everywhere.
#ifndef BASE_OS_OS_H
#define BASE_OS_OS_H

#include <stdio.h>

#include "base/buffer.h"

// NULL for success; otherwise the reason, fit to follow "cannot read 'x': ".
typedef const char *OsError;

#define OS_TOO_LARGE "it is larger than the limit of 1 GiB"
#define OS_PARTLY_WRITTEN \
    "it is only partly written; its new content is beside it, in a file that ends in .tmp"

// The error that the last failed C library call left behind.
OsError os_last_error(void);

// Files

typedef enum { OS_MISSING, OS_FILE, OS_FOLDER, OS_OTHER } OsKind;

typedef struct {
    OsKind kind;
    uint64_t size;
    uint64_t identity[2]; // equal for two paths to the same file or folder
    uint64_t written;     // when it was last written, on a scale of the system's own; or 0
    bool is_recent;       // that was so lately that another write may leave `written` as it is
} OsStatus;

// The coarsest file system, FAT, keeps times to 2 seconds.
enum { OS_RECENT_SECONDS = 3 };

// Follows symbolic links.
OsStatus os_status(const char *path);

// Reads a regular file of at most LIMIT_FILE_BYTES into `arena`, with a NUL after it.
OsError os_read_file(Arena *arena, const char *path, Str *bytes);

// The same for standard input.
OsError os_read_input(Arena *arena, Str *bytes);

// Makes a regular file readable in place, as far as its first `most` bytes. Only the parts that are
// used are read, except in WebAssembly.
OsError os_map_file(const char *path, size_t most, Str *bytes);
void os_unmap_file(Str bytes);

// Gives back the memory that reading a mapped file has taken. It stays readable.
void os_forget_mapped(Str bytes);

// The absolute path without links and with '/', or NULL if there is no such file.
const char *os_real_path(Arena *arena, const char *path);

typedef struct {
    const char *name;
    OsKind kind;
} OsEntry;

typedef struct {
    const OsEntry *entries; // in the order of unicode_compare_nocase; without "." and ".."
    size_t count;
} OsListing;

// The order of two OsEntry in a listing.
int os_compare_entries(const void *a, const void *b);

// Sorts entries, and takes over their block, which is from the arena's Memory.
OsListing os_listing_of(Arena *arena, OsEntry *entries, size_t count);

OsError os_list_folder(Arena *arena, const char *path, OsListing *listing);

// Succeeds if it is there already. The folder above it must be.
OsError os_make_folder(const char *path);

// A file being replaced. Until it is committed, the old content stays whole at the path.
typedef struct {
    FILE *stream;
    char *path;
    char *temporary; // NULL for a device, a pipe or a standard stream, which is written directly
} OsOutput;

OsError os_output_open(OsOutput *output, const char *path);

// Each closes the output. A failed commit leaves things as a discard does.
OsError os_output_commit(OsOutput *output);
void os_output_discard(OsOutput *output);

OsError os_replace_file(const char *path, Str bytes);

// The same for a user's own file, all of whose hard links must show the new content. A file that
// has several is written in place, while a whole copy of the new content lies beside it.
OsError os_edit_file(const char *path, Str bytes);

// Whether the path leads to what `stream` is open on, as /dev/stdout does to standard output.
bool os_leads_to_stream(const char *path, FILE *stream);

// Text

typedef enum { OS_UTF8, OS_UTF16_LE, OS_UTF16_BE, OS_WINDOWS_1252 } OsCharset;

// Appends `text` in another character set. False if a character is invalid, or `to` lacks it;
// then any part of the text may have been appended.
bool os_convert_text(Buffer *out, OsCharset to, OsCharset from, Str text);

// strtod, or strtof if `is_float`, in the "C" locale. False only if memory ran out.
bool os_parse_decimal(Str text, bool is_float, double *value);

// Threads

// Calls `work` once for each index below `count`, on up to `most_threads` threads (0 for one for
// each core), and returns when all are done. If no thread can be started, the caller's does it all.
void os_run_parallel(size_t count, size_t most_threads, void (*work)(void *context, size_t index),
                     void *context);

typedef struct OsLock OsLock;

// NULL if memory ran out. A lock needs no freeing but the arena's.
OsLock *os_lock_new(Arena *arena);
void os_lock(OsLock *lock);
void os_unlock(OsLock *lock);

// The process

bool os_is_terminal(FILE *stream);

// NULL if the variable is unset or empty.
const char *os_environment(const char *name);

// Seconds on a clock that never goes back.
double os_seconds(void);

// Calls a function that is known to reset this thread's locale, and then puts the locale back.
void os_keeping_locale(void (*function)(void *context), void *context);

#endif
