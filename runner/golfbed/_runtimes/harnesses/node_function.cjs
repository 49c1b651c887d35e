// Loads a JavaScript solution and calls its function, run as `node THIS_FILE SOURCE`.
"use strict";
const fs = require("fs");
const util = require("util");
const vm = require("vm");
const { Writable } = require("stream");

const MOST_ITEMS = 1e6;
const file = process.argv[2];
const { readSync, writeSync, writeFileSync } = fs;
const { stringify, parse } = JSON;
const base64 = (data) => Buffer.from(data).toString("base64");

// What the solution prints goes to files, which outlive a crash.
const openCaptures = (flags) => [null, ...["stdout", "stderr"].map((name) => fs.openSync(`.golfbed-${name}`, flags))];
// Windows refuses to empty a file through a descriptor that appends.
const captures = openCaptures("a+"), erasers = openCaptures("r+");
fs.writeSync = (fd, ...rest) => writeSync(captures[fd] ?? fd, ...rest);
fs.writeFileSync = (fd, ...rest) => writeFileSync(typeof fd === "number" ? captures[fd] ?? fd : fd, ...rest);
for (const [fd, name] of [[1, "stdout"], [2, "stderr"]]) {
  const write = (chunk, encoding, done) => (writeSync(captures[fd], chunk), done());
  Object.defineProperty(process, name, { value: Object.assign(new Writable({ write }), { fd }) });
}

function takeCapture(fd) {
  const data = Buffer.alloc(fs.fstatSync(captures[fd]).size);
  if (data.length) readSync(captures[fd], data, 0, data.length, 0), fs.ftruncateSync(erasers[fd]);
  return data;
}

function* requests() {
  const chunk = Buffer.alloc(1 << 16);
  for (let rest = "", size; (size = readSync(0, chunk)); ) {
    const lines = (rest + chunk.latin1Slice(0, size)).split("\n");
    rest = lines.pop();
    for (const line of lines) yield parse(line);
  }
}

const lines = requests();
const settings = lines.next().value;

// As JSON.stringify, but it keeps big integers and refuses what JSON cannot carry.
function toJson(value) {
  if (value == null) return "null";
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (typeof value === "string" || typeof value === "boolean") return stringify(value);
  if (value instanceof Map) value = Object.fromEntries(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value) || (settings.loose && value[Symbol.iterator])) {
    const items = [];
    for (const item of value) if (items.push(toJson(item)) > MOST_ITEMS) throw new RangeError("endless");
    return `[${items.join()}]`;
  }
  if (Object.prototype.toString.call(value) !== "[object Object]") throw new TypeError("foreign");
  return `{${Object.entries(value).map(([key, item]) => `${stringify(key)}:${toJson(item)}`).join()}}`;
}

function send(reply, values = {}) {
  let text = stringify({ ...reply, memory_bytes: process.resourceUsage().maxRSS * 1024 }).slice(0, -1);
  for (const [name, json] of Object.entries(values)) text += `,"${name}":${json}`;
  for (let rest = Buffer.from(text + "}\n"); rest.length; ) rest = rest.subarray(writeSync(1, rest));
}

async function attempt(action) {
  const [reply, started] = [{}, process.hrtime.bigint()];
  let value, trace = "";
  try {
    value = await action();
  } catch (error) {
    Object.assign(reply, { exit_status: 1, raised: [String(error?.name ?? "Error"), "*"] });
    const own = String(error?.stack ?? "").split("\n").filter((line) => /^\s+at /.test(line) && line.includes(file));
    trace = [...own.slice(0, 6), error instanceof Error ? String(error) : `Error: ${util.inspect(error)}`, ""].join("\n");
  }
  reply.seconds = Number(process.hrtime.bigint() - started) / 1e9;
  reply.stdout = base64(takeCapture(1));
  reply.stderr = base64(Buffer.concat([takeCapture(2).subarray(-4096), Buffer.from(trace)]));
  return [reply, value];
}

// Exercism's learners write modules. Without `export`, their names are those of a script.
function asScript(source) {
  return source
    .replace(/^(\s*)export\s*\{[^}]*\};?/gm, "$1")
    .replace(/^(\s*)export\s+(default\s+)?(?=[\w(])/gm, "$1")
    .replace(/^(\s*)import\s+(?:\*\s*as\s+)?(\w+|\{[^}]*\})\s*from\s*(["'][^"']+["'])/gm, (_, space, names, from) =>
      `${space}const ${names.replace(/\s+as\s+/g, ": ")} = require(${from})`);
}

