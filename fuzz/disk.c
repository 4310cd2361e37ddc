#include "fuzz/disk.h"

#include <stdlib.h>

#include "base/os/os.h"
#include "base/path.h"
#include "fuzz/fuzz.h"

enum { MOST_NODES = 48, LONGEST_PATH = 255 };

typedef struct {
    const char *path; // absolute and plain
    OsKind kind;
    Str bytes;
} Node;

static Node nodes[MOST_NODES];
static size_t node_count; // 0 unless it is mounted

static const char missing[] = "No such file or directory";

void disk_mount(void)
{
    nodes[0] = (Node){"/", .kind = OS_FOLDER};
    nodes[1] = (Node){"/disk", .kind = OS_FOLDER};
    node_count = 2;
}

void disk_unmount(void)
{
    node_count = 0;
}

static const char *absolute(const char *path)
{
    while (path[0] == '/' && path[1] == '/') path++;
    const char *plain =
        path_plain(fuzz_arena(), *path == '/' ? STR("") : STR("/disk"), str_from(path));
    while (strncmp(plain, "/../", 4) == 0) plain += 3;
    return strcmp(plain, "/..") == 0 ? "/" : plain;
}

static Node *node_at(const char *absolute_path)
{
    for (size_t i = 0; i < node_count; i++) {
        if (strcmp(nodes[i].path, absolute_path) == 0) return &nodes[i];
    }
    return NULL;
}

static const Node *find(const char *path)
{
    return *path ? node_at(absolute(path)) : NULL;
}

// NULL if something of another kind is in the way, or there is no room.
static Node *make(const char *path, OsKind kind)
{
    Node *node = node_at(path);
    if (node) return node->kind == kind ? node : NULL;
    if (!make(path_above(fuzz_arena(), str_from(path)), OS_FOLDER) || node_count == MOST_NODES)
        return NULL;
    nodes[node_count] = (Node){path, .kind = kind};
    return &nodes[node_count++];
}

void disk_put(const char *path, Str bytes)
{
    Node *node = strlen(path) <= LONGEST_PATH ? make(absolute(path), OS_FILE) : NULL;
    if (node) node->bytes = (Str){arena_string(fuzz_arena(), bytes), bytes.length};
}

Str take_part(Str *parts)
{
    const char *mark = str_find(*parts, STR(PART_MARK));
    const Str content = mark ? str_between(parts->start, mark) : *parts;
    *parts = mark ? str_between(mark + strlen(PART_MARK), str_end(*parts)) : (Str){0};
    return content;
}

void disk_put_parts(const char *path, Str input)
{
    disk_put(path, take_part(&input));
    while (input.start) {
        path = arena_string(fuzz_arena(), str_cut(&input, '\n'));
        disk_put(path, take_part(&input));
    }
}

Str disk_get(const char *path)
{
    const Node *node = find(path);
    return node ? node->bytes : (Str){0};
}

// The linker's --wrap sends each call of os_NAME to disk_NAME, and real_NAME to the true one.
#define WRAP(name)                                                 \
    __typeof__(os_##name) real_##name __asm__("__real_os_" #name); \
    __typeof__(os_##name) disk_##name __asm__("__wrap_os_" #name)

WRAP(status);
WRAP(read_file);
WRAP(map_file);
WRAP(unmap_file);
WRAP(forget_mapped);
WRAP(real_path);
WRAP(list_folder);
WRAP(run_parallel);

Str disk_read_real(const char *path)
{
    Str bytes;
    const OsError error = real_read_file(fuzz_arena(), path, &bytes);
    REQUIRE(!error, "cannot read '%s': %s", path, error);
    return bytes;
}

OsStatus disk_status(const char *path)
{
    if (node_count == 0) return real_status(path);
    const Node *node = find(path);
    if (!node) return (OsStatus){.kind = OS_MISSING};
    return (OsStatus){
        .kind = node->kind, .size = node->bytes.length, .identity = {1, (uint64_t)(node - nodes)}};
}

static OsError fault_of_file(const Node *node)
{
    if (!node) return missing;
    return node->kind == OS_FILE ? NULL : "it is a folder";
}

OsError disk_read_file(Arena *arena, const char *path, Str *bytes)
{
    if (node_count == 0) return real_read_file(arena, path, bytes);
    const Node *node = find(path);
    const OsError error = fault_of_file(node);
    if (!error) *bytes = (Str){arena_string(arena, node->bytes), node->bytes.length};
    return error;
}

// Unlike a mapping, the copy ends where the file does, so the sanitizer sees a read past that.
OsError disk_map_file(const char *path, size_t most, Str *bytes)
{
    if (node_count == 0) return real_map_file(path, most, bytes);
    const Node *node = find(path);
    const OsError error = fault_of_file(node);
    if (error) return error;
    const size_t size = node->bytes.length < most ? node->bytes.length : most;
    *bytes = size > 0 ? (Str){memcpy(malloc(size), node->bytes.start, size), size} : STR("");
    return NULL;
}

void disk_unmap_file(Str bytes)
{
    if (node_count == 0) {
        real_unmap_file(bytes);
    } else if (bytes.length > 0) {
        free((void *)bytes.start);
    }
}

void disk_forget_mapped(Str bytes)
{
    if (node_count == 0) real_forget_mapped(bytes);
}

const char *disk_real_path(Arena *arena, const char *path)
{
    if (node_count == 0) return real_real_path(arena, path);
    const Node *node = find(path);
    return node ? arena_string(arena, str_from(node->path)) : NULL;
}

OsError disk_list_folder(Arena *arena, const char *path, OsListing *listing)
{
    if (node_count == 0) return real_list_folder(arena, path, listing);
    *listing = (OsListing){0};
    const Node *folder = find(path);
    if (!folder || folder->kind != OS_FOLDER) return folder ? "Not a directory" : missing;

    VEC(OsEntry) entries = {0};
    for (const Node *node = folder + 1; node < nodes + node_count; node++) {
        const Str inner = str_from(node->path);
        if (str_equal(path_folder(inner), str_from(folder->path)))
            VEC_PUSH(arena->memory, &entries, (OsEntry){path_name(inner).start, node->kind});
    }
    *listing = os_listing_of(arena, entries.items, entries.count);
    return NULL;
}

// This disk has no lock, and an input must take the same path each time.
void disk_run_parallel(size_t count, size_t most_threads, void (*work)(void *context, size_t index),
                       void *context)
{
    real_run_parallel(count, node_count == 0 ? most_threads : 1, work, context);
}
