/* Putting text on the page. It always goes in as text nodes, never as markup. */

const SHEET_CHARACTERS = 3000;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function embedded(root, name) {
  const block = root.querySelector(`script[data-name="${CSS.escape(name)}"]`);
  return block && JSON.parse(block.textContent);
}

/* Records count characters, as Python does; JavaScript counts a rare character or an emoji twice. */
function offsetsIn(text) {
  const wide = Array.from(text.matchAll(/[\uD800-\uDBFF]/g), (match, before) => match.index - before);
  return (offset) => offset + wide.filter((at) => at < offset).length;
}

/* The nodes for text[start, end). Ranges {start, end, className, id?} may overlap; inserts are {at, node}. */
function markedText(text, start, end, ranges, inserts) {
  const within = ranges.filter((range) => range.start < end && range.end > start);
  const edges = within.flatMap((range) => [Math.max(range.start, start), Math.min(range.end, end)]);
  const cuts = [...new Set([start, end, ...edges, ...inserts.map(({ at }) => at)])].sort((a, b) => a - b);
  return cuts.flatMap((cut, index) => {
    const nodes = inserts.filter(({ at }) => at === cut).map(({ node }) => node);
    if (cut >= end) return nodes;
    const words = text.slice(cut, cuts[index + 1]);
    const over = within.filter((range) => range.start <= cut && cut < range.end);
    if (!over.length) return [...nodes, words];
    const run = element(over.some((range) => range.marks) ? "mark" : "span", over.map((r) => r.className).join(" "), words);
    const cited = over.findLast((range) => range.id);
    if (cited) run.dataset.citation = cited.id;
    return [...nodes, run];
  });
}

/* Paragraphs in runs of a few screens. Only sheets near the screen are laid out, so length costs little. */
function sheets(paragraphs) {
  const made = [];
  let room = 0;
  for (const paragraph of paragraphs) {
    if (room <= 0) {
      made.push(element("div", "sheet"));
      room = SHEET_CHARACTERS;
    }
    made.at(-1).append(paragraph);
    room -= paragraph.textContent.length;
  }
  return made;
}

/* Scrolls one pane and nothing around it, and only when the target is not already in comfortable view. */
function reveal(pane, target, share = 0.35) {
  // Until a sheet is laid out its height is a guess, and one above the target would then push it away.
  const sheet = target.closest(".sheet");
  for (const near of pane.querySelectorAll(".near")) near.classList.remove("near");
  for (const near of [sheet, sheet?.previousElementSibling]) near?.classList.add("near");
  const frame = pane.getBoundingClientRect();
  const { top } = target.getBoundingClientRect();
  if (top < frame.top + frame.height * 0.15 || top > frame.top + frame.height * 0.7) {
    pane.scrollTop += top - frame.top - frame.height * share;
  }
}
