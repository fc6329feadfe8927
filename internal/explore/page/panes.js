// The panes. What is pointed at is a subject:
//
//   extents       runs of the source, each [start, end]
//   instructions  a Set; if present, these are lit in place of those that the extents cover
//   variable      if it is one
//   item          the row that was chosen
//   description   for the status line

const KEYWORDS = new Set(`False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/));

const hasText = item => item.end > item.start;
const extentsOf = items => items.filter(hasText).map(item => [item.start, item.end]);

// indexed prepares a subject's extents for searching: a variable or a function can have thousands.
function indexed(subject) {
  if (!subject.sorted) {
    let reach = 0; // the furthest end so far
    subject.sorted = subject.extents.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])
      .map(([start, end]) => ({ start, end, reach: reach = Math.max(reach, end) }));
  }
  return subject.sorted;
}

// reachFrom returns how far the extents go that start at or before an offset.
const reachFrom = (subject, offset) => indexed(subject)[firstIndex(subject.sorted, one => one.start > offset) - 1]?.reach ?? -1;

function lightByExtent(item, subject) {
  if (!hasText(item) || reachFrom(subject, item.start) < item.end) return DARK;
  const same = subject.sorted[firstIndex(subject.sorted, one => (one.start - item.start || one.end - item.end) >= 0)];
  return same?.start === item.start && same.end === item.end ? LIT : NEAR;
}

function lightInstruction(instruction, subject) {
  if (subject.instructions) return subject.instructions.has(instruction) ? LIT : DARK;
  if (instruction.hasColumns) return lightByExtent(instruction, subject);
  return reachFrom(subject, instruction.end - 1) > instruction.start ? NEAR : DARK;
}

function instructionsSubject(instructions, description) {
  return { extents: extentsOf(instructions), instructions: new Set(instructions), description };
}

function instructionSubject(instruction) {
  const { code, opname, operand, offset } = instruction;
  return instructionsSubject([instruction], `${opname} ${operand} at offset ${offset} of ${code.name}`);
}

function tokenSubject(token, nodes) {
  const around = nodes.findLast(node => node.start <= token.start && token.end <= node.end && node.depth > 0);
  const whole = hasText(token) && token.type !== "COMMENT" && around ? around : token;
  return { extents: extentsOf([whole]), item: token, description: whole === token ? token.type : `${token.type} in ${around.kind}` };
}

// visible shows control characters, and those that would reorder a line, as one mark each.
const visible = text => text.replace(/[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, c => (c === "\n" ? "↵" : "�"));

function tokenClass({ type, text }) {
  if (type === "NAME") return KEYWORDS.has(text) ? "keyword" : "";
  return type.includes("STRING") ? "literal" : { NUMBER: "number", COMMENT: "comment" }[type] ?? "";
}

class SourcePane extends List {
  load({ source, tokens, nodes }) {
    Object.assign(this, { source, nodes, tokens: tokens.filter(token => hasText(token) && token.text.trim()), token: -1 });
    let start = 0;
    this.fill(source.replace(/\n$/, "").split("\n").map((text, i) => {
      const line = { number: i + 1, start, end: start + text.length };
      start = line.end + 1;
      return line;
    }));
    this.section.style.setProperty("--longest-line", this.items.reduce((longest, line) => Math.max(longest, line.end - line.start), 0));
  }

  subjectOf(line) {
    const indent = this.source.slice(line.start, line.end).search(/\S|$/);
    this.token = firstIndex(this.tokens, token => token.end > line.start) - 1;
    return { extents: extentsOf([{ start: line.start + indent, end: line.end }]), description: `line ${line.number}` };
  }

  light(line, subject) {
    return reachFrom(subject, line.end) > line.start ? LIT : DARK;
  }

  lightClass() { return ""; }

  pointAt(event, hold) {
    const number = event.target.dataset.token;
    if (number === undefined) {
      if (hold || event.target.matches(".gutter")) super.pointAt(event, hold);
    } else if (hold || this.hovered !== `token ${number}`) {
      this.hovered = `token ${number}`;
      this.chooseToken(Number(number), hold);
    }
  }

  chooseToken(number, hold) {
    const token = this.tokens[number];
    if (hold) [this.token, this.cursor] = [number, firstIndex(this.items, line => line.end >= token.start)];
    this.onPoint(tokenSubject(token, this.nodes), this, hold);
  }

  press(key) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (!step || !this.tokens.length) return super.press(key);
    this.chooseToken(Math.max(0, Math.min(this.tokens.length - 1, this.token + step)), true);
    this.reveal(this.cursor, false);
    return true;
  }

  // cells cuts a line wherever a token, or a lit extent, starts or ends.
  cells(line) {
    const extents = (this.subject?.extents ?? []).filter(([start, end]) => start < line.end && line.start < end);
    let number = firstIndex(this.tokens, token => token.end > line.start);
    const tokens = this.tokens.slice(number, firstIndex(this.tokens, token => token.start >= line.end));
    const inner = [...extents.flat(), ...extentsOf(tokens).flat()].filter(cut => line.start < cut && cut < line.end);
    const cuts = [...new Set([line.start, line.end, ...inner])].sort((a, b) => a - b);
    const pieces = cuts.slice(1).map((end, i) => {
      const start = cuts[i], piece = span("", visible(this.source.slice(start, end)));
      while (this.tokens[number]?.end <= start) number++;
      if (this.tokens[number]?.start <= start) [piece.className, piece.dataset.token] = [tokenClass(this.tokens[number]), number];
      piece.classList.toggle("lit", extents.length > 0 && reachFrom(this.subject, start) >= end);
      return piece;
    });
    return [span("gutter", String(line.number).padStart(String(this.items.length).length)), element("span", "", ...pieces)];
  }
}

class TokenPane extends List {
  load({ tokens, nodes }) {
    this.nodes = nodes;
    this.fill(tokens);
  }

  subjectOf(token) { return tokenSubject(token, this.nodes); }

  light(token, subject) {
    if (subject.item === token) return LIT;
    return lightByExtent(token, subject) && (subject.item?.type ? NEAR : LIT);
  }

  cells(token) { return [span("faint", `${token.type} `.padEnd(10)), span(tokenClass(token), visible(token.text.slice(0, 80)))]; }
}

class TreePane extends List {
  load({ nodes }) { this.fill(nodes); }

  subjectOf(node) { return { extents: extentsOf([node]), item: node, description: `${node.kind} ${node.details}` }; }

  show(subject, chosenHere) {
    const [start, end] = subject?.extents.length === 1 ? subject.extents[0] : [];
    this.around = subject?.item?.kind ? subject.item : this.items.findLast(node => node.start <= start && end <= node.end);
    super.show(subject, chosenHere);
    const depth = this.items[this.cursor]?.depth ?? 0;
    if (!chosenHere) this.scroller.scrollLeft = Math.max(0, depth - 6) * 10;
  }

  light(node, subject) {
    if (node === this.around) return LIT;
    const light = lightByExtent(node, subject);
    return this.around ? Math.min(light, NEAR) : light;
  }

  cells({ depth, field, kind, details }) {
    const name = span("faint", field && `${field} `);
    name.style.marginLeft = `${Math.min(depth, 100) * 10}px`;
    return [name, span("kind", kind), span("", ` ${visible(details)}`)];
  }
}

class ScopePane extends List {
  load({ scopes }) { this.fill(scopes.flatMap(scope => [scope, ...scope.symbols])); }

  subjectOf(item) {
    if (item.heading) return { extents: extentsOf([item]), item, description: item.title };
    const { variable, name, storage, reason } = item;
    return { extents: variable.mentions, instructions: variable.instructions, variable, description: `${name} is ${storage}: ${reason}` };
  }

  light(item, subject) {
    if (item.heading) return item === subject.item ? LIT : lightByExtent(item, subject);
    const { variable } = item;
    if (subject.variable) return variable === subject.variable ? LIT : DARK;
    if (subject.instructions) return [...variable.instructions].some(one => subject.instructions.has(one)) ? LIT : DARK;
    const light = variable.mentions.reduce((best, [start, end]) => Math.max(best, lightByExtent({ start, end }, subject)), DARK);
    const named = variable.mentions.some(([start]) => start === subject.item?.start && subject.item.type);
    return named ? LIT : light;
  }

  cells(item) {
    const indent = span("", "  ".repeat(item.depth));
    if (item.heading) return [indent, span("", item.title)];
    return [indent, span("", `${item.name.padEnd(item.width)}  `), span(item.storage, item.storage.padEnd(7)), span("faint", item.reason)];
  }
}

const codeSubject = code => instructionsSubject(code.instructions, code.title);

class BytecodePane extends List {
  load({ codes, source }) {
    this.lineDigits = String(source.split("\n").length).length;
    this.fill(codes.flatMap(code => [code, ...code.instructions]));
  }

  subjectOf(item) { return item.heading ? codeSubject(item) : instructionSubject(item); }

  light(item, subject) { return item.heading ? DARK : lightInstruction(item, subject); }

  cells(item) {
    if (item.heading) return [span("", item.title)];
    const line = item.line === item.code.instructions[item.index - 1]?.line ? "" : item.line < 0 ? "–" : item.line;
    return [
      span("faint", `${String(line).padStart(this.lineDigits)} ${String(item.offset).padStart(4)} `),
      span("", `${item.opname} `.padEnd(18)),
      span("operand", item.operand),
      span("faint", item.depth < 0 ? "" : ` ${item.depth}`),
    ];
  }
}

class LinePane extends List {
  load({ codes }) { this.fill(codes.flatMap(code => [code, ...code.locations])); }

  subjectOf(item) {
    if (item.heading) return codeSubject(item);
    return { ...instructionsSubject(item.instructions, `offsets ${item.first} to ${item.end}: ${item.meaning}`), item };
  }

  light(item, subject) {
    if (item.heading) return DARK;
    return item === subject.item ? LIT : item.instructions.reduce((best, one) => Math.max(best, lightInstruction(one, subject)), DARK);
  }

  cells(item) {
    if (item.heading) return [span("", item.name)];
    return [span("faint", `${item.first}–${item.end} `.padEnd(8)), span("", `${item.meaning} `.padEnd(12)), span("number", item.bytes)];
  }
}
