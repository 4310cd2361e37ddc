// Rules about the text of Quake 3 maps and shaders.
#include "validate/families.h"

const Rule map_file_rules[] = {
    {RULE_MAP_SYNTAX, "map/syntax", SEVERITY_ERROR, "a .map cannot be parsed",
     "The map compiler stops here.", EXAMPLE_PROSE, "a brush without its closing brace",
     "the same with it"},

    {RULE_MAP_SHADER_SYNTAX, "map/shader-syntax", SEVERITY_WARNING,
     "a .shader file cannot be parsed", "The shaders after the mistake are lost.", EXAMPLE_PROSE,
     "a shader without its closing brace", "the same with it"},

    {RULE_MAP_NO_SHADERS, "map/no-shaders", SEVERITY_NOTE, "the shaders of a .map are not at hand",
     "Water and fog read as solid.", EXAMPLE_PROSE, "a .map alone", "the same with --shaders"},

    {0},
};
