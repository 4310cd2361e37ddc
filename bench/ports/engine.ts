// Warm WebAssembly beside the native command on one core. Both must print the same.
// Arguments: the native command, muster.wasm, and a mod to check.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { runCommand } from "../../web/engine/engine";
import { Stream } from "../../web/engine/host";
import { nodeHost } from "../../web/node/node_host";

const TURNS = 15;

interface Timed {
    readonly milliseconds: number;
    readonly output: Buffer;
}

function runNative(command: string, words: readonly string[]): Timed {
    const start = performance.now();
    const { stdout } = spawnSync(command, words);
    return { milliseconds: performance.now() - start, output: stdout };
}

async function runWasm(module: WebAssembly.Module, words: readonly string[]): Promise<Timed> {
    const chunks: Buffer[] = [];
    const write = (stream: Stream, bytes: Uint8Array): void => {
        if (stream === Stream.Output) chunks.push(Buffer.from(bytes));
    };
    const terminal = { ...nodeHost.terminal, write, isTerminal: () => false };
    const start = performance.now();
    await runCommand(module, { ...nodeHost, terminal }, words);
    return { milliseconds: performance.now() - start, output: Buffer.concat(chunks) };
}

async function main([native = "", wasm = "", mod = ""]: readonly string[]): Promise<void> {
    const module = await WebAssembly.compile(readFileSync(wasm));
    const works = {
        check: ["check", "--format", "json", mod],
        demo: ["run", "examples/all.scenario"],
    };
    console.log("measure\tpeer\tours\ttheirs\tspeed-up");
    for (const [name, words] of Object.entries(works)) {
        let [ours, theirs, start] = [Infinity, Infinity, Infinity];
        for (let turn = 0; turn < TURNS; turn++) {
            const [first, second] = [runNative(native, words), await runWasm(module, words)];
            if (first.output.length === 0 || !first.output.equals(second.output))
                throw new Error(`the outputs of ${name} differ`);
            theirs = Math.min(theirs, first.milliseconds);
            ours = Math.min(ours, second.milliseconds);
            start = Math.min(start, runNative(native, ["--version"]).milliseconds);
        }
        // Warm WebAssembly starts no process, so that time is taken off the native side.
        theirs -= start;
        const ratio = (theirs / ours).toFixed(2);
        console.log(`${name}\tnative\t${ours.toFixed(1)} ms\t${theirs.toFixed(1)} ms\t${ratio}`);
    }
}

void main(process.argv.slice(2));
