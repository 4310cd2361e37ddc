// Shaders, as far as they say what a brush is made of. grammars/shader.ebnf has the syntax.
#ifndef PARSER_MAP_SHADERS_H
#define PARSER_MAP_SHADERS_H

#include "base/diagnostic.h"
#include "base/map.h"

typedef struct {
    Str name; // without "textures/"
    uint32_t contents;
    uint32_t surface_flags;
    Str base;       // its q3map_baseShader, if the set lacked that; the bits above add to it
    uint32_t batch; // see ShaderSet
} Shader;

// Start one with shader_set_new.
typedef struct {
    Map by_name;
    bool is_listed;   // a shaderlist.txt chose its files
    bool has_gaps;    // a file or an archive that belongs to it could not be read
    bool has_liquids; // it has a shader of liquids/, so it likely has the game's own

    // Copied to each shader that is read. Within a batch, shaders come in the order in which the
    // compiler reads them.
    uint32_t batch;
} ShaderSet;

static inline ShaderSet shader_set_new(Memory *memory)
{
    return (ShaderSet){.by_name = {.memory = memory, .ignores_case = true}};
}

static inline void shader_set_free(ShaderSet *set)
{
    map_free(&set->by_name);
}

// NULL if it is not there.
static inline const Shader *shader_set_find(const ShaderSet *set, Str name)
{
    return map_get(&set->by_name, name);
}

// The first of a name stays, as in the map compilers. `shader` must outlive the set.
static inline void shader_set_add(ShaderSet *set, Shader *shader)
{
    set->has_liquids |= str_starts_with_nocase(shader->name, STR("liquids/"));
    if (!shader_set_find(set, shader->name)) map_put(&set->by_name, shader->name, shader);
}

static inline Str shader_short_name(Str name)
{
    const Str folder = STR("textures/");
    return str_starts_with_nocase(name, folder) ? str_skip(name, folder.length) : name;
}

// What a shader is made of, if it starts as `base` and then has the surfaceparms of `added`.
Shader shader_derive(const Shader *base, Shader added);

// Whether the text starts as Unity's or Godot's .shader files do.
bool is_of_another_engine(Str text);

// Whether it starts as a Quake shader script does.
bool looks_like_shaders(Str text);

// Adds the text's shaders to `set`, with copies of their names, and reports each mistake once.
// `set` or `diagnostics` may be NULL.
void shaders_read(Arena *arena, Str text, ShaderSet *set, Diagnostics *diagnostics);

#endif
