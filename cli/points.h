// Points as they are typed on the command line.
#ifndef CLI_POINTS_H
#define CLI_POINTS_H

#include <muster/runtime.h>

#include "base/str.h"

// Reads "x,y" or "x,y,z", and returns how many numbers that was. For anything else it returns 0.
size_t point_parse(Str word, muster_point *point);

#endif
