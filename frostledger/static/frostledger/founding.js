// Live counts on the founding page. The limits come from the page, and the server checks them again.

const form = document.getElementById("founding");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function show(selector, text, isOver) {
  const element = form.querySelector(selector);
  element.textContent = text;
  element.classList.toggle("over", isOver);
}

function countSpells() {
  const { minNeutral, maxNeutral } = form.querySelector("#spells").dataset;
  const schools = all("#spells [data-limit]:not([data-limit='0'])").map((element) => ({
    element,
    limit: Number(element.dataset.limit),
    isNeutral: element.dataset.relation === "neutral",
    picked: all(":checked", element),
  }));
  const neutral = sum(schools.map((school) => school.isNeutral && school.picked.length));

  for (const { element, limit, isNeutral, picked } of schools) {
    let closed = "";
    if (picked.length >= limit) closed = "That is all from this school. Untick a spell to change your mind.";
    else if (isNeutral && neutral >= maxNeutral) closed = "You have all the neutral spells that you may take.";
    for (const box of all("input:not([data-barred])", element)) box.disabled = Boolean(closed) && !box.checked;
    Object.assign(element.querySelector("[data-closed]"), { textContent: closed, hidden: !closed });
    element.querySelector("[data-picked]").textContent = picked.map((box) => box.dataset.name).join(", ");
    const count = element.querySelector("[data-count]");
    count.textContent = isNeutral && !picked.length ? (closed ? "closed" : "optional") : `${picked.length} of ${limit}`;
    count.classList.toggle("done", picked.length === limit);
    count.classList.toggle("over", picked.length > limit);
  }

  if (form.querySelector("[data-neutral-count]")) {
    const names = schools.flatMap((school) => (school.isNeutral ? school.picked : [])).map((box) => box.dataset.name);
    show("[data-neutral-picked]", names.join(", "), false);
    show("[data-neutral-count]", `${neutral} of ${maxNeutral}`, neutral > maxNeutral);
    form.querySelector("[data-neutral-count]").classList.toggle("done", neutral >= minNeutral && neutral <= maxNeutral);
  }

  const total = sum(schools.map((school) => school.picked.length));
  const required = schools.filter((school) => !school.isNeutral);
  const missing = sum(required.map((s) => Math.max(0, s.limit - s.picked.length))) + Math.max(0, minNeutral - neutral);
  const isOver = neutral > maxNeutral || schools.some((school) => school.picked.length > school.limit);
  const text = missing ? `${total} of ${total + missing} spells` : `${total} spells`;
  show("[data-spell-count]", schools.length ? text : "No school yet", isOver);
}

// Returns what one caster's weapons cost.
function countWeapons(element) {
  const boxes = all("input", element);
  const picked = boxes.filter((box) => box.checked);
  const slotsOf = (box) => Number(box.dataset.slots) - ("noSlot" in box.dataset);
  const slotsLeft = element.dataset.slots - sum(picked.map(slotsOf));
  const isOneFree = (box) => "oneFree" in box.dataset;
  const free = picked.find(isOneFree);
  for (const box of boxes) {
    const row = box.closest(".pick");
    box.disabled = !box.checked && slotsOf(box) > slotsLeft;
    row.querySelector(".why").hidden = !box.disabled;
    const cost = row.querySelector("[data-cost]");
    if (cost) cost.textContent = isOneFree(box) && (!free || box === free) ? "Free" : `${box.dataset.price} gc`;
  }
  const names = picked.map((box) => box.value).join(", ");
  element.querySelector("[data-picked]").textContent = names || `${element.dataset.usual}, unless you tick another`;
  return sum(picked.filter((box) => box !== free).map((box) => Number(box.dataset.price)));
}

function countSoldiers(limits) {
  const hasApprentice = Boolean(form.elements.has_apprentice?.checked);
  const places = Number(hasApprentice ? limits.places : limits.placesAlone);
  // Safari has :has() only from 15.4.
  const recruits = all(".recruit").filter((element) => element.querySelector("input"));
  const rows = recruits.map((element) => ({
    element,
    takesAPlace: !("noPlace" in element.dataset),
    price: Number(element.dataset.price),
    isSpecialist: "specialist" in element.dataset,
    count: Math.max(0, parseInt(element.querySelector("input").value, 10) || 0),
  }));
  const hired = sum(rows.map((row) => row.takesAPlace * row.count));
  for (const element of all("[data-for-apprentice]")) element.hidden = !hasApprentice;
  const [wizardsWeapons, apprenticesWeapons = 0] = all(".weapons").map(countWeapons);
  const casters = wizardsWeapons + hasApprentice * (Number(limits.apprenticePrice) + apprenticesWeapons);
  const left = limits.gold - casters - sum(rows.map((r) => r.count * r.price));

  const specialists = sum(rows.map((row) => row.isSpecialist * row.count));
  const mostSpecialists = limits.specialists ? Number(limits.specialists) : Infinity;

  for (const { element, price, count, isSpecialist, takesAPlace } of rows) {
    const more = element.querySelector("[data-step='1']");
    more.title = takesAPlace && hired >= places ? "The warband is full." : price > left ? "Not enough gold." : "";
    if (isSpecialist && specialists >= mostSpecialists) more.title = "No more specialists.";
    if (element.classList.contains("closed")) more.title = element.querySelector(".why").textContent;
    more.disabled = Boolean(more.title);
    element.classList.toggle("chosen", count > 0);
  }
  for (const count of all("[data-specialist-count]")) count.textContent = `(${specialists} of ${mostSpecialists})`;
  show("[data-gold-left]", left < 0 ? `${-left} gc over` : `${left} gc left`, left < 0);
  show("[data-soldier-count]", `${hired} of ${places} soldiers`, hired > places);
}

function update() {
  countSpells();
  const followers = form.querySelector("#followers"); // a dead wizard's successor hires later
  if (followers) countSoldiers(followers.dataset);
}

// The folded list of schools is headed by the chosen one.
form.addEventListener("change", ({ target }) => {
  const heading = form.querySelector("[data-chosen-school]");
  if (!heading || target.name !== "school") return;
  heading.innerHTML = target.nextElementSibling.innerHTML;
  heading.className = `${target.nextElementSibling.className} grow`;
});
form.addEventListener("input", update);
form.addEventListener("htmx:afterSettle", update);
window.addEventListener("pageshow", update);
update();
