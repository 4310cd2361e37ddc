#include "bench/config/inputs.h"

void write_classes(FILE *file, int count)
{
    fputs("#define QUOTE(text) #text\n"
          "#define DOUBLES(a,b) a##_##b\n"
          "#define GVAR(name) DOUBLES(bench_main,name)\n"
          "class CfgVehicles {\n"
          "class Base;\n",
          file);
    for (int i = 0; i < count; i++) {
        fprintf(file,
                "class GVAR(item%d): Base {\n"
                "    scope = 2;\n"
                "    displayName = QUOTE(Item %d);\n"
                "    model = \"item%d.p3d\";\n"
                "    mass = %d.5;\n"
                "    points[] = {{0, 1.5, %d}, {\"left\", 2}};\n"
                "};\n",
                i, i, i, i % 1000, i % 100);
    }
    fputs("};\n", file);
}

void write_macros(FILE *file, int count)
{
    for (int i = 0; i < count; i++)
        fprintf(file, "#define SETTING_NUMBER_%d(value) setting%d = value\n", i, i);
    for (int i = 0; i < count; i++) fprintf(file, "SETTING_NUMBER_%d(%d);\n", i, i);
}

void write_array(FILE *file, int count)
{
    fputs("heights[] = {", file);
    for (int i = 0; i < count; i++)
        fprintf(file, "%d.%02d,%c", i % 400, i % 97, i % 10 == 9 ? '\n' : ' ');
    fputs("};\n", file);
}

void write_chain(FILE *file, int count)
{
    fputs("class Part {};\nclass Link0 {};\n", file);
    for (int i = 1; i <= count; i++) {
        fprintf(file, "class Link%d: Link%d { size = %d; class Piece: Part {}; };\n", i, i - 1, i);
    }
}

void write_dump(FILE *file, int count)
{
    fputs("class CfgPatches {class Game {};};\nclass CfgVehicles\n{\n\tclass Vehicle_0 {};\n",
          file);
    for (int i = 1; i < count; i++) {
        fprintf(file, "\tclass Vehicle_%d: Vehicle_%d\n\t{\n", i, i / 8);
        for (int j = 0; j < 6; j++) {
            fprintf(file,
                    "\t\tsetting%d = %d.25;\n\t\ttexture%d = "
                    "\"\\a3\\data_f\\textures\\vehicle_%d_co.paa\";\n",
                    j, i % 90, j, i);
        }
        fputs("\t\tclass HitPoints\n\t\t{\n\t\t\tarmor = 0.5;\n\t\t\tposition[] = {0.125, 1.5, "
              "-0.75};\n\t\t};\n\t};\n",
              file);
    }
    fputs("};\n", file);
}
