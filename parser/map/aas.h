// The area awareness system of a Quake 3 map: the convex areas that a bot's origin can be in, the
// reachabilities between them, and their clusters. Entry 0 of the areas, reachabilities, nodes,
// faces, edges, portals and clusters is a dummy, and the counts include it.
#ifndef PARSER_MAP_AAS_H
#define PARSER_MAP_AAS_H

#include "base/buffer.h"
#include "base/geometry.h"

#define AAS_MAGIC STR("EAAS")

enum {
    AREA_WATER = 1,
    AREA_LAVA = 2,
    AREA_SLIME = 4,
    AREA_CLUSTERPORTAL = 8,
    AREA_ROUTEPORTAL = 32, // a candidate that bspc added by itself
    AREA_TELEPORTER = 64,
    AREA_JUMPPAD = 128,
    AREA_DONOTENTER = 256,
    AREA_VIEWPORTAL = 512, // it was a candidate, whether it survived or not
    AREA_MOVER = 1024,
    AREA_NOT_TEAM_1 = 2048,
    AREA_NOT_TEAM_2 = 4096,

    AREA_DEADLY = AREA_SLIME | AREA_LAVA,
    AREA_LIQUID = AREA_WATER | AREA_DEADLY,
    AREA_TRIGGER = AREA_TELEPORTER | AREA_JUMPPAD,

    AREA_MODEL_SHIFT = 24, // with AREA_MOVER, the top byte is the number of the door's model
    AREA_LAST_MODEL = 255,
};

enum {
    AREA_IS_GROUNDED = 1,
    AREA_IS_LADDER = 2,
    AREA_IS_LIQUID = 4,
    AREA_IS_DISABLED = 8,
    AREA_IS_BRIDGE = 16,
    AREA_IS_ROCKET_TARGET = 8192
};

enum { PRESENCE_STANDING = 2, PRESENCE_CROUCHED = 4 };

enum {
    FACE_SOLID = 1,
    FACE_LADDER = 2,
    FACE_GROUND = 4,
    FACE_GAP = 8,
    FACE_LIQUID = 16,
    FACE_LIQUID_SURFACE = 32
};

typedef enum {
    TRAVEL_INVALID = 1,
    TRAVEL_WALK,
    TRAVEL_CROUCH,
    TRAVEL_BARRIER_JUMP,
    TRAVEL_JUMP,
    TRAVEL_LADDER,
    TRAVEL_LEDGE,
    TRAVEL_SWIM,
    TRAVEL_WATER_JUMP,
    TRAVEL_TELEPORT,
    TRAVEL_ELEVATOR,
    TRAVEL_ROCKET_JUMP,
    TRAVEL_BFG_JUMP,
    TRAVEL_GRAPPLE,
    TRAVEL_DOUBLE_JUMP,
    TRAVEL_RAMP_JUMP,
    TRAVEL_STRAFE_JUMP,
    TRAVEL_JUMP_PAD,
    TRAVEL_BOBBING,
    TRAVEL_TYPE_COUNT,
} TravelType;

typedef struct {
    Box bounds;
    Vec3 centre;
    uint32_t contents, flags, presence;
    int32_t cluster; // 0 for none; below 0, the area is portal -cluster
    uint32_t index_in_cluster;
    uint32_t first_reachability, reachability_count; // no two areas share a reachability
    uint32_t first_face, face_count;                 // in the face index
} AasArea;

typedef struct {
    Vec3 start, end;
    uint32_t to;
    TravelType type;    // an unknown one is read as TRAVEL_INVALID
    uint8_t not_teams;  // bit 0 for team 1, bit 1 for team 2
    uint16_t time;      // 1/100 s
    int32_t face, edge; // never to be used as indexes: some types keep other data here
} AasReachability;

// A child above 0 is a node, one below 0 the area -child, and 0 is solid. The first is in front.
typedef struct {
    uint32_t plane;
    int32_t children[2];
} AasNode;

typedef struct {
    uint32_t plane, flags;
    uint32_t first_edge, edge_count; // in the edge index
    uint32_t areas[2];               // in front and behind; 0 for solid
} AasFace;

typedef struct {
    uint32_t vertices[2];
} AasEdge;

typedef struct {
    uint32_t area;
    uint32_t clusters[2], indexes_in_clusters[2];
} AasPortal;

// Both counts of areas include its portals.
typedef struct {
    uint32_t area_count, reachable_area_count;
    uint32_t first_portal, portal_count; // in the portal index
} AasCluster;

// Every index is in range, every number is finite, and the nodes from 1 on are a tree without
// cycles. An optimised file has hardly any faces, so take an area's shape from the nodes.
typedef struct {
    uint32_t version;
    uint32_t bsp_checksum;
    bool is_optimised;
    bool is_by_muster; // made for bots to play on, by `muster aas`

    AasArea *areas;
    AasReachability *reachabilities;
    AasNode *nodes;
    Plane *planes; // n ^ 1 is n reversed
    uint32_t area_count, reachability_count, node_count, plane_count;

    AasPortal *portals;
    uint32_t *portal_index;
    AasCluster *clusters;
    uint32_t portal_count, portal_index_count, cluster_count;

    Vec3 *vertices;
    AasEdge *edges;
    int32_t *edge_index; // below 0, the edge is reversed
    AasFace *faces;
    int32_t *face_index; // below 0, the area is behind the face
    uint32_t vertex_count, edge_count, edge_index_count, face_count, face_index_count;
} Aas;

// Whether the magic and a version follow each other, which no text has.
bool has_aas_magic(Str bytes);

// Returns NULL, or what is wrong with the file. Nothing in `aas` points into the bytes.
const char *aas_read(Arena *arena, Str bytes, Aas *aas);

// Appends the file, in version 5 whatever `aas` says.
void aas_write(Buffer *out, const Aas *aas);

#endif
