// The frame of a bundle: the header, the checksum and the list of sections.
#include "compile/bundle_writer.h"

#include "compile/sections.h"
#include "runtime/bundle_format.h"

typedef struct {
    const char *tag;
    bool is_present;
    void (*put)(Buffer *out, const BundleContents *contents);
} Section;

static void put_units(Buffer *out, const BundleContents *contents)
{
    (void)contents;
    bytes_put_f32(out, 1);
}

static void put_section(Buffer *out, const Section *section, const BundleContents *contents)
{
    buffer_append(out, str_from(section->tag));
    bytes_put_u32(out, SECTION_REQUIRED);
    const size_t size_offset = bytes_put_placeholder(out);
    const size_t start = out->count;
    section->put(out, contents);
    bytes_patch_u32(out, size_offset, (uint32_t)(out->count - start));
}

static void put_sections(Buffer *out, const BundleContents *contents)
{
    // In the order that the loader requires.
    const Section sections[] = {
        {SECTION_UNITS, true, put_units},
        {SECTION_EXPRESSIONS, contents->expressions != NULL, put_expressions},
        {SECTION_AMBIENT, contents->ambient != NULL, put_ambients},
        {SECTION_PATROLS, contents->patrols != NULL, put_patrols},
    };
    const size_t count_offset = bytes_put_placeholder(out);
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!sections[i].is_present) continue;
        put_section(out, &sections[i], contents);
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
    put_sections(out, contents);

    bytes_patch_u32(out, size_offset, (uint32_t)out->count);
    bytes_patch_u32(out, BUNDLE_CHECKSUM_OFFSET,
                    bytes_crc32(str_skip(buffer_text(out), size_offset)));
}
