#include "tests/hardening/inputs.h"

#include <png.h>

#include "base/bytes.h"
#include "parser/map/bsp.h"
#include "tests/support/map_files.h"
#include "tests/support/pbo_files.h"

enum { MASK_WIDTH = 12, MASK_HEIGHT = 8 };

// Black, with one white pixel.
static void write_masks(void)
{
    static const uint8_t pixels[MASK_WIDTH * MASK_HEIGHT * 3] = {255, 255, 255};
    png_image image = {.version = PNG_IMAGE_VERSION, MASK_WIDTH, MASK_HEIGHT, PNG_FORMAT_RGB};
    cr_assert(png_image_write_to_file(&image, "isle/mask.png", 0, pixels, 0, NULL));

    Buffer out = {.memory = test_arena()->memory};
    const uint32_t header[13] = {54 + sizeof pixels, 0,           54,          40,
                                 MASK_WIDTH,         MASK_HEIGHT, 24 << 16 | 1};
    buffer_append(&out, STR("BM"));
    for (size_t i = 0; i < COUNT_OF(header); i++) bytes_put_u32(&out, header[i]);
    buffer_append(&out, (Str){(const char *)pixels, sizeof pixels});
    write_bytes("isle/mask.bmp", buffer_finish(&out, test_arena()));
}

static void write_compiled_map(void)
{
    const Str bsp = small_bsp(WORLDSPAWN "}\n{\n\"classname\" \"info_player_start\"\n"
                                         "\"origin\" \"32 0 100\"\n}\n");
    Level level;
    cr_assert(!bsp_read(test_arena(), bsp, STR(""), &level, NULL));
    write_pk3("maps/pak0.pk3", {"maps/cube.bsp", bsp},
              {"maps/cube.aas", small_aas(5, level.checksum)},
              {"scripts/a.shader", read_file("maps/pool.shader")});
}

void lay_out_inputs(void)
{
    write_file("boats.cpp",
               "class CfgPatches { class boats { units[] = {}; requiredAddons[] = {\"game\"}; }; };"
               "class CfgVehicles { class Boat { mass = 2.5; }; delete Raft; };");
    cr_assert(shell("cp -R '" SOURCE_FOLDER "/tests/hardening/inputs/.' . && "
                    "muster convert boats.cpp --to bin -o boats.bin")
                  .status == 0);
    write_pbo("mod/addons/boats.pbo", "config.bin", read_file("boats.bin"));
    write_masks();
    write_compiled_map();
}
