// muster.exe in Wine and the installed npm package give the status, output and files that the
// command gives on Linux. CORPUS names a folder of real files to compare on too, and BASEOA one of
// Quake 3 packages.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

import {
    BUILD,
    cleanUp,
    filesIn,
    installPackage,
    ROOT,
    run,
    startWine,
    unzip,
    WORK,
    write,
} from "./runners.mjs";

const TREE = join(WORK, "tree");
const OUT = join(TREE, "out");
const SCENARIOS = ["all", "wildlife", "patrols", "formations", "navigation"];
const FAULTY = 'class A {}\nclass Б: Gone { x[] = 1; name = "日本語 🙂"; };\n';

const COMMANDS = [
    "--version",
    "explain --format markdown",
    "check examples --notes",
    "check odd --notes --format sarif",
    "check odd --format github --exclude .*/cut.*",
    "check odd/Моды/日本🙂.rvmat odd/gone.cpp --format json",
    "check odd/cut.scenario odd/deep.hpp odd/marked.hpp odd/damaged.hpp odd/patrols.json",
    "check odd --write-baseline out/known",
    "check out/fixed --fix",
    "check - --stdin-name odd/typed.cpp",
    "check maps --notes --point-files out/points",
    "check odd/custom",
    "convert examples/heath/config.cpp --to bin -o out/config.bin",
    "convert examples/heath/config.cpp --to text -o out/fixed/a.rvmat",
    "convert odd/marked.hpp --to json",
    "get examples/two-addons CfgVehicles",
    "eval 2*a^0.3/7 a=0.123456789012345678",
    "inspect examples/halls.map --format json",
    "inspect examples/heath/heath.asc",
    "limits examples/server",
    "advise examples/server --soldiers 0:20,25:10",
    "diff examples/two-addons/addons/boats examples/two-addons",
    "plot examples/server examples/heath/heath.asc -o out/server.svg",
    "inspect examples/heath/config.cpp",
    "check mixed --notes",
    "run mixed/server --duration 600 --events -",
    "logs examples/server",
    "formation wedge --members 1,2;3,4;5,6;1,2 --anchor 0,0",
    "aas maps/compiled -o out/new/maps --format json",
    "aas maps/compiled/item_in_solid.bsp --geometry maps/compiled/good_portal.bsp -o out/a.aas",
    "-bsp2aas maps/compiled/good_*.bsp -grapplereach -optimize -threads 3 -output out",
    "route examples/halls.map west east",
    "plot examples/halls.map -o out/halls.svg",
    "plot examples/wildlife.scenario -o out/heath.png",
    "run examples/heath --set meadow=1 --speed 3 --runs 3 --format json",
    "compile examples/all.scenario -o out/nowhere/all.mcb",
    ...SCENARIOS.flatMap((name) => [
        `compile examples/${name}.scenario -o out/${name}.mcb`,
        `run examples/${name}.scenario --events out/events --report out/report.html`,
    ]),
];

function layOutOddFiles(odd) {
    write(join(odd, "Моды/日本🙂.rvmat"), FAULTY);
    write(join(odd, "ansi.rvmat"), Buffer.from('a = "caf\xE9\x80";\r\nb = {1};\r\n', "latin1"));
    write(join(odd, "marked.hpp"), Buffer.from(`\uFEFFx = "é🙂";\ny = 1e-7`, "utf16le").swap16());
    write(join(odd, "damaged.hpp"), Buffer.from("\uFEFFx = 1;\ny = \uD800;", "utf16le"));
    write(join(odd, "deep.hpp"), "class A {".repeat(255) + "};".repeat(255));
    write(join(odd, "patrols.json"), `{"Patrols": ${"[".repeat(250)}${"]".repeat(250)}}`);
    write(
        join(odd, "cut.png"),
        fs.readFileSync(join(ROOT, "examples/heath/mask.png")).subarray(0, 200),
    );
    write(
        join(odd, "cut.scenario"),
        `terrain = { heightmap = "../examples/heath/heath.asc"; mask = "cut.png";
            layers = "../examples/heath/layers.cfg"; surfaces = { trees = "forest"; }; };`,
    );
    write(
        join(odd, "custom/muster.conf"),
        'custom = ({ name = "todo"; value = "(?i)\\\\p{L}odo"; message = "left"; });',
    );
    write(join(odd, "custom/a.rvmat"), 'a = "TODO";');
}

