#include "parser/map/aas.h"

#include "base/bytes.h"
#include "parser/map/lumps.h"

typedef enum {
    BOXES,
    VERTICES,
    PLANES,
    EDGES,
    EDGE_INDEX,
    FACES,
    FACE_INDEX,
    AREAS,
    SETTINGS,
    REACHABILITIES,
    NODES,
    PORTALS,
    PORTAL_INDEX,
    CLUSTERS,
    LUMP_COUNT,
} LumpNumber;

enum { PLAIN_VERSION = 4, SCRAMBLED_VERSION = 5, TEAMS_SHIFT = 24 };
enum { PLAIN_BYTES = 8, HEADER_BYTES = 12 + 8 * LUMP_COUNT, SCRAMBLING_STEP = 119 };

static const LumpKind lump_kinds[LUMP_COUNT] = {
    [BOXES] = {"box", 32},
    [VERTICES] = {"vertex", 12},
    [PLANES] = {"plane", 20},
    [EDGES] = {"edge", 8},
    [EDGE_INDEX] = {"edge index", 4},
    [FACES] = {"face", 24},
    [FACE_INDEX] = {"face index", 4},
    [AREAS] = {"area", 48},
    [SETTINGS] = {"area setting", 28},
    [REACHABILITIES] = {"reachability", 44},
    [NODES] = {"node", 12},
    [PORTALS] = {"portal", 20},
    [PORTAL_INDEX] = {"portal index", 4},
    [CLUSTERS] = {"cluster", 16},
};

// Doing it again undoes it.
static void scramble(char header[HEADER_BYTES])
{
    for (size_t i = 0; PLAIN_BYTES + i < HEADER_BYTES; i++)
        header[PLAIN_BYTES + i] = (char)(header[PLAIN_BYTES + i] ^ (char)(SCRAMBLING_STEP * i));
}

// Reading

static uint32_t count_with_dummy(const Lump *lump)
{
    return lump->count > 0 ? lump->count : 1;
}

static void read_planes(const Lump *lumps, Aas *aas)
{
    const Lump *planes = &lumps[PLANES];
    if (planes->count % 2 != 0) lump_file_fail(planes->file, "its planes do not come in pairs");
    aas->planes = lump_room(planes, sizeof *aas->planes);
    aas->plane_count = planes->count;
    for (Record r = {planes, 0}; lump_has(planes, r.number); r.number++)
        aas->planes[r.number] = record_plane(r);
}

static void read_edges(const Lump *lumps, Aas *aas)
{
    aas->vertices = lump_room(&lumps[VERTICES], sizeof *aas->vertices);
    aas->vertex_count = lumps[VERTICES].count;
    for (Record r = {&lumps[VERTICES], 0}; lump_has(r.lump, r.number); r.number++)
        aas->vertices[r.number] = record_point(r, 0);

    aas->edges = lump_room(&lumps[EDGES], sizeof *aas->edges);
    aas->edge_count = count_with_dummy(&lumps[EDGES]);
    for (Record r = {&lumps[EDGES], 1}; lump_has(r.lump, r.number); r.number++) {
        aas->edges[r.number] =
            (AasEdge){{record_index(r, 0, &lumps[VERTICES]), record_index(r, 1, &lumps[VERTICES])}};
    }

    aas->edge_index = lump_room(&lumps[EDGE_INDEX], sizeof *aas->edge_index);
    aas->edge_index_count = lumps[EDGE_INDEX].count;
    for (Record r = {&lumps[EDGE_INDEX], 0}; lump_has(r.lump, r.number); r.number++)
        aas->edge_index[r.number] = record_signed_index(r, 0, &lumps[EDGES]);
}

