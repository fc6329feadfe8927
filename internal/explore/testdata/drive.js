// Helpers for the scripts of browser_test.go, which use the page as a person would.

const $ = selector => document.querySelector(selector);
const texts = selector => [...document.querySelectorAll(selector)].map(node => node.textContent.replace(/\s+/g, " ").trim());
const find = (selector, text) => [...document.querySelectorAll(selector)].find(node => node.textContent.includes(text));
const hover = node => node.dispatchEvent(new MouseEvent("mousemove", { bubbles: true }));
const click = node => node.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
const press = (pane, ...keys) => keys.forEach(key => $(`#${pane} .scroller`).dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })));
const lit = pane => texts(`#${pane} .lit`).join(" | ");

const report = [];
const see = (...values) => report.push(values.join(" ; "));

function drive(script) {
  try {
    script();
  } catch (error) {
    see(error.stack);
  }
  document.body.dataset.report = encodeURIComponent(report.join("\n"));
}
