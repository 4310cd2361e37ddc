// Writes a plan's caps into the text of patrol settings.
#ifndef ANALYSIS_ADVICE_CAP_EDIT_H
#define ANALYSIS_ADVICE_CAP_EDIT_H

#include "analysis/advice/cap_plan.h"

// The source's bytes with the new Global, and a NUL after them. Only ranges whose cap changes are
// touched, and new text follows the file's encoding, line ends and indentation.
//
// The plan must be of `set`, which is compiled from `file`. That must be usable, and of a version
// from which the mod reads the table.
Str cap_edit(Arena *arena, const Source *source, const PatrolFile *file, const PatrolSet *set,
             CapPlan plan);

#endif
