// Changes the page in place, which keeps focus, typing, scrolling and whatever is unfolded.

const SETTLE_MS = 500;
const PHONES_OWN = ["open", "hidden", "data-settling"]; // attributes that no page from the reader overrules

const page = document.getElementById("page");

function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (PHONES_OWN.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

// An element with an id is only ever matched by that id, so one cell's form never becomes another's.
function patchChildren(old, fresh) {
  const wanted = new Set([...fresh.children].map((each) => each.id));
  const rest = [];
  for (const node of [...old.childNodes]) {
    if (!node.id || wanted.has(node.id)) rest.push(node);
    else if (node.matches("form.score")) node.dataset.closed = ""; // It may hold a figure: see `arrange`.
    else node.remove();
  }
  for (const node of [...fresh.childNodes]) {
    const isTwin = (each) => each.nodeName === node.nodeName && each.id === node.id;
    const twin = (node.id ? rest : rest.slice(0, 1)).find(isTwin);
    if (!twin) {
      old.insertBefore(node, rest[0] ?? null);
      continue;
    }
    while (rest[0] !== twin && !rest[0].id) rest.shift().remove();
    if (rest[0] !== twin) rest[0].before(twin);
    rest.splice(rest.indexOf(twin), 1);
    patch(twin, node);
  }
  for (const gone of rest) gone.remove();
}

function meanings() {
  const meaning = (button) => [button.value, button.form.elements.stamp?.value, button.offsetTop].join();
  return new Map([...page.querySelectorAll("button[name]")].map((button) => [button, meaning(button)]));
}

// A button that `change` brings, moves or alters ignores the finger that was already on its way.
function guardingTaps(change) {
  const before = meanings();
  change();
  for (const [button, meaning] of meanings()) {
    if (before.get(button) === meaning) continue;
    clearTimeout(button.dataset.settling);
    const wait = Number(button.dataset.settleMs ?? SETTLE_MS);
    button.dataset.settling = setTimeout(() => delete button.dataset.settling, wait);
  }
}