function compile(source) {
  const script = (text) => new vm.Script(text, { filename: file });
  for (const text of [source, `(${source}\n)`]) {
    try {
      return script(text);
    } catch {} // `function(a){}` is an expression only in parentheses.
  }
  return script(asScript(source));
}

const defined = new Map();
let last;

function load() {
  const source = fs.readFileSync(file, "utf8");
  const before = new Set(Object.getOwnPropertyNames(globalThis));
  const own = { exports: {} };
  Object.assign(globalThis, { require, module: own, exports: own.exports });
  last = compile(source).runInThisContext();
  for (const name of new Set(source.match(/[\p{ID_Start}$_][\p{ID_Continue}$]*/gu))) {
    try {
      if (!before.has(name) && name !== "require") defined.set(name, vm.runInThisContext(name));
    } catch {} // A keyword, or no variable.
  }
  for (const [name, value] of Object.entries(own.exports)) defined.set(name, value);
  if (typeof own.exports === "function") last = own.exports;
}

const isClass = (value) => typeof value === "function" && /^class\b/.test(Function.prototype.toString.call(value));
const isPlain = (value) => typeof value === "function" && !isClass(value);

function method(name) {
  for (const owner of [last, ...defined.values()]) {
    if (owner === globalThis || !(isClass(owner) || owner?.constructor === Object)) continue;
    if (Object.hasOwn(owner, name) && isPlain(owner[name])) return owner[name].bind(owner);
    if (isClass(owner) && Object.hasOwn(owner.prototype, name)) {
      return (...all) => {
        const object = new owner(...all.slice(0, owner.length));
        return typeof object[name] === "function" ? object[name](...all.slice(owner.length)) : object[name];
      };
    }
  }
}

function find(names) {
  const anyName = names.length > 1;
  if (anyName && isPlain(last) && !last.name) return last;
  const spellings = names.flatMap((name) => [name, name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())]);
  const named = spellings.map((name) => defined.get(name)).find(isPlain) ?? spellings.map(method).find(Boolean);
  const all = [...new Set(defined.values())].filter(isPlain);
  return named ?? (anyName ? (isPlain(last) ? last : all.length === 1 ? all[0] : undefined) : undefined);
}

// Functions are looked up once, since a golf may reuse their names as variables.
const found = new Map();
const curried = new Map();

function isCurried(action, given) {
  if (!curried.has(action)) {
    try {
      curried.set(action, typeof action(...structuredClone(given.slice(0, action.length))) === "function");
    } catch {
      curried.set(action, false);
    }
    [1, 2].forEach(takeCapture);
  }
  return curried.get(action);
}

function apply(action, given) {
  if (!(action.length > 0 && action.length < given.length && isCurried(action, given))) return action(...given);
  for (let rest = given, count; rest.length && typeof action === "function"; rest = rest.slice(count)) {
    action = action(...rest.slice(0, (count = action.length || 1)));
  }
  return action;
}

function takeFiles(value) {
  const files = {};
  for (const entry of fs.readdirSync(".", { withFileTypes: true })) {
    if (!entry.isFile() || entry.name.startsWith(".golfbed-std")) continue;
    files[entry.name] = base64(fs.readFileSync(entry.name));
    fs.unlinkSync(entry.name);
  }
  if (typeof value === "string" || value instanceof Uint8Array) {
    files[".golfbed-returned"] = base64(Buffer.from(value, "latin1"));
  }
  return files;
}

async function call({ names, arguments: given }) {
  const action = found.get(names[0]);
  if (!action) return send({ misuse: "missing" });
  const before = settings.loose && toJson(given);
  const [reply, value] = await attempt(() => apply(action, given));
  if (settings.pictures) reply.files = takeFiles(value);
  const values = {};
  try {
    if (!reply.files?.[".golfbed-returned"]) values.value = toJson(value);
  } catch {
    reply.foreign = util.inspect(value).slice(0, 500);
  }
  if (settings.loose) {
    reply.truth = Boolean(value);
    try {
      if (toJson(given) !== before) values.changed = toJson(given);
    } catch {} // Then it is no answer.
  }
  send(reply, values);
}

(async () => {
  const [reply] = await attempt(load);
  for (const names of settings.names) found.set(names[0], find(names));
  send({ ...reply, value: [...found].filter(([, action]) => action).map(([name]) => name) });
  for (const request of lines) await call(request);
  process.exit(0);
})();
