#include "compile/bundle_writer.h"

#include <math.h>
#include <stdlib.h>

#include "base/class_path.h"
#include "compile/stock.h"
#include "eval/codegen.h"
#include "runtime/bundle_format.h"

static size_t begin_section(Buffer *out, const char *tag)
{
    buffer_append(out, str_from(tag));
    bytes_put_u32(out, SECTION_REQUIRED);
    return bytes_put_placeholder(out);
}

static void end_section(Buffer *out, size_t size_offset)
{
    bytes_patch_u32(out, size_offset, (uint32_t)(out->count - size_offset - sizeof(uint32_t)));
}

// Expressions

static void put_expression(Buffer *out, const Expr *expr)
{
    bytes_put_u32(out, expr->variable_count);
    for (size_t i = 0; i < expr->variable_count; i++) bytes_put_string(out, expr->variables[i]);

    Arena scratch = {.memory = out->memory};
    const Str code = expr_generate(&scratch, expr);
    bytes_put_u32(out, (uint32_t)code.length);
    buffer_append(out, code);
    arena_free(&scratch);
}

static int compare_paths(const void *a, const void *b)
{
    return class_path_compare(((const ConfigExpressionPath *)a)->path,
                              ((const ConfigExpressionPath *)b)->path);
}

static void put_paths(Buffer *out, const ConfigExpressions *expressions)
{
    Arena scratch = {.memory = out->memory};
    const size_t count = expressions->paths.count;
    ConfigExpressionPath *paths =
        arena_copy(&scratch, expressions->paths.items, count, sizeof *paths);
    if (paths) qsort(paths, count, sizeof *paths, compare_paths);

    bytes_put_u32(out, (uint32_t)count);
    for (size_t i = 0; paths && i < count; i++) {
        bytes_put_string(out, paths[i].path);
        bytes_put_u32(out, paths[i].expression->index);
    }
    arena_free(&scratch);
}

static void put_expressions(Buffer *out, const ConfigExpressions *expressions)
{
    bytes_put_u32(out, expressions->usable_count);
    for (size_t i = 0; i < expressions->all.count; i++) {
        if (expressions->all.items[i]->is_usable)
            put_expression(out, expressions->all.items[i]->expr);
    }
    put_paths(out, expressions);
}

// Ambient worlds

// Numbers the distinct species names of a world as it writes them.
static void put_kinds(Buffer *out, const AmbientWorld *world, Arena *scratch, Map *indexes)
{
    const size_t count_offset = bytes_put_placeholder(out);
    uint32_t count = 0;
    for (size_t i = 0; i < world->ring_count; i++) {
        for (size_t j = 0; j < world->rings[i].species_count; j++) {
            const Str name = class_name(world->rings[i].species[j].block.class);
            if (map_get(indexes, name)) continue;
            map_put(indexes, name, arena_copy(scratch, &count, 1, sizeof count));
            bytes_put_string(out, name);
            bytes_put_u8(out, (uint8_t)stock_habitat(name));
            count++;
        }
    }
    bytes_patch_u32(out, count_offset, count);
}

static float value_or(const AmbientBlock *block, size_t key, float fallback)
{
    return field_is_set(block, key) ? field_value(block, key) : fallback;
}

static void put_species(Buffer *out, const AmbientSpecies *species, const Map *kinds)
{
    const AmbientBlock *block = &species->block;
    const uint32_t *kind = map_get(kinds, class_name(block->class));
    bytes_put_u32(out, kind ? *kind : 0);
    bytes_put_u32(out, species->max_circle_count->index);
    bytes_put_u32(out, (uint32_t)field_value(block, SPECIES_MAX_WORLD_COUNT));
    bytes_put_u32(out, (uint32_t)field_value(block, SPECIES_SPAWN_COUNT));
    bytes_put_f32(out, field_value(block, SPECIES_COST));
    bytes_put_f32(out, field_value(block, SPECIES_GROUP_RADIUS));
    bytes_put_f32(out, value_or(block, SPECIES_MIN_ALTITUDE, -INFINITY));
    bytes_put_f32(out, value_or(block, SPECIES_MAX_ALTITUDE, INFINITY));
}

static void put_ring(Buffer *out, const AmbientRing *ring, const Map *kinds)
{
    const AmbientBlock *block = &ring->block;
    const double interval =
        round((double)field_value(block, RING_INTERVAL) * MICROSECONDS_PER_SECOND);
    bytes_put_string(out, class_name(block->class));
    bytes_put_f32(out, field_value(block, RING_SPAWN_RADIUS));
    bytes_put_f32(out, field_value(block, RING_MAX_RADIUS));
    bytes_put_f32(out, field_value(block, RING_CIRCLE_RADIUS));
    bytes_put_u64(out, (uint64_t)fmax(interval, SHORTEST_INTERVAL));
    bytes_put_u32(out, (uint32_t)ring->species_count);
    for (size_t i = 0; i < ring->species_count; i++) put_species(out, &ring->species[i], kinds);
}

static void put_world(Buffer *out, const AmbientWorld *world)
{
    Arena scratch = {.memory = out->memory};
    Map kinds = {out->memory, .ignores_case = true};
    bytes_put_string(out, world->name);
    bytes_put_f32(out, value_or(&world->block, WORLD_MAX_COST, 0));
    put_kinds(out, world, &scratch, &kinds);
    bytes_put_u32(out, (uint32_t)world->ring_count);
    for (size_t i = 0; i < world->ring_count; i++) put_ring(out, &world->rings[i], &kinds);
    map_free(&kinds);
    arena_free(&scratch);
}

static void put_worlds(Buffer *out, const AmbientModel *ambient)
{
    const size_t count_offset = bytes_put_placeholder(out);
    uint32_t count = 0;
    for (size_t i = 0; i < ambient->world_count; i++) {
        if (!ambient->worlds[i].is_usable) continue;
        put_world(out, &ambient->worlds[i]);
        count++;
    }
    bytes_patch_u32(out, count_offset, count);
}

void bundle_write(Buffer *out, const BundleContents *contents)
{
    buffer_append(out, BUNDLE_MAGIC);
    bytes_put_u32(out, BUNDLE_VERSION);
    bytes_put_placeholder(out); // the checksum
    const size_t size_offset = bytes_put_placeholder(out);
    bytes_put_u32(out, 1U + (contents->expressions != NULL) + (contents->ambient != NULL));

    size_t section = begin_section(out, SECTION_UNITS);
    bytes_put_f32(out, 1);
    end_section(out, section);

    if (contents->expressions) {
        section = begin_section(out, SECTION_EXPRESSIONS);
        put_expressions(out, contents->expressions);
        end_section(out, section);
    }
    if (contents->ambient) {
        section = begin_section(out, SECTION_AMBIENT);
        put_worlds(out, contents->ambient);
        end_section(out, section);
    }

    bytes_patch_u32(out, size_offset, (uint32_t)out->count);
    bytes_patch_u32(out, BUNDLE_CHECKSUM_OFFSET,
                    bytes_crc32(str_skip(buffer_text(out), size_offset)));
}
