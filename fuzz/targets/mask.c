// A terrain's mask, as PNG or BMP, with its legend and a list of objects.
// Words: compile/terrain parser/terrain
#include "base/bytes.h"
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"
#include "parser/terrain/image.h"

enum { SIDE = 10, PNG_SIGNATURE_BYTES = 8, BMP_HEADER_BYTES = 54 };

static uint32_t swap_bytes(uint32_t word)
{
    return word >> 24 | (word >> 8 & 0xFF00) | (word & 0xFF00) << 8 | word << 24;
}

// Without this, libpng would refuse nearly every change.
static Str with_valid_chunks(Str png)
{
    Buffer out = {.memory = fuzz_arena()->memory};
    buffer_append(&out, png);
    ByteReader reader = {.rest = png};
    bytes_take(&reader, PNG_SIGNATURE_BYTES);
    while (!reader.failed) {
        const Str covered = bytes_take(&reader, (size_t)swap_bytes(bytes_u32(&reader)) + 4);
        const Str sum = bytes_take(&reader, 4);
        if (!reader.failed)
            bytes_patch_u32(&out, (size_t)(sum.start - png.start),
                            swap_bytes(bytes_crc32(covered)));
    }
    return buffer_finish(&out, fuzz_arena());
}

static void run(Str input)
{
    disk_put("a.scenario",
             STR("terrain = { heightmap = \"a.asc\"; mask = \"mask\"; layers = \"layers.cfg\";"
                 "surfaces = { trees = \"forest\"; }; objects = \"objects.txt\";"
                 "models = { churches = \"^church\"; houses = \"^house\"; hard_trees = \"tree\"; };"
                 "};"));
    disk_put("a.asc", example_heightmap());
    disk_put("layers.cfg", example("heath/layers.cfg"));
    disk_put("objects.txt", STR(""));
    disk_put_parts("mask", input);
    if (str_starts_with(input, STR("\x89PNG")))
        disk_put("mask", with_valid_chunks(disk_get("mask")));
    check_path("a.scenario", STAGE_COMPILE);
}

// The example's mask, made as small as its heightmap is here.
typedef struct {
    uint32_t step;
    Rgb pixels[SIDE * SIDE];
} SmallMask;

static bool begin_shrinking(void *context, uint32_t width, uint32_t height)
{
    ((SmallMask *)context)->step = width / SIDE;
    return width == height && width % SIDE == 0;
}

static void shrink_row(void *context, const ImageRow *row)
{
    SmallMask *mask = context;
    for (uint32_t x = 0; x < SIDE; x++)
        mask->pixels[row->y / mask->step * SIDE + x] = row->pixels[(size_t)x * mask->step];
}

static uint32_t word_of(Rgb colour)
{
    return (uint32_t)colour.red << 16 | (uint32_t)colour.green << 8 | colour.blue;
}

// With 32 bits a pixel, or with 8 and a palette that has an entry for each.
static Str bmp_of(const Rgb *pixels, uint32_t bits)
{
    const uint32_t colours = bits == 8 ? SIDE * SIDE : 0;
    const uint32_t header[] = {0,
                               0,
                               BMP_HEADER_BYTES + 4 * colours,
                               40,
                               SIDE,
                               (uint32_t)-SIDE,
                               1 | bits << 16,
                               0,
                               0,
                               0,
                               0,
                               colours,
                               0};
    Buffer out = {.memory = fuzz_arena()->memory};
    buffer_append(&out, STR("BM"));
    for (size_t i = 0; i < COUNT_OF(header); i++) bytes_put_u32(&out, header[i]);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) bytes_put_u32(&out, word_of(pixels[i]));
    for (uint32_t i = 0; i < colours; i++) {
        bytes_put_u8(&out, (uint8_t)i);
        if (i % SIDE == SIDE - 1) bytes_put_u16(&out, 0); // a row fills whole words
    }
    return buffer_finish(&out, fuzz_arena());
}

static void add_seeds(void)
{
    SmallMask mask = {0};
    const ImageSink sink = {&mask, begin_shrinking, shrink_row};
    REQUIRE(!image_read(fuzz_arena(), example("heath/mask.png"), &sink), "cannot read the mask");
    Buffer out = {.memory = fuzz_arena()->memory};
    png_put(&out, mask.pixels, SIDE, SIDE);
    const Str png = buffer_finish(&out, fuzz_arena());
    const Str objects = example("heath/objects.txt");
    const char *fifth_line = objects.start;
    for (int line = 1; line < 5; line++) fifth_line = strchr(fifth_line, '\n') + 1;

    seed_add(example("heath/mask.png"));
    seed_add(bmp_of(mask.pixels, 8));
    seed_add(bmp_of(mask.pixels, 32));
    seed_add(with_part(png, "layers.cfg", example("heath/layers.cfg")));
    seed_add(with_part(png, "objects.txt", str_between(objects.start, fifth_line)));
}

const FuzzTarget mask_target = {run, add_seeds};
