#include "compile/maps/game_limits.h"

#include "base/limits.h"

const char *level_past_game_limit(Arena *arena, const Level *level)
{
    if (level->entity_count > LIMIT_GAME_ENTITIES) {
        return arena_format(arena, "the map has %u entities, and the game's limit for bots is %d",
                            (unsigned)level->entity_count, LIMIT_GAME_ENTITIES);
    }
    if (level->model_count > LIMIT_GAME_MODELS) {
        return arena_format(arena,
                            "the map has %u models, one for the world and one for each brush "
                            "entity, and the game's limit is %d",
                            (unsigned)level->model_count, LIMIT_GAME_MODELS);
    }
    return NULL;
}

static bool is_deeper(const Aas *aas, int32_t child, int depth)
{
    if (child <= 0) return false;
    const int32_t *children = aas->nodes[child].children;
    return depth == 0 || is_deeper(aas, children[0], depth - 1) ||
           is_deeper(aas, children[1], depth - 1);
}

// A trace keeps one part of its line pending for each node above it, on a stack of a fixed size.
const char *areas_past_game_limit(Arena *arena, const Aas *aas)
{
    if (aas->node_count < 2 || !is_deeper(aas, 1, LIMIT_GAME_NODE_DEPTH)) return NULL;
    return arena_format(arena,
                        "the tree of the map's areas is deeper than the limit of %d nodes that a "
                        "trace of the game can hold; cover fine detail with botclip",
                        LIMIT_GAME_NODE_DEPTH);
}
