// Config values and classes as JSON.
#ifndef OUTPUT_CONFIG_JSON_H
#define OUTPUT_CONFIG_JSON_H

#include "output/json.h"
#include "project/configs/assembly.h"

// False if a class has more in it than the limits allow, as one that holds a class derived from it
// does.
bool member_is_printable(Memory *memory, Found member);

// Whether all the values of a printable member are UTF-8, as JSON needs.
bool member_is_utf8(Arena *arena, Found member);

// A printable member after inheritance: a value, or a class with all that it inherits.
cJSON *json_from_member(Memory *memory, Found member);

// The file as it is written, in the form that cfg_read_json reads back.
cJSON *json_from_file(Memory *memory, const CfgFile *file);

// Each place that set a member, in the order that they took effect. `holder` is the class that the
// member was looked up in.
cJSON *json_from_history(Memory *memory, Assembly *assembly, const Class *holder, Found member);

#endif