static void read_faces(const Lump *lumps, Aas *aas)
{
    uint32_t unclaimed = lumps[EDGE_INDEX].count;
    aas->faces = lump_room(&lumps[FACES], sizeof *aas->faces);
    aas->face_count = count_with_dummy(&lumps[FACES]);
    for (Record r = {&lumps[FACES], 1}; lump_has(r.lump, r.number); r.number++) {
        const RecordRange edges =
            record_range(r, record_i32(r, 3), record_i32(r, 2), &lumps[EDGE_INDEX], &unclaimed);
        AasFace *face = &aas->faces[r.number];
        *face = (AasFace){record_index(r, 0, &lumps[PLANES]), record_u32(r, 1), edges.first,
                          .edge_count = edges.count};
        for (size_t side = 0; side < 2; side++)
            face->areas[side] = record_index(r, 4 + side, &lumps[AREAS]);
    }

    aas->face_index = lump_room(&lumps[FACE_INDEX], sizeof *aas->face_index);
    aas->face_index_count = lumps[FACE_INDEX].count;
    for (Record r = {&lumps[FACE_INDEX], 0}; lump_has(r.lump, r.number); r.number++)
        aas->face_index[r.number] = record_signed_index(r, 0, &lumps[FACES]);
}

// Our own files have "MSTR" in the `face` of the dummy reachability. The game never reads that, and
// bspc clears it if it makes the reachabilities again.
enum { MUSTER_MARK = 0x5254534D };

static void read_reachabilities(const Lump *lumps, Aas *aas)
{
    aas->reachabilities = lump_room(&lumps[REACHABILITIES], sizeof *aas->reachabilities);
    aas->reachability_count = count_with_dummy(&lumps[REACHABILITIES]);
    aas->is_by_muster = lump_has(&lumps[REACHABILITIES], 0) &&
                        record_i32((Record){&lumps[REACHABILITIES], 0}, 1) == MUSTER_MARK;
    for (Record r = {&lumps[REACHABILITIES], 1}; lump_has(r.lump, r.number); r.number++) {
        AasReachability *reach = &aas->reachabilities[r.number];
        const uint32_t type = record_u32(r, 9) & ((1U << TEAMS_SHIFT) - 1);
        reach->to = record_index(r, 0, &lumps[AREAS]);
        reach->face = record_i32(r, 1);
        reach->edge = record_i32(r, 2);
        reach->start = record_point(r, 3);
        reach->end = record_point(r, 6);
        reach->type = type > 0 && type < TRAVEL_TYPE_COUNT ? (TravelType)type : TRAVEL_INVALID;
        reach->not_teams = record_u32(r, 9) >> TEAMS_SHIFT & 3;
        reach->time = (uint16_t)record_u32(r, 10);
    }
}

static void read_clusters(const Lump *lumps, Aas *aas)
{
    uint32_t unclaimed = lumps[PORTAL_INDEX].count;
    aas->clusters = lump_room(&lumps[CLUSTERS], sizeof *aas->clusters);
    aas->cluster_count = count_with_dummy(&lumps[CLUSTERS]);
    for (Record r = {&lumps[CLUSTERS], 1}; lump_has(r.lump, r.number); r.number++) {
        const RecordRange portals =
            record_range(r, record_i32(r, 3), record_i32(r, 2), &lumps[PORTAL_INDEX], &unclaimed);
        const AasCluster cluster = {record_u32(r, 0), record_u32(r, 1), portals.first,
                                    portals.count};
        if (cluster.area_count > lumps[AREAS].count ||
            cluster.reachable_area_count > cluster.area_count)
            lump_file_fail(r.lump->file, "cluster %u counts more areas than there are", r.number);
        aas->clusters[r.number] = cluster;
    }

    aas->portal_index = lump_room(&lumps[PORTAL_INDEX], sizeof *aas->portal_index);
    aas->portal_index_count = lumps[PORTAL_INDEX].count;
    for (Record r = {&lumps[PORTAL_INDEX], 0}; lump_has(r.lump, r.number); r.number++)
        aas->portal_index[r.number] = record_index(r, 0, &lumps[PORTALS]);
}

