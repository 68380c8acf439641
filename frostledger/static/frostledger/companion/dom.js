// Building the page. Text only ever goes in as text nodes.

/** h("p.aside", {title: "x"}, "text", child). Attributes that are false or null are left out. */
export function h(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value || null);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, parts);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Redraws, and gives the focus back to the control with the same data-key. */
export function redraw(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(element, children);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export const plain = (number) => String(number).replace("-", "−");
export const signed = (number) => (number < 0 ? plain(number) : `+${number}`);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** A whole number as people type it, or null. */
export function read(input) {
  const text = input.value.normalize("NFKC").replace(/\s/g, "").replace(/[−–]/, "-");
  return /^[+-]?\d{1,4}$/.test(text) ? Number(text) : null;
}

export const button = (style, label, onclick, more = {}) =>
  h(`button.${style}`, { type: "button", onclick, ...more }, label);

/** A count that is kept in the log: each press is a tap. */
export function counter(key, label, shown, { less, more }) {
  const step = (sign, word, action) =>
    h(
      "button",
      {
        type: "button",
        onclick: action,
        disabled: !action,
        "aria-label": `${word}: ${label}`,
        "data-key": `${key} ${word}`,
      },
      sign,
    );
  return h("span.stepper", step("−", "Less", less), h("output", shown), step("+", "More", more));
}

/** A number in a form. controls.js works its buttons. */
export function numberField(label, { value = 0, min = 0, max = 30, hint } = {}) {
  const input = h("input", {
    value: value || "",
    placeholder: "0",
    "data-min": min,
    "data-max": max,
    "aria-label": label,
    autocomplete: "off",
    inputmode: min >= 0 && "numeric",
  });
  const step = (by, sign, word) =>
    h("button", { type: "button", "data-step": by, "aria-label": `${word}: ${label}` }, sign);
  const row = h(
    "div.setting",
    h("span.grow", label, hint && h("small", hint)),
    h("span.stepper", step(-1, "−", "Fewer"), input, step(1, "+", "More")),
  );
  return {
    row,
    input,
    get value() {
      return clamp(read(input) ?? 0, Number(input.dataset.min), Number(input.dataset.max));
    },
    set value(number) {
      input.value = number || "";
    },
  };
}

export function tickField(label, checked = false) {
  const input = h("input.form-check-input", { type: "checkbox", checked });
  return {
    input,
    row: h("label.question", input, label),
    get value() {
      return input.checked;
    },
  };
}

/** Options are [text, value], with a heading as a third part if they are in groups. */
export function selectField(label, options) {
  const input = h("select.form-select", { "aria-label": label });
  const field = {
    input,
    row: h("label.setting", h("span", label), input),
    offer(offered) {
      const headings = [...new Set(offered.map(([, , heading]) => heading))];
      const under = (heading) => offered.filter((option) => option[2] === heading);
      options = headings.flatMap(under);
      fill(
        input,
        headings.map((label) => {
          const drawn = under(label).map(([text]) => h("option", text));
          return label ? h("optgroup", { label }, drawn) : drawn;
        }),
      );
    },
    get value() {
      return options[input.selectedIndex]?.[1];
    },
  };
  field.offer(options);
  return field;
}

export function closeSheet() {
  const dialog = document.querySelector("dialog");
  dialog?.close?.();
  dialog?.remove();
}

/** Opens a sheet over the page. */
export function sheet(title, build) {
  closeSheet();
  const dialog = h("dialog.sheet", { role: "dialog", "aria-label": title, onclose: () => dialog.remove() });
  dialog.addEventListener("click", ({ target }) => target === dialog && closeSheet());
  fill(dialog, h("div", h("header", h("h2.grow", title), button("btn.btn-quiet", "Close", closeSheet)), build()));
  document.body.append(dialog);
  // Safari has <dialog> only from 15.4.
  if (dialog.showModal) dialog.showModal();
  else {
    dialog.classList.add("plain");
    dialog.setAttribute("open", "");
  }
  return dialog;
}

/** A part of a sheet that is drawn again whenever the game changes. */
export function following(game, draw) {
  const element = h("div", draw());
  whileShown(game, element, () => redraw(element, draw()));
  return element;
}

/** Calls `update` after each change to the game, until the element has left the page. */
export function whileShown(game, element, update) {
  game.watchers.set(element, update);
}

/** A button's action, done once its sheet has closed. */
export const closing = (action) => () => {
  closeSheet();
  action();
};

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 40;

/** A double tap's second half would land on whatever the first has uncovered. Only a stepper counts both. */
export function ignoreDoubleTaps() {
  let last = null;
  const guard = (event) => {
    if (!event.detail) return; // from the keyboard
    const { timeStamp, clientX, clientY, target } = event;
    const isSoon = last && timeStamp - last.timeStamp < DOUBLE_TAP_MS;
    const isSecond = isSoon && Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;
    const isStep = Boolean(target.closest(".stepper"));
    // A label passes its click on to its box.
    if (isSecond && !(isStep && last.isStep) && last.target.closest("label")?.control !== target) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { timeStamp, clientX, clientY, target, isStep };
  };
  addEventListener("click", guard, true);
}
