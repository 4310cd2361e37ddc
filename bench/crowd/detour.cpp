#include "bench/crowd/detour.h"

#include <memory>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

struct Detour {
    dtNavMesh mesh;
    dtCrowd crowd;
};

namespace {

constexpr float agent_radius = 0.5F;
constexpr float agent_height = 2;

// Detour's y is up.
bool lay_floor(dtNavMesh &mesh, float half_side)
{
    const unsigned short none = 0xFFFF;
    const unsigned short corners[] = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, none, none, none, none};
    const unsigned short flags = 1;
    const unsigned char area = 0;

    dtNavMeshCreateParams square = {};
    square.verts = corners;
    square.vertCount = square.nvp = 4;
    square.polys = polygon;
    square.polyFlags = &flags;
    square.polyAreas = &area;
    square.polyCount = 1;
    square.bmin[0] = square.bmin[2] = -half_side;
    square.bmax[0] = square.bmax[2] = half_side;
    square.bmax[1] = square.walkableHeight = agent_height;
    square.cs = 2 * half_side;
    square.ch = 1;

    unsigned char *tile = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&square, &tile, &size) &&
           dtStatusSucceed(mesh.init(tile, size, DT_TILE_FREE_DATA));
}

bool add_agent(dtCrowd &crowd, const DetourScene &scene, size_t index)
{
    dtCrowdAgentParams agent = {};
    agent.radius = agent_radius;
    agent.height = agent_height;
    agent.maxSpeed = scene.speed;
    agent.maxAcceleration = scene.acceleration;
    agent.collisionQueryRange = scene.range;
    agent.separationWeight = 1;
    agent.updateFlags = DT_CROWD_SEPARATION;

    const float start[] = {float(scene.starts[index].x), 0, float(scene.starts[index].y)};
    const float goal[] = {float(scene.goals[index].x), 0, float(scene.goals[index].y)};
    const int added = crowd.addAgent(start, &agent);
    return added == int(index) &&
           crowd.requestMoveTarget(added, crowd.getAgent(added)->corridor.getFirstPoly(), goal);
}

} // namespace

Detour *detour_new(const DetourScene *scene)
{
    auto detour = std::make_unique<Detour>();
    bool is_ready = lay_floor(detour->mesh, scene->half_side) &&
                    detour->crowd.init(int(scene->count), agent_radius, &detour->mesh);
    for (size_t i = 0; is_ready && i < scene->count; i++)
        is_ready = add_agent(detour->crowd, *scene, i);
    return is_ready ? detour.release() : nullptr;
}

void detour_free(Detour *detour)
{
    delete detour;
}

void detour_tick(Detour *detour, float seconds)
{
    detour->crowd.update(seconds, nullptr);
}

muster_vector detour_position(Detour *detour, size_t agent)
{
    const float *at = detour->crowd.getAgent(int(agent))->npos;
    return {double(at[0]), double(at[2])};
}
