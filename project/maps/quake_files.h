// The files of a Quake 3 game, loose or in a .pk3. Unlike configs, they are large and read just
// once, so the file provider does not keep them.
#ifndef PROJECT_MAPS_QUAKE_FILES_H
#define PROJECT_MAPS_QUAKE_FILES_H

#include "parser/archive/pk3.h"
#include "parser/map/contents.h"
#include "project/kinds.h"
#include "project/settings/settings.h"

#define SHADER_LIST "shaderlist.txt"

// How many folders, from a loose .map's own upwards, may be the top of its game folder.
enum { FOLDERS_AROUND = 4 }; // as for sources/maps/old/x.map

typedef struct {
    const char *path;
    const char *folder; // its real path
    OsError error;      // why it cannot be read, or NULL
    const char *fault;  // why it is no archive, or NULL
    Pk3 pk3;
    Map members; // those of some kind and the shader list, by name in any letter case
} Pak;

typedef struct {
    FileKind kind;
    const char *path; // a member's is under its archive's
    const Pak *pak;   // these two are NULL for a loose file
    const Pk3Member *member;
    const Source *handed_in; // or NULL
    Str package;             // the name of the .pk3 or the .pk3dir that it is in; or empty
    Str address;             // its real path, as if its package were unpacked where it is

    const Settings *settings;
    bool is_named;         // it is an operand
    bool seeks_companions; // it or its archive is, so the rest of its map may be outside the inputs
    bool is_doubtful;      // only its extension speaks for it
} QuakeFile;

// The files of one map.
typedef struct {
    Str name;
    const QuakeFile *files[KIND_MAP + 1]; // by kind; any may be NULL, but not all
    ShaderSources shaders;                // the .bsp's are added when it is read
    struct AasJob *job; // if its .aas is to be made; then the .bsp is its only file
} MapParts;

static inline size_t map_parts_count(const MapParts *parts)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(parts->files); i++) count += parts->files[i] != NULL;
    return count;
}

// Start one with quake_tree_new.
typedef struct {
    Files *files;
    Map paks;                  // by path
    Map shader_sets;           // see shader_sets.h
    VEC(QuakeFile *) found;    // among the inputs, in no order that matters
    VEC(struct AasJob *) jobs; // see aas_jobs.h
} QuakeTree;

QuakeTree quake_tree_new(Files *files);
void quake_tree_free(QuakeTree *tree);

// These return NULL only if memory ran out.
const Pak *pak_open(QuakeTree *tree, const char *path);
QuakeFile *quake_loose_file(QuakeTree *tree, const char *path, FileKind kind);
QuakeFile *quake_member_file(QuakeTree *tree, const Pak *pak, const Pk3Member *member);

// The kind of a member that the game or an editor would use, or KIND_UNKNOWN.
FileKind pak_member_kind(const Pak *pak, const Pk3Member *member);

// Whether a folder of that name stands for a .pk3.
bool is_pk3dir(Str path);

// Below 0 if the package of the first name overrides that of the second.
int compare_packages(Str a, Str b);

// A .pk3 or a .pk3dir. One of the two is NULL.
typedef struct {
    const Pak *pak;
    const Folder *folder;
} Package;

// Calls `visit` for each package in the folder, in the game's order of precedence, until it returns
// false.
void visit_packages(QuakeTree *tree, const Folder *folder,
                    bool (*visit)(void *context, Package package), void *context);

// Without its folder and extension.
Str quake_file_name(const QuakeFile *file);

// Returns NULL, or why it cannot be read or unpacked. A NUL follows the bytes. Takes no lock.
const char *quake_file_read(Arena *arena, const QuakeFile *file, Str *bytes);

#endif