static uint32_t index_in_cluster(Record record, size_t field, const Aas *aas, uint32_t cluster)
{
    const uint32_t index = record_u32(record, field);
    if (cluster == 0) return 0;
    if (index < aas->clusters[cluster].area_count) return index;
    lump_file_fail(record.lump->file, "%s %u refers to area %u of cluster %u, which has %u",
                   record.lump->kind.record, record.number, index, cluster,
                   aas->clusters[cluster].area_count);
    return 0;
}

static void read_portals(const Lump *lumps, Aas *aas)
{
    aas->portals = lump_room(&lumps[PORTALS], sizeof *aas->portals);
    aas->portal_count = count_with_dummy(&lumps[PORTALS]);
    for (Record r = {&lumps[PORTALS], 1}; lump_has(r.lump, r.number); r.number++) {
        AasPortal *portal = &aas->portals[r.number];
        portal->area = record_index(r, 0, &lumps[AREAS]);
        for (size_t side = 0; side < 2; side++) {
            portal->clusters[side] = record_index(r, 1 + side, &lumps[CLUSTERS]);
            portal->indexes_in_clusters[side] =
                index_in_cluster(r, 3 + side, aas, portal->clusters[side]);
        }
    }
}

static void read_area_settings(const Lump *lumps, Aas *aas)
{
    uint32_t unclaimed = lumps[REACHABILITIES].count;
    bool *is_taken = lump_room(&lumps[REACHABILITIES], sizeof *is_taken);
    for (Record r = {&lumps[SETTINGS], 1}; lump_has(r.lump, r.number); r.number++) {
        AasArea *area = &aas->areas[r.number];
        area->contents = record_u32(r, 0);
        area->flags = record_u32(r, 1);
        area->presence = record_u32(r, 2);
        const int32_t cluster = record_i32(r, 3);
        if (cluster != 0)
            area->cluster = record_signed_index(r, 3, &lumps[cluster > 0 ? CLUSTERS : PORTALS]);
        if (area->cluster > 0)
            area->index_in_cluster = index_in_cluster(r, 4, aas, (uint32_t)area->cluster);

        const RecordRange own =
            record_range(r, record_i32(r, 6), record_i32(r, 5), &lumps[REACHABILITIES], &unclaimed);
        area->first_reachability = own.first;
        area->reachability_count = own.count;
        for (uint32_t reach = own.first; reach < own.first + own.count; reach++) {
            if (reach == 0 || is_taken[reach]) {
                lump_file_fail(r.lump->file, "area %u takes reachability %u, which is not its own",
                               r.number, reach);
            }
            is_taken[reach] = true;
        }
    }
}

static void read_areas(const Lump *lumps, Aas *aas)
{
    const Lump *areas = &lumps[AREAS];
    if (areas->count != lumps[SETTINGS].count) {
        lump_file_fail(areas->file, "it has %u areas, and settings for %u", areas->count,
                       lumps[SETTINGS].count);
    }
    uint32_t unclaimed = lumps[FACE_INDEX].count;
    aas->areas = lump_room(areas, sizeof *aas->areas);
    aas->area_count = count_with_dummy(areas);
    for (Record r = {areas, 1}; lump_has(areas, r.number); r.number++) {
        AasArea *area = &aas->areas[r.number];
        const RecordRange faces =
            record_range(r, record_i32(r, 2), record_i32(r, 1), &lumps[FACE_INDEX], &unclaimed);
        area->first_face = faces.first;
        area->face_count = faces.count;
        area->bounds.low = record_point(r, 3);
        area->bounds.high = record_point(r, 6);
        area->centre = record_point(r, 9);
    }
    read_area_settings(lumps, aas);
}

static void read_nodes(const Lump *lumps, Aas *aas)
{
    const Lump *nodes = &lumps[NODES];
    if (nodes->count < 2) lump_file_fail(nodes->file, "it has no nodes, so it holds no map");
    lump_require_tree(nodes, 1, true);
    aas->nodes = lump_room(nodes, sizeof *aas->nodes);
    aas->node_count = nodes->count;
    for (Record r = {nodes, 1}; lump_has(nodes, r.number); r.number++) {
        AasNode *node = &aas->nodes[r.number];
        node->plane = record_index(r, 0, &lumps[PLANES]);
        for (size_t side = 0; side < 2; side++) {
            const bool is_area = record_i32(r, 1 + side) < 0;
            node->children[side] =
                record_signed_index(r, 1 + side, is_area ? &lumps[AREAS] : nodes);
        }
    }
}

