#!/usr/bin/env node
// The muster command of the npm package, and the extension's language server.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { LanguageServer, runCommand } from "../engine/engine";
import { Exit } from "../engine/host";
import { nodeHost } from "./node_host";

const STATUS_CANNOT_WORK = 2;

function fail(error: unknown): never {
    if (error instanceof Exit) process.exit(error.status);
    console.error(`muster: ${error instanceof Error ? error.message : String(error)}`);
    process.exit(STATUS_CANNOT_WORK);
}

async function serve(module: WebAssembly.Module, words: readonly string[]): Promise<void> {
    const server = await LanguageServer.start(module, nodeHost, words, (status) =>
        process.exit(status),
    );
    if (!server) process.exit(STATUS_CANNOT_WORK);
    if (process.stdin.isTTY)
        console.error("muster: waiting for an editor's messages; Ctrl-C ends this");
    process.stdin.on("data", server.receive.bind(server)).on("end", server.end.bind(server));
}

async function main(words: readonly string[]): Promise<void> {
    const module = await WebAssembly.compile(readFileSync(join(__dirname, "muster.wasm")));
    if (words[0] === "lsp" && !words.includes("--help") && !words.includes("-h")) {
        await serve(module, words.slice(1));
    } else {
        process.exitCode = await runCommand(module, nodeHost, words);
    }
}

process.on("uncaughtException", fail);
main(process.argv.slice(2)).catch(fail);
