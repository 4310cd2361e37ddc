#include "project/map_unit.h"

#include "base/path.h"
#include "parser/map/bsp.h"
#include "validate/maps.h"

void map_unit_process(Unit *unit, ProjectStage stage)
{
    Arena *arena = &unit->arena;
    const int stem = (int)strlen(unit->path) - 4;
    const char *bsp_path = arena_format(arena, "%.*s.bsp", stem, unit->path);
    const char *aas_path = arena_format(arena, "%.*s.aas", stem, unit->path);
    MapFiles files = {.name = path_name((Str){unit->path, (size_t)stem})};
    Level *level = ARENA_NEW(arena, Level);
    Aas *aas = ARENA_NEW(arena, Aas);
    if (!bsp_path || !aas_path || !level || !aas) return;

    Str bytes;
    if (!os_read_file(arena, bsp_path, &bytes)) {
        const Str place = unit_whole_file(unit, bsp_path, NULL);
        const char *fault = bsp_read(arena, bytes, place, level, NULL);
        files.compiled = fault ? NULL : level;
        if (fault)
            diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, place,
                        "this .bsp cannot be read: %s", fault);
    }
    if (!os_read_file(arena, aas_path, &bytes)) {
        files.aas_place = unit_whole_file(unit, aas_path, NULL);
        const char *fault = aas_read(arena, bytes, aas);
        files.aas = fault ? NULL : aas;
        files.has_damaged_aas = fault != NULL;
        if (fault)
            diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, files.aas_place,
                        "this .aas cannot be read: %s", fault);
    }
    unit->is_broken = unit->diagnostics.found.count > 0;
    if (unit->memory.exhausted || (!files.compiled && !files.aas)) return;
    unit->map = map_model_build(arena, &files);
    if (unit->map && stage >= STAGE_CHECK) check_map(unit->map, arena, &unit->diagnostics);
}
