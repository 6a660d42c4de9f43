// Draws each [data-chart]. plotly is large, so it is fetched only once a page has something to draw.

const source = document.currentScript.dataset.plotly;
let library = null;

function plotly() {
  library ??= new Promise((resolve) => {
    document.head.append(Object.assign(document.createElement("script"), { src: source, onload: resolve }));
  });
  return library;
}

async function draw() {
  for (const element of document.querySelectorAll("[data-chart]")) {
    await plotly();
    const { data, layout } = JSON.parse(element.dataset.chart);
    const style = getComputedStyle(element);
    const line = style.getPropertyValue("--line");
    const axis = { gridcolor: line, zerolinecolor: line, automargin: true, fixedrange: true };
    const themed = {
      height: 360,
      margin: { l: 10, r: 30, t: 30, b: 10 },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      font: { color: style.getPropertyValue("--quiet"), family: style.fontFamily, size: 12 },
      legend: { orientation: "h", yanchor: "bottom", y: 1.02, traceorder: "normal" },
      ...layout,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
    };
    element.hidden = false;
    element.style.height = `${themed.height}px`; // a responsive chart takes its element's height
    Plotly.react(element, data, themed, { displayModeBar: false, showSendToCloud: false, responsive: true });
  }
}

draw();
document.addEventListener("htmx:afterSettle", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
