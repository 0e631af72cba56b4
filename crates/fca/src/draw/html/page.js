const byId = (id) => document.getElementById(id);
const svg = document.querySelector("svg");
const background = svg.firstElementChild;
const members = JSON.parse(byId("members").textContent);

// The order

const concepts = [...svg.querySelectorAll(".concept")].map((element, index) => (
  { element, index, above: [], below: [], edges: [], x: 0, y: 0 }
));
const edges = [...svg.querySelectorAll("[data-lower]")].map((element) => {
  const [lower, upper] = [concepts[element.dataset.lower], concepts[element.dataset.upper]];
  const corners = [...element.points].map(({ x, y }) => ({ x, y }));
  const edge = { element, lower, upper, corners };
  lower.above.push(upper);
  upper.below.push(lower);
  lower.edges.push(edge);
  upper.edges.push(edge);
  return edge;
});

/** A concept with all that are "above" or "below" it. */
function reach(concept, direction) {
  const reached = new Set([concept]);
  for (const next of reached) next[direction].forEach((neighbour) => reached.add(neighbour));
  return reached;
}

/** Whether a concept has the name at `place`. A set has four places to a hexadecimal digit. */
function has(kind, concept, place) {
  return (parseInt(members[kind].sets[concept.index][place >> 2] ?? "0", 16) >> (place & 3)) & 1;
}

// Choosing and searching

function choose(chosen) {
  const [above, below] = ["above", "below"].map((direction) => (chosen ? reach(chosen, direction) : new Set()));
  const light = (element, isAbove, isBelow) => {
    element.classList.toggle("above", isAbove);
    element.classList.toggle("below", isBelow);
    element.classList.toggle("dim", Boolean(chosen) && !isAbove && !isBelow);
  };
  for (const concept of concepts) {
    light(concept.element, above.has(concept), below.has(concept));
    concept.element.classList.toggle("chosen", concept === chosen);
  }
  for (const { element, lower, upper } of edges) light(element, above.has(lower), below.has(upper));

  byId("hint").hidden = Boolean(chosen);
  byId("details").hidden = !chosen;
  if (!chosen) return;
  for (const [kind, heading] of [["attributes", "Attributes"], ["objects", "Objects"]]) {
    const names = members[kind].names.filter((_, place) => has(kind, chosen, place));
    byId(`${kind}-count`).textContent = `${heading}: ${names.length}`;
    byId(kind).textContent = names.join("\n");
  }
}

/** The highest concepts with an attribute that holds `text`, and the lowest with such an object. */
function find(text) {
  const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = plain(text.trim());
  if (!wanted) return [];
  const found = new Set();
  for (const [kind, direction] of [["attributes", "above"], ["objects", "below"]]) {
    const names = members[kind].names.map(plain);
    // A whole name comes first, or "u1" could not be told from "u10".
    const matches = names.includes(wanted) ? (name) => name === wanted : (name) => name.includes(wanted);
    const places = [...names.keys()].filter((place) => matches(names[place]));
    for (const concept of concepts) {
      const isOwn = (place) => has(kind, concept, place) && !concept[direction].some((other) => has(kind, other, place));
      if (places.some(isOwn)) found.add(concept);
    }
  }
  return [...found];
}

let found = [];
byId("search").addEventListener("input", ({ target }) => {
  found = find(target.value);
  for (const concept of concepts) concept.element.classList.toggle("found", found.includes(concept));
  byId("found").textContent = target.value.trim() && `${found.length} found${found.length ? "; Enter goes to the next" : ""}`;
});
byId("search").addEventListener("keydown", ({ key }) => {
  if (key !== "Enter" || !found.length) return;
  const next = found.shift();
  found.push(next);
  choose(next);
  const { x, y, width, height } = next.element.getBBox();
  view.x = next.x + x + (width - view.width) / 2;
  view.y = next.y + y + (height - view.height) / 2;
});
for (const concept of concepts) {
  concept.element.tabIndex = 0;
  concept.element.addEventListener("keydown", ({ key }) => key === "Enter" && choose(concept));
}
document.addEventListener("keydown", ({ key }) => key === "Escape" && choose(null));

