// A Quake 3 map's entities, brushes and patches: one form for a .map and for a .bsp.
#ifndef PARSER_MAP_LEVEL_H
#define PARSER_MAP_LEVEL_H

#include "base/diagnostic.h"
#include "base/geometry.h"

// What a brush is made of, as a .bsp stores it. Test bits: some lava is water and fog too.
#define CONTENTS_SOLID 0x1U
#define CONTENTS_LAVA 0x8U
#define CONTENTS_SLIME 0x10U
#define CONTENTS_WATER 0x20U
#define CONTENTS_FOG 0x40U
#define CONTENTS_AREAPORTAL 0x8000U
#define CONTENTS_PLAYERCLIP 0x10000U
#define CONTENTS_MONSTERCLIP 0x20000U
#define CONTENTS_CLUSTERPORTAL 0x100000U
#define CONTENTS_DONOTENTER 0x200000U
#define CONTENTS_BOTCLIP 0x400000U
#define CONTENTS_ORIGIN 0x1000000U
#define CONTENTS_DETAIL 0x8000000U
#define CONTENTS_NODROP 0x80000000U

#define SURFACE_SKY 0x4U
#define SURFACE_LADDER 0x8U
#define SURFACE_NO_IMPACT 0x10U

typedef struct {
    Plane plane; // faces outwards; its normal has length 1, or is 0 if its points are on one line
    Str shader;  // without "textures/"
    uint32_t surface_flags;
} BrushSide;

// Every `place` is where to report: the opening brace in a .map, the file as a whole for a .bsp.
typedef struct {
    Str place;
    BrushSide *sides;
    uint32_t side_count;
    uint32_t contents;
    uint32_t entity; // its owner; LEVEL_NO_ENTITY for one of a model that no entity names
    uint32_t number; // as the editor counts within the entity; in a .bsp, its index in the lump
    bool is_guessed; // a face has a shader that is not at hand, and that may not be solid
    bool is_mixed;   // it has solid faces and others, so the compilers differ on its contents
} Brush;

#define LEVEL_NO_ENTITY UINT32_MAX

typedef struct {
    Str place;
    Str shader;
    const Vec3 *points; // `height` rows of `width`; both are odd and at least 3
    uint32_t width, height;
    uint32_t contents;
    uint32_t entity;
} Patch;

typedef struct {
    Str key, value;
} EntityPair;

typedef struct {
    Str place;
    const EntityPair *pairs;
    uint32_t pair_count;
    uint32_t first_brush, brush_count;
    uint32_t patch_count;
    bool is_omitted;    // in a .map: it is not exported, so only its place and number are kept
    bool has_bad_model; // in a .bsp: its "model" is "*N", and there is no such model
} Entity;

// Every number is finite. In a .bsp, an entity's brushes and patches count from its "origin"; in a
// .map they are where the editor shows them.
typedef struct {
    Str place;
    bool is_compiled;
    bool is_incomplete;    // a mistake in the text cost it entities or brushes
    bool guesses_contents; // some shader was not at hand, so water or fog may read as solid
    bool may_hide_liquid;  // one that reads as solid is named like a liquid or a fog
    uint32_t checksum;     // of a .bsp, as an .aas records it
    Entity *entities;      // the first is the world
    uint32_t entity_count;
    Brush *brushes;
    uint32_t brush_count;
    Patch *patches;
    uint32_t patch_count;
    uint32_t model_count; // of a .bsp, with the world
} Level;

// The value of the last pair with that key, in any letter case. Its start is NULL if there is none.
Str entity_value(const Entity *entity, const char *key);

// Removes all that is in a TrenchBroom layer marked "omit from export". Entities and brushes keep
// the numbers that they have in the file.
void level_omit_layers(Memory *memory, Level *level);

#endif
