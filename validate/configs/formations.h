// The checks of cfgFormations.
#ifndef VALIDATE_CONFIGS_FORMATIONS_H
#define VALIDATE_CONFIGS_FORMATIONS_H

#include "compile/configs/formations.h"

void check_formations(const FormationModel *model, Diagnostics *diagnostics);

#endif
