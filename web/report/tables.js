// The expectations, the assumptions and the summary tables.

/**
 * A heading, and the cell for a row. A column whose heading starts with ">" is of numbers.
 * @template Row
 * @typedef {[string, (row: Row, index: number) => Content | number]} Column
 */

/** @type {Record<string, string>} Any other reason reads as its key does. */
const REASON_WORDS = {
    global_cap: "Global cap",
    chance: "Chance",
    starting: "not set up yet",
    invalid: "refused by the mod",
    dangerous_area: "starts in a dangerous area",
    disabled: "Enabled is 0",
    object_taken: "an earlier entry has the object",
};

/** @type {Record<string, string>} */
const GROUP_STATE_WORDS = {
    idle: "has no goal",
    moving: "on its way",
    arrived: "arrived",
    unreachable: "its goal is unreachable",
    led: "led",
};

/**
 * Nothing if there are no rows.
 * @template Row
 * @param {string} title
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
function drawTable(title, rows, columns) {
    if (rows.length === 0) return [];
    const styles = columns.map(([heading]) => (heading.startsWith(">") ? "number" : ""));
    const headings = columns.map(([heading], i) =>
        element("th", styles[i], heading.replace(">", "")),
    );
    const lines = rows.map((row, index) => {
        const cells = columns.map(([, cellOf], i) => {
            const cell = cellOf(row, index);
            const content = typeof cell === "number" ? numberText(cell) : cell;
            const shown = i === 0 ? element("div", "row-name", content) : content;
            return element("td", styles[i], shown);
        });
        return element("tr", "", ...cells);
    });
    const head = element("thead", "", element("tr", "", ...headings));
    const scroller = element(
        "div",
        "scroller",
        element("table", "", head, element("tbody", "", ...lines)),
    );
    scroller.tabIndex = 0;
    return [element("section", "card", element("h3", "", title), scroller)];
}

/**
 * The reasons that took at least a hundredth of the whole, the largest first.
 * @param {Record<string, number>} amounts
 * @param {number} whole
 * @param {Record<string, string>} wordings
 */
function reasonsCell(amounts, whole, wordings = REASON_WORDS) {
    const reasons = Object.entries(amounts)
        .filter(([, amount]) => amount > 0 && amount >= whole / 100)
        .sort((a, b) => b[1] - a[1])
        .map(([key, amount]) => {
            const words = wordings[key] || key.replace(/_/g, " ");
            return element(
                "span",
                "reason",
                `${words} `,
                element("b", "", percentText(amount / whole)),
            );
        });
    return element("div", "reasons", ...reasons);
}

/** @param {number} share */
function meterCell(share) {
    const bar = element("i", "");
    bar.style.width = cssPercent(share);
    return element("div", "meter", percentText(share), element("span", "", bar));
}

/**
 * @param {string} name
 * @param {string} colour
 */
function nameCell(name, colour) {
    return element("div", "name", swatch(colour, "dot"), name);
}

/** @param {Cast} cast */
function speciesTable(cast) {
    return drawTable("Species", cast.species, [
        ["species", (row, i) => nameCell(row.name, cast.speciesColour(i))],
        [">mean", (row) => row.mean],
        [">peak", (row) => row.peak],
        [">spawns", (row) => row.spawns],
        [">removals", (row) => row.removals],
        [">misplaced", (row) => row.misplaced],
        [">cost", (row) => row.cost],
        ["held back by (share of its turns)", (row) => reasonsCell(row.held_back, row.turns)],
    ]);
}

/**
 * @param {RunSummary} run
 * @param {Cast} cast
 */
