// A chart over time. Its shapes stretch with its box and its labels are HTML, so it is drawn once.

/**
 * @typedef {object} Curve
 * @property {string} name
 * @property {string} colour
 * @property {"stack" | "area" | "line" | "limit"} style a limit below 0 stands for none
 * @property {number[]} values
 *
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} note
 * @property {Curve[]} curves
 * @property {boolean} [isWhole] its values are counts that jump
 *
 * @typedef {{low: number, high: number, step: number}} Axis
 */

const MOST_CURVES_NAMED = 6;
const MOST_TIP_ROWS = 16;
const LEVEL_FORMAT = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * The height that each curve is drawn at.
 * @param {Curve[]} curves
 */
function heightsOf(curves) {
    let top = curves[0].values.map(() => 0);
    return curves.map((curve) => {
        if (curve.style !== "stack") return curve.values;
        top = top.map((below, i) => below + curve.values[i]);
        return top;
    });
}

/**
 * A limit far above all else is left off, or it would flatten the rest.
 * @param {Chart} chart
 * @param {number[][]} heights
 * @returns {Axis}
 */
function axisOf(chart, heights) {
    const of = (/** @type {boolean} */ limits) =>
        heights.filter((_, i) => (chart.curves[i].style === "limit") === limits).flat();
    const values = of(false);
    const least = values.reduce((a, b) => Math.min(a, b), 0);
    const most = values.reduce((a, b) => Math.max(a, b), 0) || 1;
    const top = of(true).reduce((a, b) => (b <= 20 * most ? Math.max(a, b) : a), most);
    const step = roundStep(Math.max((top - least) / 4, chart.isWhole ? 1 : 0.01));
    return { low: step * Math.floor(least / step), high: Math.max(top * 1.06, step), step };
}

/**
 * Path data in a box that is 1 wide for each value and 100 high.
 * @param {number[]} values
 * @param {Axis} axis
 * @param {boolean} jumps
 * @param {number} [gap] a value that is not drawn
 */
function outlineOf(values, axis, jumps, gap) {
    const y = (/** @type {number} */ i) =>
        ((100 * (axis.high - values[i])) / (axis.high - axis.low)).toFixed(2);
    const pieces = values.map((value, i) => {
        if (value === gap) return "";
        const start = i === 0 || values[i - 1] === gap ? `M${i} ${y(i)}` : "";
        return start + (jumps ? `V${y(i)}H${i + 1}` : `L${i + 0.5} ${y(i)}`);
    });
    return pieces.join("") + (jumps ? "" : `H${values.length}`);
}

/**
 * @param {Chart} chart
 * @param {number[][]} heights
 * @param {Axis} axis
 */
function drawCurves(chart, heights, axis) {
    const viewBox = `0 0 ${heights[0].length} 100`;
    const picture = svgElement("svg", { viewBox, preserveAspectRatio: "none" });
    chart.curves.forEach(({ style, colour }, i) => {
        const isLimit = style === "limit";
        const d = outlineOf(heights[i], axis, chart.isWhole || isLimit, isLimit ? -1 : undefined);
        if (style !== "stack")
            picture.append(svgElement("path", { d, class: style, color: colour }));
        if (style === "stack" || style === "area") {
            const shape = { d: `${d}V100H0Z`, class: `under-${style}`, color: colour };
            picture.prepend(svgElement("path", shape));
        }
    });
    return picture;
}

/** @param {Axis} axis */
function drawLevels(axis) {
    const count = Math.floor((axis.high - axis.low) / axis.step) + 1;
    return Array.from({ length: count }, (_, i) => {
        const value = axis.low + i * axis.step;
        const level = element("div", "level", element("span", "", LEVEL_FORMAT.format(value)));
        level.style.bottom = cssPercent((value - axis.low) / (axis.high - axis.low));
        return level;
    });
}

/** @param {number} duration */
function drawTimes(duration) {
    const labels = timeTicks(duration).map((time) => {
        const label = element("span", time > 0.95 * duration ? "last" : "");
        label.textContent =
            duration > 7200 ? `${numberText(time / 3600)} h` : clockText(time, duration);
        label.style.left = cssPercent(duration > 0 ? time / duration : 0);
        return label;
    });
    return element("div", "times", ...labels);
}

/**
 * @param {Curve} curve
 * @param {number} share of the run
 */
function valueText(curve, share) {
    const count = curve.values.length;
    const value = curve.values[Math.min(Math.floor(share * count + 1e-9), count - 1)];
    return curve.style === "limit" && value < 0 ? "none" : numberText(value);
}

/**
 * @param {Curve} curve
 * @param {Content} value
 */
function curveKey(curve, value) {
    const sign = swatch(curve.colour, curve.style);
    return element("div", "key", sign, element("span", "", curve.name), element("b", "", value));
}

/**
 * The names of the curves, with their values at the clock's time.
 * @param {Curve[]} curves
 * @param {Clock} clock
 */
function drawKeys(curves, clock) {
    const keys = curves.slice(0, MOST_CURVES_NAMED).map((curve) => {
        // With room for the longest value, the keys stay where they are during play.
        const value = element("div", "");
        value.style.minWidth = `${Math.max(...curve.values.map((v) => numberText(v).length))}ch`;
        clock.follow(() => (value.textContent = valueText(curve, clock.share)));
        return curveKey(curve, value);
    });
    if (curves.length > keys.length)
        keys.push(element("div", "key", `${curves.length - keys.length} more`));
    return element("div", "keys", ...keys);
}

/**
 * @param {HTMLElement} plot
 * @param {Curve[]} curves
 * @param {Clock} clock
 */
function addCursors(plot, curves, clock) {
    const cursor = plot.appendChild(element("div", "cursor"));
    const pointer = plot.appendChild(element("div", "pointer"));
    clock.follow(() => (cursor.style.left = cssPercent(clock.share)));
    plot.addEventListener("click", (event) =>
        clock.seek(shareAcross(event, plot) * clock.duration),
    );
    offerTip(plot, (event) => {
        const share = shareAcross(event, plot);
        const shown = curves.filter(
            (c) => curves.length <= MOST_TIP_ROWS || valueText(c, share) !== "0",
        );
        pointer.style.left = cssPercent(share);
        return [
            element("strong", "", clockText(share * clock.duration, clock.duration)),
            ...shown
                .slice(0, MOST_TIP_ROWS)
                .map((curve) => curveKey(curve, valueText(curve, share))),
        ];
    });
}

/**
 * @param {Chart} chart has at least one curve
 * @param {Clock} clock
 */
function drawChart(chart, clock) {
    const heights = heightsOf(chart.curves);
    const axis = axisOf(chart, heights);
    const plot = element("div", "plot", ...drawLevels(axis), drawCurves(chart, heights, axis));
    addCursors(plot, chart.curves, clock);
    const title = element(
        "figcaption",
        "",
        element("h3", "", chart.title),
        element("small", "", chart.note),
    );
    return element(
        "figure",
        "card chart",
        title,
        plot,
        drawTimes(clock.duration),
        drawKeys(chart.curves, clock),
    );
}
