// Writes build/muster.html. Usage: node web/page/build.mjs VERSION REPORT_SCRIPT...

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import process from "node:process";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";
import { zipSync } from "fflate";

const OUTPUT = "build/muster.html";
const MOST_BYTES = 3_000_000;
const [version, ...reportScripts] = process.argv.slice(2);

const readText = (path) => readFileSync(path, "utf8");
const hashOf = (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

async function bundle(entry) {
    const { outputFiles, metafile } = await build({
        entryPoints: [`web/page/${entry}`],
        bundle: true,
        minify: true,
        metafile: true,
        write: false,
        target: "es2022",
        legalComments: "none",
    });
    const { text } = outputFiles[0];
    if (/<!--|<\/script|<\/style/i.test(text)) throw new Error(`${entry} would end its element`);
    return { text, inputs: Object.keys(metafile.inputs) };
}

function npmNotices(inputs) {
    const folders = inputs.flatMap(
        (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
    );
    return [...new Set(folders)].sort().map((folder) => {
        const about = JSON.parse(readText(`${folder}/package.json`));
        const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
        if (!licence) throw new Error(`${folder} has no licence file`);
        return `${about.name} ${about.version}\n\n${readText(`${folder}/${licence}`)}`;
    });
}

function zippedExamples() {
    const files = readdirSync("examples", { recursive: true })
        .filter((path) => statSync(`examples/${path}`).isFile() && !path.endsWith(".c"))
        .sort()
        .map((path) => [path, readFileSync(`examples/${path}`)]);
    return zipSync(Object.fromEntries(files), { level: 0, mtime: "2000-01-02" });
}

const [main, worker, style] = await Promise.all(
    ["main.ts", "worker/worker.ts", "styles/index.css"].map(bundle),
);

const assets = {
    wasm: readFileSync("build/web/muster.wasm"),
    worker: worker.text,
    examples: zippedExamples(),
    licences: [
        `muster ${version}\n\n${readText("LICENSE")}`,
        readText("build/sources/THIRD-PARTY.txt"),
        ...npmNotices([...main.inputs, ...worker.inputs]),
    ].join(`\n${"=".repeat(72)}\n\n`),
};

// A run's report is shown in a frame, which inherits this policy. So its script is allowed too, as
// output/report/report.c writes it. It and CodeMirror both bring style elements.
const reportScript = `\n${reportScripts.map(readText).join("")}`;
const parts = {
    VERSION: version,
    POLICY: [
        "default-src 'none'",
        `script-src ${hashOf(main.text)} ${hashOf(reportScript)} 'wasm-unsafe-eval'`,
        "worker-src blob:",
        "style-src 'unsafe-inline'",
        "img-src data: blob:",
        "base-uri about:",
        "form-action 'none'",
    ].join("; "),
    STYLE: `<style>${style.text}</style>`,
    SCRIPTS: [
        ...Object.entries(assets).map(([name, content]) => {
            const packed = gzipSync(Buffer.from(content), { level: 9 }).toString("base64");
            return `<script type="text/plain" id="asset-${name}">${packed}</script>`;
        }),
        `<script>${main.text}</script>`,
    ].join("\n"),
};

const page = readText("web/page/page.html").replace(/@([A-Z]+)@/g, (_, name) => parts[name]);
const size = Buffer.byteLength(page);
if (size >= MOST_BYTES) throw new Error(`the page has grown to ${size} bytes`);
writeFileSync(`${OUTPUT}.new`, page);
renameSync(`${OUTPUT}.new`, OUTPUT);
process.stdout.write(`Wrote ${OUTPUT}.\n`);
