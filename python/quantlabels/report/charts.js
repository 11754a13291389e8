const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];
const DASHES = ["1000px,0px", "8px,4px", "2px,3px", "10px,3px,2px,3px", "4px,6px"];
const SYMBOLS = ["circle-open", "square-open", "diamond-open", "x-thin-open", "triangle-up-open"];
const GREY = "#566070";

// Plotly reads markup in any text.
const asText = (text) => Object.assign(document.createElement("i"), {textContent: text}).innerHTML;
const colourOf = (name, place) =>
  COLOURS[(LABELS.includes(name) ? LABELS.indexOf(name) : place) % COLOURS.length];

// A bin with no rows is not in the table, and a line must not run across it.
function withEmptyBins(x, y) {
  const width = Math.min(...x.slice(1).map((it, n) => it - x[n]));
  const isAfterGap = (n) => x[n] - x[n - 1] > 1.5 * width;
  return [
    x.flatMap((it, n) => (isAfterGap(n) ? [x[n - 1] + width, it - width, it] : [it])),
    y.flatMap((it, n) => (isAfterGap(n) ? [0, 0, it] : [it])),
  ];
}

// Each line is thinner than the one under it, and dashed its own way, so equal lines both show.
function seriesTraces({rows, kind}) {
  return rows.map(({label, x, y}, place) => {
    if (kind === "steps") [x, y] = withEmptyBins(x, y);
    const color = colourOf(label, place), turn = place % DASHES.length;
    return {
      key: label, x, y,
      type: kind === "bars" ? "bar" : "scatter",
      mode: kind === "points" || x.length === 1 ? "lines+markers" : "lines",
      line: {color, dash: turn ? DASHES[turn] : "solid", width: 2.8 - 0.35 * turn, shape: kind === "steps" ? "hvh" : "linear"},
      marker: kind === "bars" ? {color} : {color, symbol: SYMBOLS[turn], size: 8 - turn / 2},
    };
  });
}

function foldTraces({rows, holdout}) {
  const span = (key, color, ends) => ({
    key, mode: "lines", line: {color, width: 12},
    x: rows.flatMap((fold) => [...ends(fold), null]),
    y: rows.flatMap(({fold}) => [fold, fold, null]),
  });
  const first = rows.map((fold) => fold.train_start).sort()[0];
  const folds = rows.map(({fold}) => fold), count = (n) => n.toLocaleString("en-US");
  return [
    span("training", COLOURS[0], (it) => [it.train_start, it.train_end]),
    span("buffer", "#c4cad3", (it) => [it.train_end, it.val_start]),
    span("validation", COLOURS[1], (it) => [it.val_start, it.val_end]),
    ...(holdout ? [span("holdout", COLOURS[2], () => holdout)] : []),
    {
      key: "last training outcome", mode: "markers", x: rows.map((it) => it.last_train_outcome), y: folds,
      marker: {color: "#000", symbol: "line-ns-open", size: 18, line: {width: 2}},
    },
    {
      mode: "text", textposition: "middle right", hoverinfo: "skip", cliponaxis: false,
      x: rows.map(() => first), y: folds.map((fold) => fold - 0.42),
      text: rows.map((it) => `${count(it.n_train)} training and ${count(it.n_validation)} validation rows`),
    },
  ];
}

function addKey(legend, name, color, dash, width) {
  const entry = legend.appendChild(document.createElement("span"));
  entry.innerHTML = '<svg width="26" height="10"><line y1="5" y2="5" x2="26"/></svg>';
  Object.assign(entry.querySelector("line").style, {stroke: color, strokeWidth: width, strokeDasharray: dash});
  entry.append(name);
}

function draw(chart) {
  const spec = JSON.parse(chart.firstElementChild.textContent), legend = chart.previousElementSibling;
  const traces = spec.kind === "folds" ? foldTraces(spec) : seriesTraces(spec);
  for (const trace of traces.filter((it) => it.key)) {
    const isLine = trace.type === "scatter";
    addKey(legend, trace.key, (trace.line ?? trace.marker).color, isLine ? trace.line.dash : "", isLine ? trace.line.width : 9);
    // A long name is broken, since a hover label cannot leave its figure.
    const name = trace.key.match(/.{1,32}/gu).map(asText).join("<br>");
    Object.assign(trace, {meta: name, hovertemplate: "%{meta}<br>%{x}: %{y}<extra></extra>"});
  }
  const shapes = (spec.marks ?? []).map(({label, x, y}, place) => ({
    type: "line", line: {color: label ? colourOf(label, place) : "#000", width: 1.2, dash: "dot"},
    ...(x === undefined ? {xref: "paper", x0: 0, x1: 1, y0: y, y1: y} : {yref: "paper", y0: 0, y1: 1, x0: x, x1: x}),
  }));
  if (shapes.length) addKey(legend, spec.marks_are, GREY, "2px,3px", 1.2);

  const isDate = /^\d{4}-\d\d-\d\d/.test(traces[0].x[0]);
  const axis = (text, more) => ({title: {text, standoff: 8}, automargin: true, fixedrange: true, hoverformat: ",.4~f", ...more});
  if (spec.kind === "folds") chart.style.height = `${7 + 2.9 * spec.rows.length}rem`;
  Plotly.newPlot(chart, traces, {
    font: {family: "system-ui, sans-serif"}, margin: {t: 8, r: 12, b: 40, l: 50},
    showlegend: false, dragmode: false, shapes,
    xaxis: axis(spec.x, {...(isDate && {hoverformat: "%Y-%m-%d"}), ...spec.xaxis}),
    yaxis: axis(spec.y, spec.yaxis),
  }, {responsive: true, displayModeBar: false});
}

const charts = [...document.querySelectorAll(".chart")];
charts.forEach(draw);
const fit = () => charts.forEach((chart) => Plotly.relayout(chart, {width: chart.clientWidth}));
matchMedia("print").addEventListener("change", fit);
addEventListener("resize", fit);
