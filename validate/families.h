// The registry's rows, a file for each family. Each list ends with a row that has no name.
#ifndef VALIDATE_FAMILIES_H
#define VALIDATE_FAMILIES_H

#include "validate/rules.h"

extern const Rule input_rules[];
extern const Rule json_rules[];
extern const Rule schema_rules[];
extern const Rule preprocessor_rules[];
extern const Rule config_rules[];
extern const Rule style_rules[];
extern const Rule addon_rules[];
extern const Rule expression_rules[];
extern const Rule ambient_rules[];
extern const Rule formation_rules[];
extern const Rule patrol_rules[];
extern const Rule scenario_rules[];
extern const Rule map_file_rules[];
extern const Rule map_rules[];
extern const Rule terrain_rules[];

#endif