bool has_aas_magic(Str bytes)
{
    return str_starts_with(bytes, AAS_MAGIC) && bytes.length >= PLAIN_BYTES &&
           bytes.start[PLAIN_BYTES - 1] == '\0';
}

const char *aas_read(Arena *arena, Str bytes, Aas *aas)
{
    *aas = (Aas){0};
    if (bytes.length == 0) return "it is empty";
    if (!str_starts_with(bytes, AAS_MAGIC)) return "it does not start with EAAS";
    if (bytes.length < HEADER_BYTES) return "it is cut short within its header";

    char header[HEADER_BYTES];
    memcpy(header, bytes.start, sizeof header);
    aas->version = little_u32(header + 4);
    if (aas->version == SCRAMBLED_VERSION) scramble(header);
    aas->bsp_checksum = little_u32(header + PLAIN_BYTES);

    LumpFile file = {arena, bytes, .directory = header + PLAIN_BYTES + 4};
    if (aas->version != PLAIN_VERSION && aas->version != SCRAMBLED_VERSION)
        lump_file_fail(&file, "it has version %u, and Quake 3 reads 4 and 5", aas->version);
    Lump lumps[LUMP_COUNT];
    lumps_open(&file, lump_kinds, LUMP_COUNT, lumps);
    aas->is_optimised = lumps[FACES].count < lumps[AREAS].count;
    read_planes(lumps, aas);
    read_edges(lumps, aas);
    read_faces(lumps, aas);
    read_reachabilities(lumps, aas);
    read_clusters(lumps, aas);
    read_portals(lumps, aas);
    read_areas(lumps, aas);
    read_nodes(lumps, aas);
    return file.fault;
}

// Writing

static void put_words(Buffer *out, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) bytes_put_u32(out, words[i]);
}

#define PUT_WORDS(out, ...) \
    put_words(out, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

static void put_point(Buffer *out, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++) bytes_put_f32(out, (float)vec3_at(point, axis));
}

// The game has these sizes built in, but other tools read them.
static void put_box(Buffer *out, bool is_crouched)
{
    PUT_WORDS(out, is_crouched ? PRESENCE_CROUCHED : PRESENCE_STANDING, is_crouched);
    put_point(out, (Vec3){-15, -15, -24});
    put_point(out, (Vec3){15, 15, is_crouched ? 16 : 32});
}

// A plane's type is the axis that its normal is nearest to, plus 3 unless it is along that axis.
static void put_plane(Buffer *out, Plane plane)
{
    const int axis = vec3_longest_axis(plane.normal);
    put_point(out, plane.normal);
    bytes_put_f32(out, (float)plane.distance);
    bytes_put_u32(out, (uint32_t)axis + (fabs(vec3_at(plane.normal, axis)) == 1 ? 0 : 3));
}

static void put_face(Buffer *out, const AasFace *face)
{
    PUT_WORDS(out, face->plane, face->flags, face->edge_count, face->first_edge, face->areas[0],
              face->areas[1]);
}

static void put_area(Buffer *out, const AasArea *area, uint32_t number)
{
    PUT_WORDS(out, number, area->face_count, area->first_face);
    put_point(out, area->bounds.low);
    put_point(out, area->bounds.high);
    put_point(out, area->centre);
}

static void put_settings(Buffer *out, const AasArea *area)
{
    PUT_WORDS(out, area->contents, area->flags, area->presence, (uint32_t)area->cluster,
              area->index_in_cluster, area->reachability_count, area->first_reachability);
}