function corpusCommands(corpus) {
    fs.cpSync(corpus, join(TREE, "corpus"), {
        recursive: true,
        filter: (path) => !/\/(json|logs)$/.test(path),
    });
    const within = (folder, pattern) =>
        fs
            .readdirSync(join(corpus, folder))
            .filter((name) => pattern.test(name))
            .map((name) => `corpus/${folder}/${name}`);
    return [
        ...within("arma", /^[^.]*$/).map((path) => `check ${path} --format json`),
        `check ${within("ambient", /\.cpp$/).join(" ")} --format json`,
        "check corpus/dayz --format json",
        "check corpus/maps/src --format json",
        ...within("dayz", /^v(24-large|30|32-sakhal)/).flatMap((path) => [
            `limits ${path}`,
            `run ${path} --players 0:5,300:40 --duration 900 --events -`,
        ]),
        "run corpus/ambient/game_tanoa.cpp --set trees=0.5 --speed 5 --events -",
        "compile corpus/terrain/utes.asc -o out/utes.mcb",
    ];
}

function packageCommands(baseoa) {
    fs.copyFileSync(join(baseoa, "pak1-maps.pk3"), join(TREE, "maps.pk3"));
    return [
        "check maps.pk3 --map oa_dm3 --build-areas --format json",
        "compile maps.pk3 --map oa_ctf4ish -o out/map.mcb",
        "aas maps.pk3/maps/oa_dm?.bsp -o out",
        "plot maps.pk3 --map oa_dm5 -o out/map.svg",
    ];
}

function outcome(muster, command) {
    fs.rmSync(OUT, { recursive: true, force: true });
    write(join(OUT, "fixed/a.rvmat"), "class A {}\r\nx = 1,\r\n");
    write(join(OUT, "fixed/b.rvmat"), Buffer.from('\uFEFFx = "é"\ny = 2;', "utf16le"));
    return {
        ...run([...muster, ...command.split(" ")], { cwd: TREE, input: FAULTY }),
        files: filesIn(OUT),
    };
}

fs.cpSync(join(ROOT, "examples"), join(TREE, "examples"), { recursive: true });
fs.cpSync(join(ROOT, "tests/data/maps"), join(TREE, "maps"), { recursive: true });
fs.cpSync(join(ROOT, "tests/hardening/inputs"), join(TREE, "mixed"), { recursive: true });
layOutOddFiles(join(TREE, "odd"));
if (process.env.CORPUS) COMMANDS.push(...corpusCommands(resolve(process.env.CORPUS)));
if (process.env.BASEOA) COMMANDS.push(...packageCommands(process.env.BASEOA));

startWine();
after(cleanUp);
const PORTS = {
    "muster.exe": ["wine", join(unzip(), "muster.exe")],
    npm: [join(installPackage(), ".bin/muster")],
};

for (const command of COMMANDS) {
    test(command.slice(0, 80), () => {
        const linux = outcome([join(BUILD, "muster")], command);
        assert.doesNotMatch(linux.err, /--help'/, "the command line is wrong");
        for (const [name, muster] of Object.entries(PORTS)) {
            const { files, ...streams } = outcome(muster, command);
            assert.deepEqual(
                { name, ...streams },
                { name, status: linux.status, out: linux.out, err: linux.err },
            );
            assert.deepEqual(Object.keys(files), Object.keys(linux.files));
            for (const file in files)
                assert.ok(files[file] === linux.files[file], `${name} writes another ${file}`);
        }
    });
}
