// Uses the page of pond.cxt as a reader would, from a local file.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = '</script><b>"&amp;\\';
const address = pathToFileURL(process.env.PAGE).href;

/** Runs `steps` on a fresh page, which must report no error and ask for no other file. */
function onPage(name, steps) {
  test(name, async () => {
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
    try {
      const [page, faults] = [await browser.newPage({ offline: true }), []];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => request.url() !== address && faults.push(request.url()));
      await page.goto(address);
      await steps(page);
      assert.deepEqual(faults, []);
    } finally {
      await browser.close();
    }
  });
}

const circle = (page, name) => page.locator(".concept", { hasText: name }).locator("circle");

/** The first line of text of each concept that `selector` picks. */
const named = (page, selector) => page.$$eval(`.concept${selector}`, (all) => (
  all.map((concept) => concept.querySelector("text")?.textContent.trim() ?? "").sort()
));

async function centre(page, name) {
  const { x, y, width, height } = await circle(page, name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, { x, y }, dx, dy) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 3 });
  await page.mouse.up();
}

function assertMoved(from, to, dx, dy) {
  assert.ok(Math.hypot(to.x - from.x - dx, to.y - from.y - dy) < 1, JSON.stringify({ from, to }));
}

onPage("a click lights up what is above and below, and lists the members", async (page) => {
  await circle(page, "duck").click();
  assert.deepEqual(await named(page, ".above"), [MARKUP, "duck, Möwe", "flies", "swims"]);
  assert.deepEqual(await named(page, ".below"), ["", "duck, Möwe"]);
  assert.deepEqual(await named(page, ".dim"), ["hunts at night"]);
  assert.equal(await page.locator("polyline.above").count(), 4);
  assert.equal(await page.locator("polyline.below").count(), 1);
  assert.equal(await page.innerText("#attributes"), "swims\nflies");
  assert.equal(await page.innerText("#objects"), "duck\nMöwe");
  await page.keyboard.press("Escape");
  assert.deepEqual(await named(page, ".dim"), []);
});

onPage("names stay text", async (page) => {
  await circle(page, MARKUP).click();
  assert.equal(await page.innerText("#objects"), `frog\nduck\nowl\nMöwe\n${MARKUP}`);
  assert.equal(await page.locator("b").count(), 0);
});

onPage("a search finds the concepts that introduce a name", async (page) => {
  for (const [text, found] of [["MOWE", ["duck, Möwe"]], ["fl", ["flies"]], ["heron", []], ["i", [MARKUP, "flies", "hunts at night", "swims"]]]) {
    await page.fill("#search", text);
    assert.deepEqual(await named(page, ".found"), found);
  }
  await page.fill("#search", "owl");
  await page.keyboard.press("Enter");
  assert.equal(await page.innerText("#attributes"), "flies\nhunts at night");
});

onPage("the wheel zooms at the pointer, and the background pans", async (page) => {
  const [start, width] = [await centre(page, "duck"), async () => (await circle(page, "duck").boundingBox()).width];
  const [small, view] = [await width(), await page.getAttribute("svg", "viewBox")];
  await page.mouse.move(start.x, start.y);
  await page.mouse.wheel(0, -300);
  await page.waitForFunction((view) => document.querySelector("svg").getAttribute("viewBox") !== view, view);
  assert.ok(await width() > 1.5 * small);
  await drag(page, { x: 5, y: 100 }, 40, 30);
  assertMoved(start, await centre(page, "duck"), 40, 30);
  await page.click("#fit");
  assertMoved(start, await centre(page, "duck"), 0, 0);
});

onPage("a concept cannot be dragged above an upper neighbour, and Shift takes along all below", async (page) => {
  await drag(page, await centre(page, "duck"), 0, -200);
  const [duck, swims, flies] = await Promise.all(["duck", "swims", "flies"].map((name) => centre(page, name)));
  assert.ok(duck.y > Math.max(swims.y, flies.y));
  await page.keyboard.down("Shift");
  await drag(page, flies, 30, 10);
  assertMoved(duck, await centre(page, "duck"), 30, 10);
  assertMoved(swims, await centre(page, "swims"), 0, 0);
});

onPage("the SVG is saved as it is arranged, with its edges attached", async (page) => {
  const start = await centre(page, "swims");
  await drag(page, start, -250, 10);
  assertMoved(start, await centre(page, "swims"), -250, 10);
  await page.click("#zoom-in");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const saved = await page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const concepts = [...svg.querySelectorAll(".concept")];
    const centres = concepts.map((concept) => {
      const { cx, cy } = concept.querySelector("circle");
      return new DOMPoint(cx.baseVal.value, cy.baseVal.value).matrixTransform(concept.transform.baseVal.consolidate()?.matrix);
    });
    const gaps = [...svg.querySelectorAll("polyline")].flatMap(({ points, dataset }) => (
      [[points[0], centres[dataset.upper]], [points[points.length - 1], centres[dataset.lower]]]
    )).map(([end, centre]) => Math.hypot(end.x - centre.x, end.y - centre.y));
    const { x, y, width, height } = svg.viewBox.baseVal;
    return {
      moved: concepts.filter((concept) => concept.hasAttribute("transform")).length,
      attached: gaps.filter((gap) => gap < 0.2).length,
      inView: centres.filter((at) => at.x > x && at.x < x + width && at.y > y && at.y < y + height).length,
    };
  }, await readFile(await download.path(), "utf8"));
  assert.deepEqual(saved, { moved: 1, attached: 14, inView: 6 });
});
