// The builds of the command, each as a user installs it, behind one way to run them.

import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
export const BUILD = join(ROOT, "build");
export const WORK = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "muster-ports-")));

const PREFIX = join(BUILD, "wine");
const ENVIRONMENT = {
    ...process.env,
    LC_ALL: "C.UTF-8",
    WINEPREFIX: PREFIX,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=",
};

function artefact(pattern) {
    return join(
        BUILD,
        fs.readdirSync(BUILD).find((name) => pattern.test(name)),
    );
}

// The streams are files: Wine's services would hold a pipe open, and Windows' Node cannot use one
// of Linux's.
export function run(words, options) {
    const outcome = runOnce(words, options);
    // Wine now and then fails to start a program. muster always says why its own status is 1.
    const isUnstarted =
        words[0] === "wine" &&
        outcome.status === 1 &&
        outcome.out === "" &&
        /^(wine.*\r?\n?)*$/.test(outcome.err);
    return isUnstarted ? runOnce(words, options) : outcome;
}

function runOnce(words, { cwd, input = "" }) {
    const paths = ["in", "out", "err"].map((name) => join(WORK, name));
    fs.writeFileSync(paths[0], input);
    const stdio = paths.map((path, i) => fs.openSync(path, i === 0 ? "r" : "w"));
    const { status, error } = spawnSync(words[0], words.slice(1), {
        cwd,
        stdio,
        env: ENVIRONMENT,
        timeout: 120_000,
    });
    for (const file of stdio) fs.closeSync(file);
    if (error) throw error;
    // Latin-1 keeps every byte.
    return {
        status,
        out: fs.readFileSync(paths[1], "latin1"),
        err: fs.readFileSync(paths[2], "latin1"),
    };
}

function quietly(...words) {
    spawnSync(words[0], words.slice(1), { stdio: "ignore", env: ENVIRONMENT, timeout: 300_000 });
}

/** Makes WORK/NAME the drive or share that Wine has under that name in its dosdevices. */
export function mount(device, name) {
    const link = join(PREFIX, "dosdevices", device);
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.mkdirSync(join(WORK, name), { recursive: true });
    fs.rmSync(link, { force: true });
    fs.symlinkSync(join(WORK, name), link);
    return join(WORK, name);
}

export const DRIVE_C = join(PREFIX, "drive_c");

export function startWine() {
    fs.mkdirSync(PREFIX, { recursive: true });
    quietly("wineserver", "--persistent=30");
    quietly("wine", "winecfg", "-v", "win10");
}

export function cleanUp() {
    quietly("wineserver", "--kill");
    fs.rmSync(WORK, { recursive: true, force: true });
}

/** Unpacks the zip, and returns its folder. */
export function unzip() {
    execFileSync("unzip", ["-qo", artefact(/-windows\.zip$/), "-d", join(WORK, "zip")]);
    return join(WORK, "zip", fs.readdirSync(join(WORK, "zip"))[0]);
}

/** Installs the npm package, and returns its node_modules. */
export function installPackage() {
    const prefix = join(WORK, "npm");
    execFileSync("npm", [
        "install",
        "--silent",
        "--offline",
        "--prefix",
        prefix,
        artefact(/\.tgz$/),
    ]);
    return join(prefix, "node_modules");
}

/** Every file under a folder, with its bytes. */
export function filesIn(folder) {
    const names = fs
        .readdirSync(folder, { recursive: true })
        .filter((name) => fs.statSync(join(folder, name)).isFile());
    return Object.fromEntries(
        names.sort().map((name) => [name, fs.readFileSync(join(folder, name), "latin1")]),
    );
}

export function write(path, content) {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, content);
}

/** The stream of a client that opens one file, asks where its first #include leads, and leaves. */
export function editorSession(uri, text) {
    const textDocument = { uri, text, version: 1, languageId: "cpp" };
    return [
        { id: 1, method: "initialize", params: { capabilities: {} } },
        { method: "textDocument/didOpen", params: { textDocument } },
        {
            id: 2,
            method: "textDocument/definition",
            params: { textDocument, position: { line: 0, character: 12 } },
        },
        { id: 3, method: "shutdown" },
        { method: "exit" },
    ]
        .map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }))
        .map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`)
        .join("");
}
