/* Citing decisions over time: favourable and neutral ones above the line, adverse ones below it. */

import { badge, count, h } from "./dom.js";

const GROUPS = [
  { tone: "verified", label: "Followed or explained", treatments: ["followed", "explained"], side: 1 },
  { tone: "unchecked", label: "Mentioned or unclassified", treatments: ["mentioned", "unclassified"], side: 1 },
  { tone: "error", label: "Overruled, reversed or vacated", treatments: ["overruled", "reversed", "vacated"], side: -1 },
  { tone: "warning", label: "Questioned, criticized or distinguished", treatments: ["questioned", "criticized", "distinguished"], side: -1 },
];
const [WIDTH, HEIGHT, AXIS, TALLEST_UNIT, WIDEST_BAR] = [900, 140, 24, 22, 40];

export const toneOf = (treatment) => GROUPS.find((group) => group.treatments.includes(treatment)).tone;

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function treatmentPlot(citing) {
  const dated = citing.filter((each) => each.year);
  if (dated.length === 0) return null;
  const years = dated.map((each) => each.year);
  const [earliest, latest] = [Math.min(...years), Math.max(...years)];
  const step = [1, 2, 5].find((span) => (latest - earliest) / span < 24) ?? 10;
  const first = earliest - (earliest % step);
  const periods = Array.from({ length: Math.floor((latest - first) / step) + 1 }, (_, index) => first + index * step);
  const within = (start, group) => dated.filter((each) => each.year >= start && each.year < start + step && toneOf(each.treatment) === group.tone).length;
  const tallest = (side) => Math.max(...periods.map((start) => GROUPS.reduce((sum, group) => sum + (group.side === side ? within(start, group) : 0), 0)));
  const unit = Math.min(TALLEST_UNIT, HEIGHT / (tallest(1) + tallest(-1)));
  const [line, floor, slot] = [tallest(1) * unit + 16, (tallest(1) + tallest(-1)) * unit + 16, WIDTH / periods.length];
  const width = Math.min(slot - 4, WIDEST_BAR);

  const column = (start, index) => {
    const centre = (index + 0.5) * slot;
    const reached = { 1: 0, [-1]: 0 };
    const bars = GROUPS.filter((group) => within(start, group)).map((group) => {
      const number = within(start, group);
      const y = group.side > 0 ? line - (reached[1] + number) * unit : line + reached[-1] * unit;
      reached[group.side] += number;
      const title = svg("title", {}, `${step > 1 ? `${start}–${start + step - 1}` : start}: ${number} ${group.label.toLowerCase()}`);
      return svg("rect", { class: group.tone, x: centre - width / 2, y, width, height: number * unit }, title);
    });
    const total = reached[1] ? [svg("text", { x: centre, y: line - reached[1] * unit - 4 }, reached[1])] : [];
    return [...bars, ...total, svg("text", { x: centre, y: floor + AXIS - 6 }, start)];
  };
  const label = `${count(dated.length, "citing decision")}, ${earliest} to ${latest}`;
  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${floor + AXIS}`, role: "img", "aria-label": label }, ...periods.flatMap(column));
  plot.append(svg("line", { x1: 0, x2: WIDTH, y1: line, y2: line }));
  const key = GROUPS.map((group) => [group, citing.filter((each) => toneOf(each.treatment) === group.tone).length]);
  return h("figure", {}, plot, h("figcaption", {}, key.map(([group, number]) => number > 0 && badge(group.tone, `${group.label}: ${number}`))));
}
