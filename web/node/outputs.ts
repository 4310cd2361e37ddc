// Replacing files whole, in Node: write a temporary beside the file, then rename it.

import * as fs from "node:fs";

import type { Output } from "../engine/host";
import { codeOf, IS_WINDOWS, sleep, worded, writeAll } from "./system";

// A virus scanner or an indexer may hold a file for a moment.
const RENAMES_TRIED = IS_WINDOWS ? 10 : 1;
const MILLISECONDS_BETWEEN_RENAMES = 50;

/** A device, a pipe or a standard stream. */
export function directOutput(descriptor: number, isOwn: boolean): Output {
    const close = (): void => {
        if (isOwn) fs.closeSync(descriptor);
        isOwn = false;
    };
    return {
        write: (bytes) => {
            worded(() => {
                writeAll(descriptor, bytes);
            });
        },
        commit: close,
        discard: close,
    };
}

function rename(from: string, to: string): void {
    for (let attempt = 1; ; attempt++) {
        try {
            fs.renameSync(from, to);
            return;
        } catch (error) {
            if (attempt < RENAMES_TRIED) sleep(MILLISECONDS_BETWEEN_RENAMES);
            // It may be written to, so this is what Windows' refusal means here.
            else
                throw IS_WINDOWS && codeOf(error) === "EPERM"
                    ? new Error("another program has it open")
                    : error;
        }
    }
}

export class ReplacedFile implements Output {
    private readonly path: string;
    private readonly direct: Output;
    private readonly descriptor: number;
    private temporary: string | undefined;

    /** With `isInPlace`, the file is overwritten while a whole copy lies beside it. */
    constructor(
        path: string,
        old: fs.Stats | undefined,
        private readonly isInPlace: boolean,
    ) {
        // A rename would get past a read-only file, and would replace a link instead of its target.
        if (old) fs.accessSync(path, fs.constants.W_OK);
        this.path = old ? fs.realpathSync(path) : path;
        this.temporary = `${this.path}.${String(process.pid)}-${String(Date.now())}.tmp`;
        this.descriptor = fs.openSync(this.temporary, "wx");
        this.direct = directOutput(this.descriptor, true);
        if (old && !IS_WINDOWS) fs.fchmodSync(this.descriptor, old.mode);
        // Only root may give a file away, and only for root does it matter.
        if (old && process.getuid?.() === 0) fs.fchownSync(this.descriptor, old.uid, old.gid);
    }

    write(bytes: Uint8Array): void {
        this.direct.write(bytes);
    }

    commit(): void {
        worded(() => {
            fs.fsyncSync(this.descriptor);
            this.direct.commit();
            if (this.temporary === undefined) return;
            if (this.isInPlace) this.overwrite(this.temporary);
            else rename(this.temporary, this.path);
        });
        this.discard();
    }

    discard(): void {
        this.direct.discard();
        if (this.temporary !== undefined) fs.rmSync(this.temporary, { force: true });
        this.temporary = undefined;
    }

    private overwrite(copy: string): void {
        const bytes = fs.readFileSync(copy);
        const file = fs.openSync(this.path, "r+");
        try {
            writeAll(file, bytes);
            fs.ftruncateSync(file, bytes.length);
            fs.fsyncSync(file);
        } catch {
            this.temporary = undefined;
            throw new Error(
                "it is only partly written; its new content is beside it, in a file that ends in .tmp",
            );
        } finally {
            fs.closeSync(file);
        }
    }
}
