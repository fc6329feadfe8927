// Building blocks. All text enters the page as text nodes, never as markup.

const ROW_HEIGHT = 18;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const span = (className, text) => element("span", className, String(text));

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const arrowhead = (id, className) =>
  shape("marker", { id, class: className, viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" },
    shape("path", { d: "M0 0L8 4L0 8z", fill: "currentColor" }));

// firstIndex returns the first index of a sorted array at which test holds.
function firstIndex(items, test) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

// How closely an item belongs to what is being pointed at.
const DARK = 0, NEAR = 1, LIT = 2;
const LIGHT_CLASSES = ["", "near", "lit"];

// A Pane is a scrolling list of items that the pointer and the keyboard can
// choose from. A subclass supplies:
//
//   subjectOf(item)       what choosing the item points at
//   light(item, subject)  DARK, NEAR or LIT
//   top(index), paint()   where an item is, and how all are drawn
class Pane {
  items = [];
  cursor = 0;
  subject = null;

  constructor(id, onPoint) {
    this.section = document.getElementById(id);
    this.scroller = element("div", "scroller");
    this.scroller.tabIndex = 0;
    this.scroller.role = "listbox";
    this.scroller.ariaLabel = this.section.querySelector("h2").firstChild.textContent.trim();
    this.section.append(this.scroller);
    this.onPoint = onPoint;
    this.scroller.addEventListener("scroll", () => this.paint());
    new ResizeObserver(() => this.paint()).observe(this.scroller);
    this.scroller.addEventListener("mousemove", event => this.pointAt(event, false));
    this.scroller.addEventListener("mousedown", event => this.pointAt(event, true));
    this.scroller.addEventListener("keydown", event => {
      if (!event.altKey && !event.ctrlKey && !event.metaKey && this.press(event.key)) event.preventDefault();
    });
  }

  pointAt(event, hold) {
    const index = event.target.closest("[data-index]")?.dataset.index;
    if (index === undefined || (!hold && index === this.hovered)) return;
    this.hovered = index;
    this.choose(Number(index), hold);
  }

  choose(index, hold) {
    if (hold) this.cursor = index;
    this.onPoint(this.subjectOf(this.items[index]), this, hold);
  }

  press(key) {
    const page = Math.floor(this.scroller.clientHeight / ROW_HEIGHT) - 1;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity, Enter: 0, " ": 0 }[key];
    if (step === undefined || !this.items.length) return false;
    const index = Math.max(0, Math.min(this.items.length - 1, this.cursor + step));
    this.reveal(index, false);
    this.choose(index, true);
    return true;
  }

  // show lights what belongs to subject. Unless it was chosen here, the closest match comes into view.
  show(subject, chosenHere) {
    this.subject = subject;
    if (!chosenHere) {
      this.hovered = undefined;
      const best = subject ? this.closest() : -1;
      if (best >= 0) this.reveal(this.cursor = best, true);
    }
    this.paint();
  }

  closest() {
    const lit = this.items.findIndex(item => this.light(item, this.subject) === LIT);
    return lit >= 0 ? lit : this.items.findIndex(item => this.light(item, this.subject) === NEAR);
  }

  lightClass(item) {
    return this.subject ? LIGHT_CLASSES[this.light(item, this.subject)] : "";
  }

  reveal(index, withContext) {
    const top = this.top(index), { scrollTop, clientHeight } = this.scroller;
    const margin = withContext ? ROW_HEIGHT : 0;
    if (top >= scrollTop && top + ROW_HEIGHT + margin <= scrollTop + clientHeight) return;
    if (withContext) this.scroller.scrollTop = top - Math.round(clientHeight / 3 / ROW_HEIGHT) * ROW_HEIGHT;
    else this.scroller.scrollTop = top < scrollTop ? top : top + ROW_HEIGHT - clientHeight;
  }
}

// A List is a Pane with a row for each item. Only the rows in view are in the
// document, so a file's length costs nothing. A subclass supplies cells(item).
class List extends Pane {
  constructor(id, onPoint) {
    super(id, onPoint);
    this.rows = element("div", "rows");
    this.scroller.append(this.rows);
  }

  fill(items) {
    this.items = items;
    this.cursor = Math.max(0, Math.min(this.cursor, items.length - 1));
    this.rows.style.height = `${items.length * ROW_HEIGHT}px`;
  }

  top(index) { return index * ROW_HEIGHT; }

  paint() {
    const spare = 10, { scrollTop, clientHeight } = this.scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - spare);
    const end = Math.min(this.items.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + spare);
    this.rows.style.paddingTop = `${first * ROW_HEIGHT}px`;
    this.rows.replaceChildren(...this.items.slice(first, end).map((item, i) => this.row(item, first + i)));
    this.scroller.setAttribute("aria-activedescendant", `${this.section.id}-${this.cursor}`);
  }

  row(item, index) {
    const classes = ["row", item.heading && "heading", this.lightClass(item), index === this.cursor && "cursor"];
    const row = element("div", classes.filter(Boolean).join(" "), ...this.cells(item));
    Object.assign(row, { id: `${this.section.id}-${index}`, role: "option", ariaSelected: index === this.cursor });
    row.dataset.index = index;
    return row;
  }
}

