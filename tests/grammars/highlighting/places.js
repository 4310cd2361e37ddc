// Scopes at given places. In a sample, a line such as "|  ^^^ string -comment" says what the marked
// characters of the line above have and lack. Every other line starts with a blank for the "|".
"use strict";

const { hasScope } = require("./tokenizer.js");

/**
 * @param {import("./tokenizer.js").Tokenizer} tokenize
 * @param {string} sample
 * @returns {{count: number, faults: string[]}}
 */
function checkPlaces(tokenize, sample) {
    /** @type {string[]} */
    const lines = [];
    /** @type {{row: number, line: number, start: number, end: number, wanted: string[]}[]} */
    const places = [];
    for (const [row, text] of sample.split("\n").entries()) {
        if (!text.startsWith("|")) {
            lines.push(text.slice(1));
            continue;
        }
        const [start, end] = [text.indexOf("^") - 1, text.lastIndexOf("^")];
        const wanted = text.slice(end + 2).split(" ");
        places.push({ row, line: lines.length - 1, start, end, wanted });
    }

    const { tokens, isLeftOpen } = tokenize(lines.join("\n"));
    const faults = isLeftOpen ? ["something is still open at the end"] : [];
    for (const { row, line, start, end, wanted } of places) {
        const marked = tokens.filter((t) => t.line === line && t.start < end && t.end > start);
        const wrong = marked.find((token) =>
            wanted.some((s) => (s[0] === "-" ? hasScope(token, s.slice(1)) : !hasScope(token, s))),
        );
        if (marked.length === 0) faults.push(`line ${row + 1}: it marks nothing`);
        if (wrong) faults.push(`line ${row + 1}: '${wrong.text}' is ${wrong.scopes.join(" ")}`);
    }
    return { count: places.length, faults };
}

module.exports = { checkPlaces };
