// A Stepper walks through a recorded run, which package trace describes. Each step
// is a whole picture, so going back is the same as going forward.
class Stepper {
  // With the cells under the functions, an arrow seldom has to cross a column.
  static COLUMNS = [{ frame: "Frames" }, { function: "Functions", cell: "Cells" }, { code: "Code objects" }];

  constructor(recording, version, onStep) {
    Object.assign(this, { recording, version, onStep, position: 0 });
    this.section = document.getElementById("stepper");
    this.diagram = this.section.querySelector(".diagram");
    this.slider = document.getElementById("position");
    this.slider.max = recording.steps.length;
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    document.getElementById("back").addEventListener("click", () => this.go(this.position - 1));
    document.getElementById("forward").addEventListener("click", () => this.go(this.position + 1));
    this.section.addEventListener("keydown", event => {
      const move = { ArrowRight: 1, ArrowLeft: -1, End: Infinity, Home: -Infinity }[event.key];
      if (!move || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.go(this.position + move);
    });
    new ResizeObserver(() => this.drawArrows()).observe(this.diagram);
  }

  // go shows the machine before an instruction or, one past the last, how the run ended.
  go(position) {
    const { steps, boxes, output, ending } = this.recording;
    this.position = this.slider.value = Math.max(0, Math.min(steps.length, position));
    const step = steps[this.position], boxesOf = at => (steps[at]?.boxes ?? []).map(number => boxes[number]);
    const printed = this.section.querySelector("pre");
    printed.textContent = output.slice(0, step?.printed);
    printed.scrollTop = printed.scrollHeight;
    this.section.querySelector("output").value = step ? `step ${this.position + 1} of ${steps.length}` : "the end";
    const next = this.onStep(step);
    this.section.querySelector("small").textContent = step ? `Python ${this.version}, before ${next}` : ending;
    this.drawBoxes(boxesOf(step ? this.position : this.position - 1), boxesOf(this.position - 1));
  }

  drawBoxes(boxes, earlier) {
    const age = box => Number(box.id.split(" ")[1]); // boxes keep their places from step to step
    const running = boxes.findLast(box => box.kind === "frame");
    this.nodes = new Map(boxes.map(box => [box.id, this.box(box, earlier.find(other => other.id === box.id), box === running)]));
    const group = ([kind, heading]) => {
      const members = boxes.filter(box => box.kind === kind).sort((a, b) => (kind === "frame" ? 0 : age(a) - age(b)));
      return members.length ? [element("h3", "", heading), ...members.map(box => this.nodes.get(box.id))] : [];
    };
    this.diagram.replaceChildren(...Stepper.COLUMNS.map(kinds => element("div", "column", ...Object.entries(kinds).flatMap(group))));
    this.drawArrows();
    const scroller = this.diagram.parentNode, node = this.nodes.get(running?.id);
    if (node) scroller.scrollTop = Math.max(0, node.offsetTop + node.offsetHeight + ROW_HEIGHT - scroller.clientHeight);
  }

  box({ title, fields }, earlier, running) {
    const width = fields.reduce((widest, { name }) => Math.min(14, Math.max(widest, name.length)), 0);
    const rows = fields.map(({ name, text, to }) => {
      const same = earlier?.fields.some(field => field.name === name && field.text === text);
      const row = element("div", same ? "" : "changed", span("faint", `${name.padEnd(width)} `), span(to ? `to-${to.split(" ")[0]}` : "", visible(text)));
      row.title = text;
      if (to) row.dataset.to = to;
      return row;
    });
    return element("div", running ? "object current" : "object", element("h4", "", title), ...rows);
  }

  // drawArrows joins the right edge of each field to the title of the box that it points at.
  drawArrows() {
    const origin = this.diagram.getBoundingClientRect();
    const picture = shape("svg", { "aria-hidden": true }, ...["function", "cell", "code"].map(kind => arrowhead(`head-to-${kind}`, `to-${kind}`)));
    for (const row of this.diagram.querySelectorAll("[data-to]")) {
      const from = row.getBoundingClientRect(), to = this.nodes.get(row.dataset.to).firstChild.getBoundingClientRect();
      const ahead = to.left > from.right, kind = `to-${row.dataset.to.split(" ")[0]}`;
      const [x1, y1] = [from.right - origin.left, from.top + from.height / 2 - origin.top];
      const [x2, y2] = [(ahead ? to.left : to.right) - origin.left, to.top + to.height / 2 - origin.top];
      const bend = ahead ? (x2 - x1) / 2 : Math.min(80, 20 + Math.abs(y2 - y1) / 3);
      const d = `M${x1} ${y1}C${x1 + bend} ${y1} ${ahead ? x2 - bend : x2 + bend} ${y2} ${x2} ${y2}`;
      picture.append(shape("path", { class: `arrow ${kind}`, d, "marker-end": `url(#head-${kind})` }));
    }
    this.diagram.querySelector("svg")?.remove();
    this.diagram.prepend(picture);
  }
}

