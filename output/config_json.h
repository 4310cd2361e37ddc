// Config values and classes as JSON.
#ifndef OUTPUT_CONFIG_JSON_H
#define OUTPUT_CONFIG_JSON_H

#include "compile/configs/classes.h"
#include "output/json.h"

cJSON *json_from_value(const CfgValue *value);

// False if a class has more in it than the limits allow, as one that holds its own heir does.
bool member_is_printable(Found member);

// A printable member after inheritance: a value, or a class with all that it inherits.
cJSON *json_from_member(Found member);

// The file as it is written, in the form that cfg_read_json reads back.
cJSON *json_from_file(const CfgFile *file);

#endif
