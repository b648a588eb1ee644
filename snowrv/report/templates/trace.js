// Only the rows in view exist, and the cycle axis is fitted to them.
const ROW_PX = 20;
const CYCLE_PX = { least: 2, most: 14 };
const [rows, extent, detail, origin] = ["rows", "extent", "detail", "origin"].map((id) => document.getElementById(id));
const firstIndex = instructions[0].index;
let chosen = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const stalledFor = (it) => it.stalls.reduce((sum, stall) => sum + (stall.cause === "drain" ? 0 : stall.cycles), 0);
const reason = (stall) => `${stall.cycles ?? ""} ${causes[stall.cause]}`.trim();
const waitsOf = (it) => [...it.awaited, ...it.stalls];

function bar(it, start, scale) {
  const begins = it.issue + it.queued;
  const spans = { stalled: [it.dispatch ?? it.issue - stalledFor(it), it.issue], queued: [it.issue, begins], holding: [begins, begins + it.holds], waiting: [begins + it.holds, it.done], finished: [it.done, it.commit ?? it.done] };
  const parts = Object.entries(spans).map(([className, [from, to]]) =>
    element("i", { className, style: `left: ${(from - start) * scale}px; width: ${Math.max(0, to - from) * scale}px` }));
  return element("span", { className: "bar" }, ...parts);
}

function draw() {
  const top = Math.min(Math.floor(rows.scrollTop / ROW_PX), instructions.length - 1);
  const inView = instructions.slice(top, top + Math.ceil(rows.clientHeight / ROW_PX) + 1);
  const start = inView[0].dispatch ?? inView[0].issue - Math.min(stalledFor(inView[0]), 8);
  const cycles = Math.max(...inView.map((it) => it.commit ?? it.done)) - start;
  const scale = Math.max(CYCLE_PX.least, Math.min(CYCLE_PX.most, Math.floor(origin.clientWidth / cycles)));
  rows.style.setProperty("--cycle", `${scale * Math.ceil(8 / scale)}px`);
  const awaited = waitsOf(instructions[chosen]).map((stall) => stall.index);
  origin.textContent = `cycles from ${start}`;
  extent.replaceChildren(...inView.map((it, offset) => {
    const mark = top + offset === chosen ? "chosen" : awaited.includes(it.index) ? "awaited" : "";
    const waited = waitsOf(it).map((stall) => reason(stall) + (stall.text ? ` #${stall.index}` : "")).join("; ");
    const cells = [it.index, it.text, it.issue, it.done].map((text) => element("span", {}, text));
    const properties = { className: `row ${mark}`, style: `top: ${(top + offset) * ROW_PX}px`, onclick: () => choose(top + offset) };
    return element("div", properties, ...cells, bar(it, start, scale), element("span", {}, waited));
  }));
  document.getElementById("heading").scrollLeft = rows.scrollLeft;
}

function stallLine(stall) {
  const line = element("p", {}, `Waited ${reason(stall)} `);
  const name = `#${stall.index} ${stall.text}`;
  if (stall.text && stall.index < firstIndex) line.append(`${name}, before this window`);
  else if (stall.text) line.append(element("button", { onclick: () => choose(stall.index - firstIndex) }, name));
  return line;
}

function choose(position) {
  chosen = Math.max(0, Math.min(position, instructions.length - 1));
  const it = instructions[chosen];
  const lanes = it.lanes.map((lane, number) => element("span", {}, element("small", {}, `lane ${number}`), lane));
  detail.replaceChildren(
    element("p", {}, element("b", {}, `#${it.index} ${it.text}`), ` at ${it.place}`, it.commit === null ? "" : `, dispatched in cycle ${it.dispatch} and committed in ${it.commit}`),
    ...waitsOf(it).map(stallLine),
    element("p", {}, it.addresses.length ? `Accessed ${it.addresses.join(" ")}` : ""),
    element("div", { id: "lanes" }, ...lanes));
  const y = chosen * ROW_PX;
  if (y < rows.scrollTop || y + ROW_PX > rows.scrollTop + rows.clientHeight) rows.scrollTop = y - rows.clientHeight / 2;
  draw();
}

extent.style.height = `${instructions.length * ROW_PX}px`;
rows.onscroll = window.onresize = draw;
rows.onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  choose(chosen + step);
};
document.getElementById("go-to").onchange = (event) => choose(Math.round(event.target.value) - firstIndex);
document.getElementById("next-stall").onclick = () => {
  const next = instructions.findIndex((it, position) => position > chosen && it.stalls.length > 0);
  if (next >= 0) choose(next);
};
choose(0);
