// Brings a page up to date in place, so that what the reader has typed, opened, scrolled and focused stays as it is.

const EDITED = "[data-edited]";
const TYPED_IN = "textarea[data-edited], input[data-edited]";
const OWN_ATTRIBUTES = ["open", "data-edited"]; // the reader's, not the server's

// What a field is for, which is the same in both pages.
const purpose = (field) => [field.name, field.closest("[id]").id, field.form?.querySelector("[name=action]")?.value].join();
const holds = (element, selector) => element.matches(selector) || element.querySelector(selector) !== null;
const likeness = (element) =>
  element.getAttribute("id") ??
  [element.tagName, element.classList[0], element.hasAttribute("hx-get"), element.hasAttribute("hx-post")].join();

// Each fresh child's old self. Those that are in use go by their fields, and the rest by id, or by kind and order.
function pair(old, fresh) {
  const pairs = new Map();
  const spare = new Map();
  for (const child of old.children) {
    const used = child.querySelector(`[name]:is(${EDITED}, :focus)`);
    const twin = used && [...fresh.querySelectorAll("[name]")].find((field) => purpose(field) === purpose(used));
    const holder = twin && [...fresh.children].find((other) => other.contains(twin));
    const kind = likeness(child);
    if (holder && likeness(holder) === kind && !pairs.has(holder)) pairs.set(holder, child);
    else if (!(child.matches("form") && holds(child, TYPED_IN))) spare.set(kind, [...(spare.get(kind) ?? []), child]);
  }
  for (const child of fresh.children) {
    if (!pairs.has(child)) pairs.set(child, spare.get(likeness(child))?.shift());
  }
  return pairs;
}

function updateAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OWN_ATTRIBUTES.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function update(old, fresh) {
  if (old.isEqualNode(fresh) || old.matches("[hx-preserve]:not(.blank:not([open])), select:focus")) return;
  // The menus of one form follow from each other, so they are kept together.
  if (old.matches(`${EDITED}, .fields, .editor`) && holds(old, EDITED)) return;
  if (old.matches("svg")) return old.replaceWith(fresh);
  updateAttributes(old, fresh);
  const pairs = pair(old, fresh);
  const kept = new Set(pairs.values());
  for (const node of [...old.childNodes]) {
    // Words that were being typed outlast their form, and the answer to the last command stays to be read.
    const lingers = node instanceof Element && (holds(node, TYPED_IN) || node.matches("#page > .message"));
    if (!kept.has(node) && !lingers) old.removeChild(node);
  }
  let next = old.firstChild;
  for (const node of [...fresh.childNodes]) {
    const before = pairs.get(node);
    while (next && !kept.has(next)) next = next.nextSibling;
    if (before && before === next) next = next.nextSibling;
    else old.insertBefore(before ?? node, next);
    if (before) update(before, node);
  }
}

export function morph(page, fresh) {
  const focused = document.activeElement;
  update(page, fresh);
  const successor = focused.isConnected ? focused : document.getElementById(focused.id);
  if (successor !== document.activeElement) successor?.focus({ preventScroll: true });
}
