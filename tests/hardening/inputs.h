// Tiny inputs of every kind, for tests that read them thousands of times.
#ifndef TESTS_HARDENING_INPUTS_H
#define TESTS_HARDENING_INPUTS_H

// Copies tests/hardening/inputs to the test's folder, and adds the files that are not text:
// mod/addons/boats.pbo with a config.bin, isle/mask.png, isle/mask.bmp and maps/pak0.pk3.
void lay_out_inputs(void);

#endif
