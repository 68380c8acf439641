// The player's own d20s where they are typed, and otherwise the site's.
import { button, closing, h, read, redraw, sheet } from "./dom.js";

export const SIDES = 20;

// From 32 bits, no face is favoured by as much as one in a million.
export function roll(sides = SIDES) {
  return (crypto.getRandomValues(new Uint32Array(1))[0] % sides) + 1;
}

/** A box for each label, and a button that rolls the empty ones. It fires "input" like any field. */
export function diceField(labels, sides = SIDES) {
  const rolled = new Set();
  const boxes = labels.map(() =>
    h("input.form-control", {
      inputmode: "numeric",
      autocomplete: "off",
      placeholder: `d${sides}`,
      maxlength: 4,
      oninput: ({ target }) => rolled.delete(target),
    }),
  );
  const valueOf = (box) => (read(box) >= 1 && read(box) <= sides ? read(box) : null);
  const isEmpty = (box) => !box.value.trim();
  const problem = h("p.problem", { role: "alert", hidden: true }, `A roll must be from 1 to ${sides}.`);
  const roller = button("btn.btn-primary", "Roll for me", () => {
    for (const box of boxes.filter(isEmpty)) {
      box.value = roll(sides);
      rolled.add(box);
    }
    row.dispatchEvent(new Event("input", { bubbles: true }));
    row.closest("dialog").querySelector("footer").scrollIntoView({ block: "nearest" });
  });
  const row = h(
    "div.dice",
    boxes.map((box, place) => h("label.box", h("span", labels[place]), box)),
    roller,
    problem,
  );
  row.addEventListener("input", () => {
    roller.hidden = !boxes.some(isEmpty);
    problem.hidden = boxes.every((box) => isEmpty(box) || valueOf(box));
  });
  return {
    row,
    /** Null until every box has a roll. */
    get value() {
      return boxes.every(valueOf) ? boxes.map(valueOf) : null;
    },
    get whose() {
      return rolled.size === boxes.length ? "the site's dice" : rolled.size ? "partly the site's dice" : "real dice";
    },
  };
}

/** A sheet that only asks for dice. Once they are in, `outcome(rolls, whose)` gives {text, action, next}. */
export function diceSheet(title, { labels, sides, note }, outcome) {
  const [dice, result] = [diceField(labels, sides), h("footer")];
  const update = () => {
    if (!dice.value) return redraw(result);
    const { text, action = "Confirm", next } = outcome(dice.value, dice.whose);
    redraw(result, h("div.answer.mb-2", { role: "status" }, h("b", text)), button("btn.btn-primary.w-100", action, closing(next)));
  };
  return sheet(title, () => h("div", { oninput: update }, note && h("p.aside", note), dice.row, result));
}
