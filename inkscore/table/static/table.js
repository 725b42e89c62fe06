// Keeps a page live. Every page and form also works without it.
"use strict";

const SILENCE_MS = 35000; // the reader says something every 25 seconds
const PATIENCE_MS = 5000;
const RETRY_MS = 1500;
const SETTLE_MS = 500;

const page = document.getElementById("page");
const lost = document.getElementById("lost");
const notice = document.getElementById("notice");
const path = page.dataset.path;
// A form being typed in keeps its stamp, so that a figure never slips into a round it was not meant for.
const stampsKept = new WeakMap();
const sending = new WeakSet();
let stream, timer, closed;

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Changes `old` in place, which keeps focus, typing, scrolling and whatever is unfolded.
function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "data-settling" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const rest = [...old.childNodes];
  for (const node of [...fresh.childNodes]) {
    const isTwin = (each) => each.nodeName === node.nodeName && each.id === node.id;
    const at = (node.id ? rest : rest.slice(0, 1)).findIndex(isTwin);
    if (at < 0) {
      old.insertBefore(node, rest[0] ?? null);
      continue;
    }
    for (const gone of rest.splice(0, at)) gone.remove();
    patch(rest.shift(), node);
  }
  for (const gone of rest) gone.remove();
}

function meanings() {
  const meaning = (button) => [button.value, button.form.elements.stamp?.value, button.offsetTop].join();
  return new Map([...page.querySelectorAll("button")].map((button) => [button, meaning(button)]));
}

// A button that has just appeared, moved or changed ignores the finger that was already on its way.
function show(fresh) {
  const before = meanings();
  if (document.title !== fresh.title) document.title = fresh.title;
  patch(page, fresh.getElementById("page"));
  for (const [button, meaning] of meanings()) {
    if (before.get(button) === meaning) continue;
    clearTimeout(button.dataset.settling);
    button.dataset.settling = setTimeout(() => delete button.dataset.settling, SETTLE_MS);
  }
}

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

async function ask(url, options, patience) {
  const stop = new AbortController();
  const limit = setTimeout(() => stop.abort(), patience);
  try {
    const reply = await fetch(url, { ...options, signal: stop.signal });
    return { ok: reply.ok, fresh: parse(await reply.text()) };
  } finally {
    clearTimeout(limit);
  }
}

function reconnectIn(ms) {
  clearTimeout(timer);
  if (!closed) timer = setTimeout(reconnect, ms);
}

function hangUp(ms) {
  stream?.close();
  reconnectIn(ms);
}

function listen() {
  stream?.close();
  stream = new EventSource("/live" + path);
  reconnectIn(SILENCE_MS);
  stream.addEventListener("beat", () => reconnectIn(SILENCE_MS));
  stream.addEventListener("page", (event) => {
    reconnectIn(SILENCE_MS);
    show(parse(JSON.parse(event.data)));
  });
  stream.addEventListener("rest", () => hangUp(PATIENCE_MS));
  stream.addEventListener("error", () => hangUp(100));
  stream.addEventListener("closed", (event) => {
    closed = true;
    hangUp();
    say("");
    show(parse(JSON.parse(event.data)));
  });
}

async function reconnect() {
  stream?.close();
  if (document.hidden) return;
  try {
    const { fresh } = await ask(path, {}, PATIENCE_MS);
    if (!fresh.getElementById("page").dataset.path) return location.replace("/"); // it is another table now
    lost.hidden = true;
    show(fresh);
    listen();
  } catch {
    lost.hidden = false;
    reconnectIn(RETRY_MS);
  }
}

function keepStamp(form) {
  const { figure, stamp } = form.elements;
  if (!figure?.value) stampsKept.delete(form);
  else if (!stampsKept.has(form)) stampsKept.set(form, stamp.value);
}

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form));
  body.append(button.name, button.value);
  if (stampsKept.has(form)) body.set("stamp", stampsKept.get(form));
  say("");
  try {
    const { ok, fresh } = await ask(form.action, { method: "POST", body }, SILENCE_MS);
    const { version } = fresh.getElementById("page").dataset;
    if (!version) return location.replace("/");
    if (ok) form.reset();
    say(fresh.getElementById("notice").textContent);
    // The stream may have got ahead of the reply.
    if (Number(version) > Number(page.dataset.version) && path === "/") show(fresh);
    // A refused figure stays in its field, meant now for what the page shows and for nothing later.
    stampsKept.delete(form);
    keepStamp(form);
  } catch {
    say("That may not have reached the reader. Look again once the connection is back.");
    hangUp(0);
  }
}

page.addEventListener("input", (event) => keepStamp(event.target.form));
page.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!event.submitter) return; // an older browser posts the form itself
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  await send(form, event.submitter);
  sending.delete(form);
});
notice.addEventListener("click", () => say(""));
document.addEventListener("visibilitychange", () => document.hidden || reconnectIn(0));
addEventListener("online", () => reconnectIn(0));
addEventListener("offline", () => hangUp(0));
addEventListener("pagehide", () => stream?.close());
listen();
