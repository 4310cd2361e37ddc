// The checks of cfgFormations.
#ifndef VALIDATE_FORMATIONS_H
#define VALIDATE_FORMATIONS_H

#include "compile/formations.h"

void check_formations(const FormationModel *model, Diagnostics *diagnostics);

#endif
