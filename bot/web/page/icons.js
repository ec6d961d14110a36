// Line icons on a grid of 20.

const PATHS = {
  alert: "M10 3 2.5 16.5h15zM10 8.5v3.5M10 14.3v.1",
  attach: "M15.5 9.5l-5.6 5.6a3.5 3.5 0 0 1-5-5l6-6a2.3 2.3 0 0 1 3.3 3.3l-5.9 5.9a1.1 1.1 0 0 1-1.6-1.6l5.2-5.2",
  check: "M4 10.5l4 4 8-9",
  close: "M5 5l10 10M15 5 5 15",
  copy: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  document: "M5 2.5h6.5l4 4v11H5zM8 10.5h4.5M8 13.5h4.5",
  fold: "M8 5l5 5-5 5",
  menu: "M3 5.5h14M3 10h14M3 14.5h14",
  out: "M8 5H4v11h11v-4M11 3.5h5.5V9M16.5 3.5 9 11",
  plus: "M10 4v12M4 10h12",
  pulse: "M2 10.5h3.5l2.2-6 4.3 11 2.3-5H18",
  search: "M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM13 13l4 4",
  send: "M10 16V4M5 9l5-5 5 5",
  stop: "M6 6h8v8H6z",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6l.7-10.5",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", `icon-${name}`);
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
