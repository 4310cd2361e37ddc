// Rules about the text of Quake 3 maps and shaders.
#include "validate/families.h"

const Rule map_file_rules[] = {
    {RULE_MAP_SYNTAX, "map/syntax", SEVERITY_ERROR, "a .map cannot be parsed",
     "The map compiler stops at such a mistake, or misreads what follows it. It usually comes from "
     "editing or merging the text by hand, or from a save that was cut short. muster leaves out "
     "the brush, patch or key, and checks the rest.",
     EXAMPLE_PROSE, "{ \"classname\" \"light\" \"origin\" \"0 0 64 }",
     "{ \"classname\" \"light\" \"origin\" \"0 0 64\" }"},

    {RULE_MAP_SHADER_SYNTAX, "map/shader-syntax", SEVERITY_WARNING,
     "a .shader file cannot be parsed",
     "After a brace too many or too few, the game and the map compiler lose the shaders that "
     "follow, so a liquid or a clip among them turns solid. A brace needs white space on both "
     "sides.",
     EXAMPLE_PROSE, "textures/pool/water { surfaceparm water { map $lightmap }",
     "textures/pool/water { surfaceparm water { map $lightmap } }"},

    {RULE_MAP_NO_SHADERS, "map/no-shaders", SEVERITY_NOTE, "the shaders of a .map are not at hand",
     "Only its shader says that a brush is water, lava or fog; without that, muster goes by the "
     "name. Nothing is then said to be in solid because of that brush, and other findings about "
     "geometry are at most "
     "warnings. Give the game's folder with --shaders, or as 'shaders' in muster.conf, or keep the "
     "compiled map beside its source.",
     EXAMPLE_PROSE, "muster check pool.map", "muster check --shaders baseoa pool.map"},

    {0},
};
