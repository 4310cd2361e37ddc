#include "bench/areas/shipped.h"

#include "base/os/os.h"
#include "bench/harness.h"
#include "parser/archive/pk3.h"
#include "parser/map/bsp.h"

static void note_map(ShippedMaps *maps, Str path)
{
    for (size_t i = 0; i < maps->count; i++) {
        if (str_equal(str_from(maps->items[i]), path)) return;
    }
    VEC_PUSH(bench_arena()->memory, maps, arena_string(bench_arena(), path));
}

static void unpack_archive(const char *archive, const char *folder, ShippedMaps *maps)
{
    Arena arena = {.memory = bench_arena()->memory};
    Str bytes;
    Pk3 pk3;
    if (os_map_file(archive, SIZE_MAX, &bytes) || pk3_open(&arena, bytes, &pk3))
        bench_fail("cannot read %s", archive);
    for (size_t i = 0; i < pk3.member_count; i++) {
        const Str name = str_from(pk3.members[i].name);
        const bool is_bsp = str_ends_with_nocase(name, STR(".bsp"));
        if (!str_starts_with(name, STR("maps/")) ||
            !(is_bsp || str_ends_with_nocase(name, STR(".aas"))))
            continue;
        Arena scratch = {.memory = arena.memory};
        const char *path = arena_format(&scratch, "%s/%s", folder, name.start + strlen("maps/"));
        Str content;
        if (pk3_unpack(&scratch, &pk3, &pk3.members[i], &content) || os_replace_file(path, content))
            bench_fail("cannot unpack %s from %s", name.start, archive);
        if (is_bsp) note_map(maps, (Str){path, strlen(path) - strlen(".bsp")});
        arena_free(&scratch);
        os_forget_mapped(bytes);
    }
    pk3_close(&pk3);
    os_unmap_file(bytes);
    arena_free(&arena);
}

ShippedMaps shipped_unpack(const char *archives, const char *folder)
{
    OsListing listing;
    if (os_list_folder(bench_arena(), archives, &listing) || os_make_folder(folder))
        bench_fail("cannot unpack %s; 'tools/install-packages maps' installs it", archives);
    ShippedMaps maps = {0};
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (str_ends_with_nocase(str_from(name), STR(".pk3")))
            unpack_archive(arena_format(bench_arena(), "%s/%s", archives, name), folder, &maps);
    }
    return maps;
}

MapFiles shipped_read(Arena *arena, const char *map)
{
    Level *level = ARENA_NEW(arena, Level);
    Aas *aas = ARENA_NEW(arena, Aas);
    Str bytes;
    if (!level || !aas || os_read_file(arena, arena_format(arena, "%s.bsp", map), &bytes) ||
        bsp_read(arena, bytes, STR(""), level, NULL))
        bench_fail("cannot read %s.bsp", map);
    const bool has_aas = !os_read_file(arena, arena_format(arena, "%s.aas", map), &bytes) &&
                         !aas_read(arena, bytes, aas);
    return (MapFiles){str_from(map), .compiled = level, .aas = has_aas ? aas : NULL};
}
