// Reads the page's data, and ties the panes together.

const readSection = id => JSON.parse(document.getElementById(id)?.textContent ?? "null");
const index = readSection("index");

// readTarget turns a target's arrays, which package explore describes, into objects.
function readTarget(target) {
  const { source } = index;
  const back = readSection(`section-${target.back}`) ?? { codes: [], scopes: [], variables: [] };
  const codes = back.codes.map(readCode);
  const variables = back.variables.map(({ mentions, instructions }) => (
    { mentions, instructions: new Set(instructions.map(([code, i]) => codes[code].instructions[i])) }));
  return {
    source,
    codes,
    tokens: (readSection(`section-${target.tokens}`) ?? []).map(([start, end, type]) => ({ start, end, type, text: source.slice(start, end) })),
    nodes: (readSection(`section-${target.tree}`) ?? []).map(([start, end, depth, field, kind, details]) => (
      { start, end, depth, field, kind, details })),
    scopes: back.scopes.map(({ at: [start, end], depth, title, symbols }) => {
      const width = symbols.reduce((widest, [name]) => Math.min(16, Math.max(widest, name.length)), 0);
      return {
        heading: true, start, end, depth, title,
        symbols: symbols.map(([name, storage, reason, variable]) => ({ name, storage, reason, width, depth: depth + 1, variable: variables[variable] })),
      };
    }),
  };
}

function readCode(data) {
  const code = { ...data, heading: true };
  code.instructions = data.instructions.map(([start, end, offset, opname, operand, line, depth, hasColumns], index) => (
    { code, index, start, end, offset, opname, operand, line, depth, hasColumns }));
  code.locations = data.locations.map(([first, end, bytes, meaning]) => {
    const from = firstIndex(code.instructions, one => one.offset > first) - 1;
    return { first, end, bytes, meaning, instructions: code.instructions.slice(from, firstIndex(code.instructions, one => one.offset >= end)) };
  });
  return code;
}

let subject = null;
let held = false; // a click or a key chose the subject, so the pointer leaves it alone

function point(next, origin, hold) {
  if (held && !hold) return;
  [subject, held] = [next, hold && next !== null];
  for (const pane of panes) {
    if (pane === flowPane && pane !== origin && subject) {
      const closest = bytecodePane.items[bytecodePane.cursor];
      pane.follow(closest?.code ?? closest);
    }
    pane.show(subject, pane === origin);
  }
  document.getElementById("status").textContent = subject ? visible(subject.description) + (held ? " (held)" : "") : "";
}

const bytecodePane = new BytecodePane("bytecode", point);
const flowPane = new FlowPane("flow", point);
const panes = [
  new SourcePane("source", point), new TokenPane("tokens", point), new TreePane("tree", point), new ScopePane("scopes", point),
  bytecodePane, flowPane, new LinePane("lines", point),
];

let shown; // the target, and what was read for it
function showTarget(target) {
  shown = { target, ...readTarget(target) };
  document.querySelector(`#targets input[value="${target.name}"]`).checked = true;
  Object.assign(document.getElementById("error"), { hidden: !target.error, textContent: visible(target.error ?? "") });
  for (const pane of panes) pane.load(shown);
  // The same text stays chosen, which shows what another version makes of it.
  point(subject && { extents: subject.extents, description: `Python ${target.name}` }, null, held);
}

for (const target of index.targets) {
  const input = Object.assign(element("input"), { type: "radio", name: "target", value: target.name, onchange: () => showTarget(target) });
  document.getElementById("targets").append(element("label", target.error ? "refused" : "", input, target.name));
}

document.getElementById("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
});

document.addEventListener("keydown", event => {
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return; // AltGr types the brackets on some keyboards
  if (event.key === "Escape") point(null, null, true);
  const neighbour = index.targets[index.targets.indexOf(shown.target) + { "[": -1, "]": 1 }[event.key]];
  if (neighbour) showTarget(neighbour);
});

const initial = index.targets.find(target => target.name === index.initial);
showTarget(initial);

const recording = readSection("recording");
if (recording) {
  const stepper = new Stepper(recording, initial.name, step => {
    if (shown.target !== initial) showTarget(initial); // only its bytecode was run
    const instruction = step && shown.codes[step.code].instructions[step.row];
    point(step ? instructionSubject(instruction) : null, null, true);
    return step && `${instruction.opname} ${instruction.operand}`;
  });
  const showMode = running => {
    document.body.classList.toggle("running", running);
    stepper.section.hidden = !running;
    if (running) stepper.go(stepper.position);
    else point(subject, null, held);
  };
  Object.assign(document.getElementById("modes"), { hidden: false, onchange: event => showMode(event.target.value === "run") });
  showMode(true);
}
