// The names that the grammar scopes, against those that the parser reports.
"use strict";

const { spawnSync } = require("child_process");
const { hasScope } = require("./tokenizer.js");

/** @typedef {{classes: Set<string>, bases: Set<string>, keys: Set<string>}} Names In lower case. */

/** @type {(keyof Names)[]} */
const KINDS = ["classes", "bases", "keys"];

/**
 * Null if the command does not take the file.
 * @param {string} muster
 * @param {string} file
 * @param {string} form
 */
function convert(muster, file, form) {
    const run = spawnSync(muster, ["convert", file, "--to", form], { maxBuffer: Infinity });
    if (run.error) throw run.error;
    return run.status === 0 ? run.stdout.toString() : null;
}

/**
 * @param {Record<string, unknown>} body A class, as `convert --to json` writes it.
 * @param {Names} names
 */
function parsedNames(body, names = { classes: new Set(), bases: new Set(), keys: new Set() }) {
    for (const [key, value] of Object.entries(body)) {
        if (key === "@base") names.bases.add(String(value).toLowerCase());
        if (key.startsWith("@") || key.startsWith("delete ")) continue;
        const isScript = value instanceof Object && "@eval" in value;
        const isClass = typeof value === "object" && !Array.isArray(value) && !isScript;
        (isClass ? names.classes : names.keys).add(key.replace(/ [-+]=$/, "").toLowerCase());
        if (isClass && value) parsedNames(/** @type {Record<string, unknown>} */ (value), names);
    }
    return names;
}

/**
 * @param {import("./tokenizer.js").Token[]} tokens
 * @returns {Names}
 */
function scopedNames(tokens) {
    /** @param {string} scope */
    const named = (scope) =>
        new Set(tokens.filter((t) => hasScope(t, scope)).map((t) => t.text.toLowerCase()));
    return {
        classes: named("entity.name.type.class"),
        bases: named("entity.other.inherited-class"),
        keys: named("variable.other.property"),
    };
}

/**
 * @param {Names} names
 * @param {Names} others
 * @returns {string[]} Those of `names` that `others` lacks.
 */
function lacking(names, others) {
    return KINDS.flatMap((kind) =>
        [...names[kind]].filter((name) => !others[kind].has(name)).map((n) => `${n} (${kind})`),
    );
}

module.exports = { convert, parsedNames, scopedNames, lacking };
