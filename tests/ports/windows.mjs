// What is particular to Windows, for muster.exe and for the npm package under Windows' Node, both
// in Wine. WINDOWS_NODE names the node.exe.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { after, describe, test } from "node:test";

import {
    BUILD,
    cleanUp,
    DRIVE_C,
    editorSession,
    filesIn,
    installPackage,
    mount,
    ROOT,
    run,
    startWine,
    unzip,
    WORK,
    write,
} from "./runners.mjs";

const FAULTY = "class CfgPatches { class A { units[] = {}; }; };\nx[] = 1;\n";
const HOME = join(DRIVE_C, "мой mod");
const LONG = Array(6).fill("a".repeat(50));

const utf8 = (latin1) => Buffer.from(latin1, "latin1").toString();

/** The files that `check --format gcc` names, each once. */
function named({ out }) {
    return [...new Set(utf8(out).match(/^.*?(?=:\d+:\d+)/gm))];
}

startWine();
after(() => {
    fs.rmSync(HOME, { recursive: true, force: true });
    cleanUp();
});
const zip = unzip();
const driveP = mount("p:", "drive-p");
const share = mount("unc/server/share", "share");
const PORTS = {
    "muster.exe": ["wine", join(zip, "muster.exe")],
    npm: ["wine", resolve(process.env.WINDOWS_NODE), `Z:${installPackage()}/muster-ai/muster.js`],
};

function layOut() {
    fs.rmSync(HOME, { recursive: true, force: true });
    write(join(HOME, "addons/one/config.cpp"), FAULTY);
    write(join(HOME, "addons/two/config.cpp"), FAULTY.replace("A", "B"));
    write(join(driveP, "a.rvmat"), "x[] = 1;\n");
    write(join(share, "mod/a.rvmat"), "x[] = 1;\n");
}

for (const [name, program] of Object.entries(PORTS)) {
    const muster = (...words) => run([...program, ...words], { cwd: HOME });
    const check = (...words) => muster("check", "--format", "gcc", "--select", "config", ...words);
    const it = (title, body) =>
        test(title, () => {
            layOut();
            body();
        });

    describe(name, () => {
        it("names files with /, however they are typed", () => {
            write(join(HOME, ...LONG, "far.rvmat"), "x[] = 1;\n");
            const typed = [
                "addons\\one\\config.cpp",
                'C:\\мой mod\\addons\\two"',
                "\\\\?\\P:\\",
                "\\\\server\\share\\mod",
                LONG[0],
            ];
            assert.deepEqual(named(check(...typed)).sort(), [
                "//server/share/mod/a.rvmat",
                "C:/мой mod/addons/two/config.cpp",
                "P:/a.rvmat",
                `${LONG.join("/")}/far.rvmat`,
                "addons/one/config.cpp",
            ]);
        });

        it("expands wildcards in paths, and nowhere else", () => {
            const both = ["addons/one/config.cpp", "addons/two/config.cpp"];
            assert.deepEqual(named(check("addons\\*\\CONFIG.c?p")), both);
            assert.match(muster("inspect", "addons\\*\\config.cpp").err, /matches several files/);
            assert.match(check("*.gone").err, /cannot read '\*\.gone': No such file/);
            write(join(HOME, "2x3"), "");
            assert.equal(muster("eval", "2*3").out, "6\n");
        });

        it("takes bspc's command line as a batch file has it", () => {
            const bsp = fs.readFileSync(join(ROOT, "examples/doorway.bsp"));
            for (const name of ["dm1", "dm2", "ctf1"])
                write(join(HOME, `q3/maps/${name}.bsp`), bsp);
            // In "q3\new\out\" the last backslash makes the quote a part of the word.
            const { status } = muster("-bsp2aas", "q3\\maps\\DM?.bsp", "-output", 'q3\\new\\out"');
            assert.equal(status, 0);
            assert.deepEqual(fs.readdirSync(join(HOME, "q3/new/out")), ["dm1.aas", "dm2.aas"]);
        });

        it("gives SARIF addresses that a reader can open", () => {
            const { out } = muster(
                "check",
                "--format",
                "sarif",
                "addons\\one",
                "P:\\a.rvmat",
                "\\\\server\\share",
            );
            const uris = JSON.parse(out).runs[0].results.map(
                (result) => result.locations[0].physicalLocation.artifactLocation.uri,
            );
            assert.deepEqual([...new Set(uris)].sort(), [
                "addons/one/config.cpp",
                "file:///P:/a.rvmat",
                "file://server/share/mod/a.rvmat",
            ]);
        });

        it("keeps a baseline of files on two drives", () => {
            const inputs = ["c:\\мой mod\\ADDONS\\one\\config.cpp", "P:\\a.rvmat"];
            assert.equal(muster("check", "--write-baseline", "addons\\known", ...inputs).status, 0);
            const paths = fs.readFileSync(join(HOME, "addons/known"), "utf8").match(/^.*?(?=\t)/gm);
            assert.deepEqual(
                paths.map((path) => path.toLowerCase()),
                ["p:/a.rvmat", "one/config.cpp"],
            );
            assert.deepEqual(check("--baseline", "addons\\known", ...inputs), {
                status: 0,
                out: "",
                err: "",
            });
        });

        it("writes to NUL and to long paths, and leaves no temporary", () => {
            write(join(HOME, "a.hpp"), "x = 1;\n");
            fs.mkdirSync(join(HOME, ...LONG), { recursive: true });
            const before = Object.keys(filesIn(HOME));
            for (const output of ["NUL", `${LONG.join("\\")}\\a.bin`, `${LONG.join("\\")}\\a.bin`])
                assert.equal(muster("convert", "a.hpp", "--to", "bin", "-o", output).status, 0);
            assert.deepEqual(
                Object.keys(filesIn(HOME)),
                [...before, join(...LONG, "a.bin")].sort(),
            );
        });

        it("fixes a file through all its hard links", () => {
            write(join(HOME, "a.rvmat"), "class A {}\r\n");
            fs.linkSync(join(HOME, "a.rvmat"), join(HOME, "twin"));
            assert.equal(muster("check", "--fix", "a.rvmat").status, 0);
            assert.equal(fs.readFileSync(join(HOME, "twin"), "utf8"), "class A {};\r\n");
        });

        it("serves an editor on drives and shares", () => {
            write(join(driveP, "parts.hpp"), "");
            write(join(share, "mod/parts.hpp"), "");
            for (const [folder, shown] of [
                ["file:///p%3A", "file:///P:"],
                ["file://server/share/mod", "file://server/share/mod"],
            ]) {
                const input = editorSession(`${folder}/config.cpp`, '#include "parts.hpp"\n');
                const { status, out } = run([...program, "lsp"], { cwd: HOME, input });
                assert.equal(status, 0);
                assert.ok(out.includes(`"uri":"${shown}/parts.hpp"`), out);
            }
        });
    });
}