function patrolTables(run, cast) {
    const patrols = run.patrols || [];
    const used = new Set(patrols.map((row) => row.category));
    const categories = (run.categories || []).filter((row) => row.peak > 0 || used.has(row.name));
    const wordingsFor = (/** @type {PatrolRow} */ row) => ({
        ...REASON_WORDS,
        category_cap: `${row.category} cap`,
    });
    return [
        ...drawTable("Patrols", patrols, [
            ["patrol", (row) => cast.patrolName(row.index)],
            [">index", (row) => row.index],
            ["category", (row) => row.category],
            [">time up", (row) => meterCell(row.up)],
            [">spawns", (row) => row.spawns],
            [">wipe-outs", (row) => row.wipe_outs],
            ["not up because of", (row) => reasonsCell(row.down, 1, wordingsFor(row))],
        ]),
        ...drawTable("Categories", categories, [
            ["category", (row) => row.name],
            [">mean up", (row) => row.mean],
            [">peak", (row) => row.peak],
            [">up at the end", (row) => row.up],
            [">cap at the end", (row) => (row.cap < 0 ? "none" : row.cap)],
            [">mean soldiers", (row) => row.mean_soldiers],
            [">peak soldiers", (row) => row.peak_soldiers],
        ]),
    ];
}

/**
 * @param {Cast} cast
 * @param {string} unit
 */
function groupTable(cast, unit) {
    return drawTable("Groups", cast.groups, [
        ["group", (row, i) => nameCell(row.name, cast.groupColour(i))],
        ["formation", (row) => row.formation],
        [">members", (row) => row.members],
        [">arrival", (row) => (row.arrival === null ? "never" : `${numberText(row.arrival)} s`)],
        [">distance", (row) => `${numberText(row.distance)} ${unit}`],
        [">mean lag", (row) => `${numberText(row.lag)} ${unit}`],
        [">slot changes", (row) => row.slot_changes],
        ["at the end", (row) => GROUP_STATE_WORDS[row.state]],
    ]);
}

/**
 * @param {RunReport} report
 * @param {Cast} cast
 */
function spreadTable({ outcome, quantities }, cast) {
    const quantityOf = (/** @type {MeasureRow} */ row) =>
        quantities.filter(({ kind, measure }) => kind === row.kind && measure === row.measure)[0];
    const cell = (/** @type {MeasureRow} */ row, /** @type {number | null} */ value) =>
        value === null ? "never" : numberText(value) + quantityOf(row).unit;
    const rows = (outcome.measures || []).filter(
        (row) => quantityOf(row).is_headline && !(row.kind === "category" && row.max === 0),
    );
    return drawTable(`Across all ${outcome.runs} runs`, rows, [
        ["name", (row) => (row.kind === "patrol" ? cast.patrolName(row.index) : row.name || "all")],
        ["kind", (row) => row.kind],
        ["measure", (row) => row.measure.replace("_", " ")],
        [">mean", (row) => element("b", "", cell(row, row.mean))],
        [">least", (row) => cell(row, row.min)],
        [">5%", (row) => cell(row, row.p5)],
        [">median", (row) => cell(row, row.p50)],
        [">95%", (row) => cell(row, row.p95)],
        [">most", (row) => cell(row, row.max)],
    ]);
}

/**
 * Those that failed come first.
 * @param {Outcome} outcome
 */
function drawExpectations({ expectations = [], runs }) {
    const failedFirst = [...expectations].sort((a, b) => Number(a.holds) - Number(b.holds));
    return failedFirst.map(({ text, holds, found, seed, runs_held }) => {
        const value = element("b", "", found);
        const result = runs
            ? [`held in ${runs_held} of ${runs}; at worst `, value, `, with seed ${seed}`]
            : ["found ", value];
        const sign = element("i", "");
        sign.setAttribute("role", "img");
        sign.ariaLabel = holds ? "met" : "failed";
        return element(
            "li",
            holds ? "good" : "bad",
            sign,
            element("span", "", text),
            element("small", "", ...result),
        );
    });
}

/** @param {Assumption[]} assumptions */
function drawAssumptions(assumptions) {
    const entries = assumptions.map(({ topic, text, values }) => {
        const chips = values.map((value) => element("li", "reason", value));
        const details = element("dd", "", text, element("ul", "reasons", ...chips));
        return element("div", "", element("dt", "", topic), details);
    });
    return element("dl", "", ...entries);
}
