// A FlowPane draws the graph of one code object: that of the instruction most closely pointed at.
// Only the strip in view is in the document, so a function's length costs nothing.
class FlowPane extends Pane {
  static ROW = 16; // these three are those of the layout, in internal/view
  static WIDTH = 336;
  static PADDING = 8;

  constructor(id, onPoint) {
    super(id, onPoint);
    this.sheet = element("div", "sheet");
    this.scroller.append(this.sheet);
  }

  load({ codes }) { this.draw(codes.find(code => code.name === this.code?.name) ?? codes[0]); }

  follow(code) { if (code && code !== this.code) this.draw(code); }

  draw(code) {
    const { ROW, WIDTH, PADDING } = FlowPane;
    Object.assign(this, { code, items: code?.instructions ?? [], cursor: 0, tops: [] });
    this.section.querySelector("small").textContent = code?.title ?? "";
    code?.blocks.forEach(([first, end], i) => {
      for (let index = first; index < end; index++) this.tops[index] = code.drawing.tops[i] + (index - first + 1) * ROW + PADDING / 2;
    });
    this.paint();
    if (code) this.scroller.scrollTo((code.drawing.left + WIDTH / 2) * this.scale - this.scroller.clientWidth / 2, 0);
  }

  // The picture shrinks to fit, but stays legible.
  get scale() { return Math.max(0.8, Math.min(1, this.scroller.clientWidth / this.code.drawing.width)); }

  subjectOf(instruction) { return instructionSubject(instruction); }

  light(instruction, subject) { return lightInstruction(instruction, subject); }

  top(index) { return this.tops[index] * this.scale; }

  paint() {
    this.sheet.hidden = !this.code;
    if (!this.code) return this.sheet.replaceChildren();
    const { scale, scroller: { scrollTop, clientHeight }, code: { drawing: { width, height, tops, arrows } } } = this;
    const spare = 10 * ROW_HEIGHT;
    const from = Math.max(0, scrollTop / scale - spare), to = Math.max(from, Math.min(height, (scrollTop + clientHeight) / scale + spare));
    const picture = shape("svg", { width: width * scale, height: (to - from) * scale, viewBox: `0 ${from} ${width} ${to - from}` },
      ...["next", "jump", "exception"].map(kind => arrowhead(`head-${kind}`, kind)));
    const first = Math.max(0, firstIndex(tops, top => top > from) - 1), end = firstIndex(tops, top => top > to);
    for (let number = first; number < end; number++) picture.append(this.block(number, from, to));
    for (const { kind, path, from: sources, to: goal } of arrows) {
      if (Math.min(sources[0], goal) > end || Math.max(sources.at(-1), goal) < first) continue;
      picture.append(shape("path", { class: `arrow ${kind}`, d: path, "marker-end": `url(#head-${kind})` }));
    }
    Object.assign(this.sheet.style, { width: `${Math.floor(width * scale)}px`, height: `${height * scale}px`, paddingTop: `${from * scale}px` });
    this.sheet.replaceChildren(picture);
    this.scroller.setAttribute("aria-activedescendant", `flow-${this.cursor}`);
  }

  // block draws a box, with those of its instructions that lie between two heights.
  block(number, from, to) {
    const { ROW, WIDTH, PADDING } = FlowPane;
    const [first, end, title] = this.code.blocks[number], x = this.code.drawing.left, y = this.code.drawing.tops[number];
    const group = shape("g", {},
      shape("rect", { class: "box", x, y, width: WIDTH, height: (end - first + 1) * ROW + PADDING, rx: 5 }),
      shape("text", { class: "title", x: x + PADDING, y: y + ROW }, title));
    for (let index = first + Math.max(0, Math.floor((from - y) / ROW) - 1); index < end && this.tops[index] < to; index++) {
      const instruction = this.items[index], top = this.tops[index];
      const text = `${String(instruction.offset).padStart(4)} ${instruction.opname} ${instruction.operand}`;
      group.append(
        shape("rect", {
          class: `step ${this.lightClass(instruction)}`, id: `flow-${index}`, role: "option", "aria-label": text, "data-index": index,
          x: x + 1, y: top, width: WIDTH - 2, height: ROW,
        }),
        shape("text", { x: x + PADDING, y: top + ROW - 4 }, text.length > 44 ? `${text.slice(0, 43)}…` : text));
    }
    return group;
  }
}
