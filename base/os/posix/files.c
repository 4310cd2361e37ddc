// Reading files and folders, on POSIX.
#include "base/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/os/reader.h"

static OsKind kind_of(mode_t mode)
{
    if (S_ISREG(mode)) return OS_FILE;
    return S_ISDIR(mode) ? OS_FOLDER : OS_OTHER;
}

OsStatus os_status(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) return (OsStatus){.kind = OS_MISSING};
    // A program can set st_mtim back, but not st_ctim.
    const struct timespec written =
        status.st_mtime > status.st_ctime ? status.st_mtim : status.st_ctim;
    return (OsStatus){.kind = kind_of(status.st_mode),
                      .size = (uint64_t)status.st_size,
                      .identity = {status.st_dev, status.st_ino},
                      .written = (uint64_t)written.tv_sec * 1000000000 + (uint64_t)written.tv_nsec,
                      .is_recent = fabs(difftime(time(NULL), written.tv_sec)) <= OS_RECENT_SECONDS};
}

// Opens a regular file. Returns -1 with the error set if that fails.
static int open_regular(const char *path, uint64_t *size, OsError *error)
{
    // Opening a named pipe would otherwise wait for a writer.
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0) {
        *error = os_last_error();
    } else if (!S_ISREG(status.st_mode)) {
        *error = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    } else {
        *size = (uint64_t)status.st_size;
        return file;
    }
    if (file >= 0) close(file);
    return -1;
}

static OsError read_open_file(Arena *arena, int file, size_t size, Str *bytes)
{
    char *content = arena_adopt(arena, memory_resize(arena->memory, NULL, size + 1, 1));
    if (!content) return strerror(ENOMEM);
    size_t length = 0;
    while (length < size) {
        const ssize_t got = read(file, content + length, size - length);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) return os_last_error();
        if (got > 0) length += (size_t)got;
    }
    content[length] = '\0';
    *bytes = (Str){content, length};
    return NULL;
}

OsError os_read_file(Arena *arena, const char *path, Str *bytes)
{
    uint64_t size = 0;
    OsError error = NULL;
    const int file = open_regular(path, &size, &error);
    if (file < 0) return error;
    error =
        size > LIMIT_FILE_BYTES ? OS_TOO_LARGE : read_open_file(arena, file, (size_t)size, bytes);
    close(file);
    return error;
}

OsError os_reader_open(OsReader *reader, const char *path)
{
    uint64_t size = 0;
    OsError error = NULL;
    *reader = (OsReader){.descriptor = open_regular(path, &size, &error)};
    return error;
}

OsError os_reader_take(OsReader *reader, char *bytes, size_t *size)
{
    ssize_t got = read(reader->descriptor, bytes, *size);
    while (got < 0 && errno == EINTR) got = read(reader->descriptor, bytes, *size);
    *size = got > 0 ? (size_t)got : 0;
    return got < 0 ? os_last_error() : NULL;
}

void os_reader_close(OsReader *reader)
{
    close(reader->descriptor);
}

OsError os_map_file(const char *path, size_t most, Str *bytes)
{
    uint64_t size = 0;
    OsError error = NULL;
    const int file = open_regular(path, &size, &error);
    if (file < 0) return error;
    *bytes = STR("");
    if (size > most) size = most;
    if (size > 0) {
        const void *mapped = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, file, 0);
        if (mapped == MAP_FAILED) error = os_last_error();
        if (!error) *bytes = (Str){mapped, (size_t)size};
    }
    close(file);
    return error;
}

void os_unmap_file(Str bytes)
{
    if (bytes.length > 0) munmap((void *)bytes.start, bytes.length);
}

void os_forget_mapped(Str bytes)
{
    if (bytes.length > 0) madvise((void *)bytes.start, bytes.length, MADV_DONTNEED);
}

const char *os_real_path(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_string(arena, str_from(resolved)) : NULL;
}

static OsKind entry_kind(DIR *folder, const struct dirent *entry)
{
    if (entry->d_type == DT_REG) return OS_FILE;
    if (entry->d_type == DT_DIR) return OS_FOLDER;
    struct stat status;
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0) return OS_MISSING;
    return kind_of(status.st_mode);
}

OsError os_list_folder(Arena *arena, const char *path, OsListing *listing)
{
    *listing = (OsListing){0};
    DIR *folder = opendir(path);
    if (!folder) return os_last_error();

    VEC(OsEntry) entries = {0};
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        const char *name = arena_string(arena, str_from(entry->d_name));
        if (name) VEC_PUSH(arena->memory, &entries, (OsEntry){name, entry_kind(folder, entry)});
    }
    closedir(folder);

    *listing = os_listing_of(arena, entries.items, entries.count);
    return NULL;
}