test("a folder that is dropped on muster.exe is checked, and the window waits", () => {
    layOut();
    // In a terminal, Wine gives a program a console of its own, as Explorer does.
    const line = `wine '${join(zip, "muster.exe")}' 'C:\\мой mod'`;
    const typist =
        "timeout 60 sh -c 'until grep -qs window log; do sleep 0.1; done' && echo waiting >&2; printf '\\r'; sleep 1";
    const { out, err } = run(
        ["sh", "-c", `(${typist}) | script -qfc "$0" log`, `stty cols 200 rows 50; ${line}`],
        { cwd: WORK },
    );
    assert.match(err, /waiting/);
    assert.match(utf8(out), /мой.+mod\/addons\/one\/config\.cpp/);
    assert.ok(out.includes("\x1B[0;1;31merror"), "an error is red");
});

test("a game that links the DLL runs as one on Linux does", () => {
    const runtime = join(zip, "runtime");
    const game = join(runtime, "embed.exe");
    execFileSync("x86_64-w64-mingw32-gcc", [
        "-std=c17",
        "-Wall",
        "-Werror",
        `-I${runtime}/include`,
        join(zip, "examples/embed.c"),
        join(runtime, "muster-runtime.lib"),
        "-o",
        game,
    ]);
    const bundle = join(WORK, "all.mcb");
    execFileSync(join(BUILD, "muster"), ["compile", "examples/all.scenario", "-o", bundle], {
        cwd: ROOT,
        stdio: "ignore",
    });
    const linux = run([join(BUILD, "embed"), "all.mcb"], { cwd: WORK });
    const windows = run(["wine", game, "all.mcb"], { cwd: WORK });
    assert.deepEqual([windows.status, windows.out.replaceAll("\r", "")], [0, linux.out]);
    assert.notEqual(linux.out, "");
});

test("a game that links the DLL saves the bytes that one on Linux does", () => {
    const fixtures = join(ROOT, "tests/compatibility");
    const source = join(fixtures, "snapshots-1/play.c");
    const runtime = join(zip, "runtime");
    const saved = (compiler, libraries, game, runner) => {
        const flags = ["-std=c17", "-ffp-contract=off", `-I${runtime}/include`];
        execFileSync(compiler, [...flags, source, ...libraries, "-o", game]);
        const cwd = fs.mkdtempSync(join(WORK, "saved-"));
        for (const bundle of ["island.mcb", "rooms.mcb"])
            fs.copyFileSync(join(fixtures, "v1", bundle), join(cwd, bundle));
        assert.equal(run([...runner, game, "island.mcb", "rooms.mcb"], { cwd }).status, 0);
        return filesIn(cwd);
    };
    const linux = saved("cc", [join(BUILD, "libmuster-runtime.a"), "-lm"], join(WORK, "play"), []);
    const windows = saved(
        "x86_64-w64-mingw32-gcc",
        [join(runtime, "muster-runtime.lib")],
        join(runtime, "play.exe"),
        ["wine"],
    );
    assert.equal(Object.keys(linux).length, 5);
    assert.deepEqual(windows, linux);
});
