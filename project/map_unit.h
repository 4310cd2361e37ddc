// The part of the pipeline for one Quake 3 map: its files are read, modelled and checked together.
#ifndef PROJECT_MAP_UNIT_H
#define PROJECT_MAP_UNIT_H

#include "compile/map_model.h"
#include "project/unit.h"

void map_unit_process(Unit *unit, ProjectStage stage);

#endif
