// The frame of a bundle: the header, the checksum and the list of sections.
#include "compile/bundle/bundle_writer.h"

#include "compile/bundle/sections.h"
#include "compile/maps/navigation/nav_landmarks.h"
#include "compile/maps/navigation/nav_map.h"
#include "runtime/bundle_format.h"

typedef struct {
    Buffer *out;
    uint32_t count;
    size_t size_offset; // of the section that is open, or 0
} Sections;

static void end_section(Sections *sections)
{
    if (sections->size_offset == 0) return;
    const size_t start = sections->size_offset + sizeof(uint32_t);
    bytes_patch_u32(sections->out, sections->size_offset, (uint32_t)(sections->out->count - start));
}

// Returns where to put its content.
static Buffer *next_section(Sections *sections, const char *tag, uint32_t flags)
{
    end_section(sections);
    buffer_append(sections->out, str_from(tag));
    bytes_put_u32(sections->out, flags);
    sections->size_offset = bytes_put_placeholder(sections->out);
    sections->count++;
    return sections->out;
}

static void put_navigation(Sections *sections, const BundleContents *contents)
{
    Arena arena = {.memory = sections->out->memory};
    const NavMap *map = nav_map_build(&arena, contents->map);
    if (map) put_map(next_section(sections, SECTION_MAP, SECTION_REQUIRED), map);
    const NavGuide *guide =
        map && !contents->omits_landmarks ? nav_guide_build(&arena, &map->graph) : NULL;
    if (guide) put_landmarks(next_section(sections, SECTION_LANDMARKS, 0), &map->graph, guide);
    arena_free(&arena);
}

// In the order that the loader requires.
static void put_sections(Buffer *out, const BundleContents *contents)
{
    const size_t count_offset = bytes_put_placeholder(out);
    Sections sections = {.out = out};
    bytes_put_f32(next_section(&sections, SECTION_UNITS, SECTION_REQUIRED), 1);
    if (contents->expressions)
        put_expressions(next_section(&sections, SECTION_EXPRESSIONS, SECTION_REQUIRED), contents);
    if (contents->ambient)
        put_ambients(next_section(&sections, SECTION_AMBIENT, SECTION_REQUIRED), contents);
    if (contents->ambient && contents->spawner)
        put_spawner(next_section(&sections, SECTION_SPAWNER, SECTION_REQUIRED), contents);
    if (contents->formations && contents->formations->usable_count > 0)
        put_formations(next_section(&sections, SECTION_FORMATIONS, SECTION_REQUIRED), contents);
    if (contents->patrols)
        put_patrols(next_section(&sections, SECTION_PATROLS, SECTION_REQUIRED), contents);
    if (contents->patrols && count_passive(contents->patrols) > 0)
        put_passive(next_section(&sections, SECTION_PASSIVE, SECTION_REQUIRED), contents);
    if (contents->map && contents->map->areas) put_navigation(&sections, contents);
    if (contents->terrain)
        put_terrain(next_section(&sections, SECTION_TERRAIN, SECTION_REQUIRED), contents);
    end_section(&sections);
    bytes_patch_u32(out, count_offset, sections.count);
}

void bundle_write(Buffer *out, const BundleContents *contents)
{
    buffer_append(out, BUNDLE_MAGIC);
    bytes_put_u32(out, BUNDLE_VERSION);
    bytes_put_placeholder(out); // the checksum
    const size_t size_offset = bytes_put_placeholder(out);
    put_sections(out, contents);

    bytes_patch_u32(out, size_offset, (uint32_t)out->count);
    bytes_patch_u32(out, BUNDLE_CHECKSUM_OFFSET,
                    bytes_crc32(str_skip(buffer_text(out), size_offset)));
}
