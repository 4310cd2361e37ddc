// Small Quake 3 files, made byte by byte.
#ifndef TESTS_SUPPORT_MAP_FILES_H
#define TESTS_SUPPORT_MAP_FILES_H

#include "tests/support/support.h"

enum { BSP_ENTITIES, BSP_SHADERS, BSP_PLANES, BSP_NODES, BSP_MODELS = 7, BSP_BRUSHES, BSP_SIDES };
enum { BSP_SURFACES = 13 };
enum { AAS_PLANES = 2, AAS_AREAS = 7, AAS_SETTINGS, AAS_LINKS, AAS_NODES, AAS_CLUSTERS = 13 };

#define WORLDSPAWN "{\n\"classname\" \"worldspawn\"\n"

// The world is a cube of base/wall, 128 wide around the origin, and a patch of 3 by 3. Model 1 is
// the same cube of pool/blue, which is water.
Str small_bsp(const char *entities);

// Areas 1 and 2 lie on either side of x = 0, in one cluster, with a link each way.
Str small_aas(uint32_t version, uint32_t bsp_checksum);

// A copy with another four-byte word in a lump. For a .bsp, or an .aas of version 4.
Str with_word(Str file, size_t lump, size_t word, uint32_t value);

// A copy of a .bsp with another lump.
Str with_lump(Str bsp, size_t lump, Str content);

// A copy with other bytes at an offset.
Str with_bytes(Str file, size_t offset, Str bytes);

// The eight lines of that cube in a .map. The first face has one shader, the rest the other.
const char *cube_text(const char *first_shader, const char *other_shader);

typedef struct {
    const char *name;
    Str content;
} Packed;

// Returns the archive's bytes. The members are deflated.
#define write_pk3(path, ...) write_zip(path, (const Packed[]){__VA_ARGS__, {0}})
Str write_zip(const char *path, const Packed *members);

#endif
