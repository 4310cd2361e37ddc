// Puts the page together. The build joins the scripts into one module, with this one last.

const MOST_CHARTS_BESIDE = 4;

/** @param {RunReport} report */
function showHeading({ title, version, run, outcome }) {
    const { runs, failed, expected } = outcome;
    const length = durationText(run.duration);
    const facts = runs
        ? [`${runs} runs of ${length}`, `seeds from ${run.seed}`]
        : [length, `seed ${run.seed}`];
    section("title").textContent = title;
    section("length").textContent = [
        ...(run.world && run.world !== title ? [run.world] : []),
        ...facts,
    ].join(" · ");
    section("version").textContent = `Made by muster ${version}.`;
    section("expectations").append(...drawExpectations(outcome));
    if (expected === 0) return;
    const of = `of ${expected} expectation${expected === 1 ? "" : "s"}`;
    section("verdict").className = failed > 0 ? "bad" : "good";
    section("verdict").textContent =
        failed > 0 ? `${failed} ${of} failed` : `${expected} ${of} met`;
}

/**
 * What the page does not show as it was.
 * @param {RunReport} report
 */
function caveatsOf({ run, outcome, replay, history, events, event_count, ground, rows_left_out }) {
    const interval = `${numberText(replay.interval)} s`;
    /** @type {[boolean, string][]} */
    const caveats = [
        [
            Boolean(outcome.runs),
            `The replay, the charts and their tables are of the first run, with seed ${run.seed}.`,
        ],
        [
            replay.is_thinned,
            `To keep this file small, the replay is thinned to a frame every ${interval}.`,
        ],
        [
            replay.is_sampled,
            "Where there were too many to draw, it shows a sample; the charts count all.",
        ],
        [
            events.length < event_count,
            `The timeline marks ${numberText(events.length)} of ${numberText(event_count)} events.`,
        ],
        [ground.kind === "boxes", "Each area of the map is drawn as the box round it."],
        [
            Boolean(ground.is_partial),
            "The map leaves out some routes, rings or areas, since there are too many.",
        ],
        [
            history.has_left_out,
            "The charts have only the first of the categories, groups or variables.",
        ],
        [
            rows_left_out > 0,
            `The tables leave out ${numberText(rows_left_out)} rows, which --format json has.`,
        ],
    ];
    return caveats.filter(([applies]) => applies).map(([, text]) => text);
}

/**
 * The time of a frame that has much to show, with much of it on the move, and is near the middle.
 * @param {Frame[]} frames
 * @param {number} duration
 */
function posterTime(frames, duration) {
    const worths = frames.map(({ t, marks }, i) => {
        const still = new Set(i > 0 ? frames[i - 1].marks : marks);
        const moving = marks.filter((mark) => !still.has(mark)).length;
        return (marks.length + moving) * (1 - Math.abs(t / (duration || 1) - 0.5));
    });
    return frames[worths.indexOf(Math.max(...worths))].t;
}

/** @param {RunReport} report */
function showReport(report) {
    const { run, replay, history } = report;
    const cast = new Cast(run);
    const frames = readFrames(replay);
    const clock = new Clock(run.duration, posterTime(frames, run.duration));
    const charts = chartsOf(report, cast).map((chart) => drawChart(chart, clock));
    showHeading(report);
    // One chart alone would be too tall beside the replay.
    const beside = charts.length > 1 ? MOST_CHARTS_BESIDE : 0;
    section("beside").append(...charts.slice(0, beside));
    section("below").append(...charts.slice(beside));
    section("caveats").textContent = caveatsOf(report).join(" ");
    section("span").textContent =
        `A point of a chart stands for ${durationText(run.duration / history.spans)}.`;
    section("assumptions").append(drawAssumptions(report.assumptions));
    section("tables").append(
        ...spreadTable(report, cast),
        ...groupTable(cast, replay.unit),
        ...speciesTable(cast),
        ...patrolTables(run, cast),
    );
    const moments = momentsOf(report.events, cast, run.duration);
    setUpEvents(moments, clock);
    setUpControls(clock, new Stage(report, cast, frames, clock), moments);
}

showReport(JSON.parse(part("data", HTMLScriptElement).text));