static void put_reachability(Buffer *out, const Aas *aas, uint32_t number)
{
    const AasReachability *reach = &aas->reachabilities[number];
    const int32_t face = number == 0 && aas->is_by_muster ? MUSTER_MARK : reach->face;
    PUT_WORDS(out, reach->to, (uint32_t)face, (uint32_t)reach->edge);
    put_point(out, reach->start);
    put_point(out, reach->end);
    PUT_WORDS(out, (uint32_t)reach->type | (uint32_t)reach->not_teams << TEAMS_SHIFT, reach->time);
}

static void put_node(Buffer *out, const AasNode *node)
{
    PUT_WORDS(out, node->plane, (uint32_t)node->children[0], (uint32_t)node->children[1]);
}

static void put_portal(Buffer *out, const AasPortal *portal)
{
    PUT_WORDS(out, portal->area, portal->clusters[0], portal->clusters[1],
              portal->indexes_in_clusters[0], portal->indexes_in_clusters[1]);
}

static void put_cluster(Buffer *out, const AasCluster *cluster)
{
    PUT_WORDS(out, cluster->area_count, cluster->reachable_area_count, cluster->portal_count,
              cluster->first_portal);
}

static void put_record(Buffer *out, const Aas *aas, LumpNumber lump, uint32_t i)
{
    switch (lump) {
    case BOXES: put_box(out, i == 1); break;
    case VERTICES: put_point(out, aas->vertices[i]); break;
    case PLANES: put_plane(out, aas->planes[i]); break;
    case EDGES: put_words(out, aas->edges[i].vertices, 2); break;
    case EDGE_INDEX: bytes_put_u32(out, (uint32_t)aas->edge_index[i]); break;
    case FACES: put_face(out, &aas->faces[i]); break;
    case FACE_INDEX: bytes_put_u32(out, (uint32_t)aas->face_index[i]); break;
    case AREAS: put_area(out, &aas->areas[i], i); break;
    case SETTINGS: put_settings(out, &aas->areas[i]); break;
    case REACHABILITIES: put_reachability(out, aas, i); break;
    case NODES: put_node(out, &aas->nodes[i]); break;
    case PORTALS: put_portal(out, &aas->portals[i]); break;
    case PORTAL_INDEX: bytes_put_u32(out, aas->portal_index[i]); break;
    case CLUSTERS: put_cluster(out, &aas->clusters[i]); break;
    case LUMP_COUNT: break;
    }
}

// The game warns unless the lumps follow the header in order, without gaps.
void aas_write(Buffer *out, const Aas *aas)
{
    const uint32_t counts[LUMP_COUNT] = {[BOXES] = 2,
                                         [VERTICES] = aas->vertex_count,
                                         [PLANES] = aas->plane_count,
                                         [EDGES] = aas->edge_count,
                                         [EDGE_INDEX] = aas->edge_index_count,
                                         [FACES] = aas->face_count,
                                         [FACE_INDEX] = aas->face_index_count,
                                         [AREAS] = aas->area_count,
                                         [SETTINGS] = aas->area_count,
                                         [REACHABILITIES] = aas->reachability_count,
                                         [NODES] = aas->node_count,
                                         [PORTALS] = aas->portal_count,
                                         [PORTAL_INDEX] = aas->portal_index_count,
                                         [CLUSTERS] = aas->cluster_count};
    const size_t start = out->count;
    buffer_append(out, AAS_MAGIC);
    PUT_WORDS(out, SCRAMBLED_VERSION, aas->bsp_checksum);
    uint32_t offset = HEADER_BYTES;
    for (LumpNumber lump = 0; lump < LUMP_COUNT; lump++) {
        const uint32_t length = counts[lump] * (uint32_t)lump_kinds[lump].record_bytes;
        PUT_WORDS(out, offset, length);
        offset += length;
    }
    if (out->count < start + HEADER_BYTES) return;
    scramble(out->items + start);
    for (LumpNumber lump = 0; lump < LUMP_COUNT; lump++) {
        for (uint32_t i = 0; i < counts[lump]; i++) put_record(out, aas, lump, i);
    }
}
