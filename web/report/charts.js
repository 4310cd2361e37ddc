// Which charts a run gets.

const NEUTRAL = "#8591a3";
const ACCENT = "#3d8bfd";

/**
 * @param {RunReport} report
 * @param {Cast} cast
 * @returns {Chart[]}
 */
function wildlifeCharts({ history, run }, cast) {
    if (history.species.length === 0) return [];
    const sum = (/** @type {Curve} */ curve) => curve.values.reduce((a, b) => a + b, 0);
    /** @type {Curve[]} */
    const species = history.species.map((values, i) =>
        history.has_other_species && i === history.species.length - 1
            ? { name: "other species", colour: NEUTRAL, style: "stack", values }
            : { name: cast.speciesName(i), colour: cast.speciesColour(i), style: "stack", values },
    );
    const budget = history.cost[0].map(() =>
        typeof run.max_cost === "number" ? run.max_cost : -1,
    );
    /** @type {Curve[]} */
    const cost = [
        { name: "mean", colour: ACCENT, style: "area", values: history.cost[0] },
        { name: "peak", colour: `${ACCENT}66`, style: "line", values: history.peak_cost[0] },
        { name: "budget", colour: NEUTRAL, style: "limit", values: budget },
    ];
    return [
        {
            title: "Population",
            note: "animals alive",
            curves: species.sort((a, b) => sum(b) - sum(a)),
        },
        { title: "Cost", note: "against the budget", curves: cost },
    ];
}

/**
 * Global comes first. A category in which nothing was ever up has no chart.
 * @param {RunReport} report
 * @returns {Chart[]}
 */
function patrolCharts({ history, run }) {
    const categories = (run.categories || []).slice(0, history.up.length);
    const isGlobal = (/** @type {number} */ i) => categories[i].name === "Global";
    return [...categories.keys()]
        .filter((i) => isGlobal(i) || categories[i].peak > 0)
        .sort((a, b) => Number(isGlobal(b)) - Number(isGlobal(a)) || a - b)
        .map((i) => ({
            title: isGlobal(i) ? "All patrols" : categories[i].name,
            note: isGlobal(i) ? "against the Global cap" : "patrols against their cap",
            isWhole: true,
            curves: [
                { name: "up", colour: COLOURS.patrol, style: "area", values: history.up[i] },
                { name: "cap", colour: NEUTRAL, style: "limit", values: history.cap[i] },
            ],
        }));
}

/**
 * @param {RunReport} report
 * @param {Cast} cast
 * @returns {Chart[]}
 */
function chartsOf(report, cast) {
    const { history, replay } = report;
    const patrols = patrolCharts(report);
    /** @type {Curve[]} */
    const players = history.players
        .filter((values) => patrols.length > 0 || values.some((count) => count > 0))
        .map((values) => ({ name: "online", colour: "#9a7cf0", style: "area", values }));
    /** @type {Curve[]} */
    const soldiers = history.soldiers.map((values) => ({
        name: "alive",
        colour: COLOURS.patrol,
        style: "area",
        values,
    }));
    /** @type {Curve[]} */
    const lags = history.lag.map((values, i) => ({
        name: cast.groupName(i),
        colour: cast.groupColour(i),
        style: "line",
        values,
    }));
    /** @type {Curve[]} */
    const weather = history.weather.map((values, i) => ({
        name: history.variables[i],
        colour: COLOURS.species[(i + 2) % COLOURS.species.length],
        style: "line",
        values,
    }));
    const changes = (/** @type {Curve} */ { values }) =>
        values.some((value) => value !== values[0]);
    return [
        ...wildlifeCharts(report, cast),
        ...patrols.slice(0, 1),
        { title: "Soldiers", note: "in all patrols", isWhole: true, curves: soldiers },
        { title: "Players", note: "online", isWhole: true, curves: players },
        ...patrols.slice(1),
        { title: "Formation lag", note: `furthest from a slot, in ${replay.unit}`, curves: lags },
        {
            title: "Weather",
            note: "as the scenario sets it",
            curves: weather.some(changes) ? weather : [],
        },
    ].filter((chart) => chart.curves.length > 0);
}
