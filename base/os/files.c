// Reading files and folders, on POSIX.
#include "base/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

OsError os_last_error(void)
{
    return strerror(errno != 0 ? errno : EIO);
}

static OsKind kind_of(mode_t mode)
{
    if (S_ISREG(mode)) return OS_FILE;
    return S_ISDIR(mode) ? OS_FOLDER : OS_OTHER;
}

OsStatus os_status(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) return (OsStatus){.kind = OS_MISSING};
    return (OsStatus){
        kind_of(status.st_mode), (uint64_t)status.st_size, {status.st_dev, status.st_ino}};
}

static OsError read_open_file(Arena *arena, int file, size_t limit, Str *bytes)
{
    struct stat status;
    if (fstat(file, &status) != 0) return os_last_error();
    if (S_ISDIR(status.st_mode)) return "it is a folder";
    if (!S_ISREG(status.st_mode)) return "it is not a regular file";
    if ((uint64_t)status.st_size > limit) return strerror(EFBIG);

    const size_t size = (size_t)status.st_size;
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

OsError os_read_file(Arena *arena, const char *path, size_t limit, Str *bytes)
{
    // Opening a named pipe would otherwise wait for a writer.
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return os_last_error();
    const OsError error = read_open_file(arena, file, limit, bytes);
    close(file);
    return error;
}

static OsKind entry_kind(DIR *folder, const struct dirent *entry)
{
    if (entry->d_type == DT_REG) return OS_FILE;
    if (entry->d_type == DT_DIR) return OS_FOLDER;
    struct stat status;
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0) return OS_MISSING;
    return kind_of(status.st_mode);
}

static int compare_entries(const void *a, const void *b)
{
    const char *first = ((const OsEntry *)a)->name;
    const char *second = ((const OsEntry *)b)->name;
    const int order = str_compare_nocase(str_from(first), str_from(second));
    return order != 0 ? order : strcmp(first, second);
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

    if (entries.count > 1) qsort(entries.items, entries.count, sizeof(OsEntry), compare_entries);
    listing->entries = arena_adopt(arena, entries.items);
    listing->count = listing->entries ? entries.count : 0;
    return NULL;
}