// Zooming

const view = svg.viewBox.baseVal;
background.remove();

/** Where the pointer is, in the picture's own coordinates. */
const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

/** The picture as it is arranged, with a margin. */
function bounds() {
  const { x, y, width, height } = svg.getBBox();
  return { x: x - 10, y: y - 10, width: width + 20, height: height + 20 };
}

function zoom(factor, { x, y } = { x: view.x + view.width / 2, y: view.y + view.height / 2 }) {
  Object.assign(view, {
    x: x - (x - view.x) / factor,
    y: y - (y - view.y) / factor,
    width: view.width / factor,
    height: view.height / factor,
  });
}

/** Shows all of the picture, but a small one at no more than one and a half times its size. */
function fit() {
  Object.assign(view, bounds());
  zoom(Math.min(1, 1.5 / svg.getScreenCTM().a));
}

svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 500), pointOf(event));
}, { passive: false });
byId("zoom-in").addEventListener("click", () => zoom(1.4));
byId("zoom-out").addEventListener("click", () => zoom(1 / 1.4));
byId("fit").addEventListener("click", fit);
fit();

// Dragging

/** Moves a set of concepts, but only so far that every edge still leads downwards. */
function move(moved, dx, dy) {
  const touched = new Set([...moved].flatMap((concept) => concept.edges));
  for (const { lower, upper, corners } of touched) {
    const room = Math.max(0, corners.at(-1).y + lower.y - corners[0].y - upper.y - 15);
    if (!moved.has(lower)) dy = Math.min(dy, room);
    if (!moved.has(upper)) dy = Math.max(dy, -room);
  }
  for (const concept of moved) {
    concept.x += dx;
    concept.y += dy;
    concept.element.setAttribute("transform", `translate(${concept.x} ${concept.y})`);
  }
  // An edge keeps its bends, and stretches evenly between its ends.
  for (const { element, lower, upper, corners } of touched) {
    const points = corners.map(({ x, y }) => {
      const along = (y - corners[0].y) / (corners.at(-1).y - corners[0].y);
      return [x + upper.x + along * (lower.x - upper.x), y + upper.y + along * (lower.y - upper.y)];
    });
    element.setAttribute("points", points.join(" "));
  }
}

let drag = null;
svg.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  const concept = concepts.find(({ element }) => element.contains(event.target));
  const { x, y } = pointOf(event);
  const moved = concept && (event.shiftKey ? reach(concept, "below") : new Set([concept]));
  drag = { concept, moved, start: event, grip: { x: x - (concept?.x ?? 0), y: y - (concept?.y ?? 0) }, isClick: true };
  svg.setPointerCapture(event.pointerId);
});
svg.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const { concept, moved, start, grip } = drag;
  // A hand shakes a little in a click.
  drag.isClick &&= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < 4;
  if (drag.isClick) return;
  const { x, y } = pointOf(event);
  if (concept) move(moved, x - grip.x - concept.x, y - grip.y - concept.y);
  else Object.assign(view, { x: view.x + grip.x - x, y: view.y + grip.y - y });
});
svg.addEventListener("pointerup", () => drag?.isClick && choose(drag.concept));
svg.addEventListener("lostpointercapture", () => { drag = null; });

// Saving

byId("save").addEventListener("click", () => {
  const [copy, area] = [svg.cloneNode(true), bounds()];
  copy.setAttribute("viewBox", Object.values(area).join(" "));
  copy.setAttribute("width", area.width);
  copy.setAttribute("height", area.height);
  for (const [name, value] of Object.entries(area)) background.setAttribute(name, value);
  copy.prepend(background);
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "diagram.svg" }).click();
});
