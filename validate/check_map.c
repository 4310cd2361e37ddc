#include "validate/maps.h"

void check_map(const MapModel *model, Arena *scratch, Diagnostics *diagnostics)
{
    (void)scratch;
    const MapFiles *files = &model->files;
    if (files->compiled && !files->aas && !files->has_damaged_aas)
        diag_report(diagnostics, RULE_MAP_NO_AAS, files->compiled->place, "the map has no .aas");
}
