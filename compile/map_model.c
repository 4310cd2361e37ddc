#include "compile/map_model.h"

const MapModel *map_model_build(Arena *arena, const MapFiles *files)
{
    return arena_copy(arena, &(MapModel){*files, files->aas}, 1, sizeof(MapModel));
}
