// One warband's pages, for its own sheet, a blank one and the organiser's pack.
// Typst's time goes on each block, cell and closure, and a table lays its cells out twice. So rows are lines of
// boxes with set widths, and loops call few functions.
#import "theme.typ": *
#import "figure.typ": figure-blocks, label-text

// A run of sticky rows moves to the next page whole, and is split only if it is longer than a page.
#let ruled = block.with(width: 100%, spacing: 0mm, stroke: (bottom: rule), inset: (y: 1.1mm))
#let aside = text.with(7.5pt, fill: soft)

// `beside` has any captions for the columns below.
#let section(title, width: auto, beside: none) = ruled(above: 3.2mm, sticky: true, stroke: (bottom: 0.7pt + ink), inset: (bottom: 1.2mm), {
  box(width: width, bold(10.5pt, tracking: 0.05em, smallcaps(title)))
  beside
})

#let (name-width, wizard-width, apprentice-width) = (47mm, 11mm, 19mm)
#let casting(wizard, apprentice) = box(width: wizard-width, align(center, wizard)) + box(width: apprentice-width, align(center, apprentice))

#let effect-indent = name-width + wizard-width + apprentice-width

#let blank-spell(sticky) = ruled(sticky: sticky, inset: 0mm, for width in (name-width, wizard-width, apprentice-width - 1.5mm) {
  box(width: width, height: 6.8mm, stroke: (right: rule))
})

#let spell-row(spell, sticky) = {
  let lead = box(width: name-width, bold(10pt, spell.name + " ") + aside(spell.school))
  lead += casting(bold(13pt, spell.wizard), text(13pt, spell.apprentice))
  let effect = if spell.category != "" { italic(spell.category + ". ") } + spell.summary
  // A name that may take two lines would part the effect's first line from its second. Its type is the larger.
  if spell.name.len() + 0.75 * spell.school.len() > 26.5 {
    ruled(sticky: sticky, grid(columns: (effect-indent + 0.01mm, 1fr), lead, pad(top: 1mm, effect)))
  } else {
    ruled(sticky: sticky, inset: (left: effect-indent, y: 1.05mm), box(width: 0mm, inset: (left: -effect-indent), lead) + effect)
  }
}

// Each table stays on one page, where it can be read at a glance in play.
#let spell-tables(spells) = for part in spells.chunks(if spells.len() > 24 { 16 } else { 24 }) {
  section("Spells", width: name-width, beside: label-text(casting([WIZARD], [APPRENTICE]) + [EFFECT]))
  for (number, spell) in part.enumerate(start: 1) {
    if spell == none { blank-spell(number < part.len()) } else { spell-row(spell, number < part.len()) }
  }
}

#let things(title, items, by-spell: ()) = if items != () or by-spell != () {
  section(title)
  for three in items.chunks(3) {
    ruled(for (name, summary) in three {
      box(width: sheet-width / 3 - 0.01mm, inset: (right: 2.5mm), bold(9pt, name + " ") + text(8pt, summary))
    })
  }
  for (kind, spells) in by-spell { ruled(breakable: spells.len() > 1000, text(9pt, bold(kind + ": ") + spells)) }
}

#let (marks-width, total-width, code-width) = (69mm, 11mm, 28mm)

#let tally-row(label, terms, marks, width, sticky: true) = ruled(width: width, inset: 0mm, sticky: sticky, block(
  width: width - total-width,
  stroke: (right: rule),
  inset: (y: 0.9mm),
  box(width: width - total-width - marks-width - 0.01mm, bold(9pt, label + " ") + aside(terms)) + marks,
))

// Boxes to write in, each with its label in a corner. The last one fills its row.
#let write-boxes(labels, across) = for row in labels.chunks(across) {
  block(spacing: 0mm, for (place, label) in row.enumerate(start: 1) {
    let span = if place == row.len() { across - place + 1 } else { 1 }
    box(width: sheet-width / across * span - 0.01mm, height: 7.6mm, stroke: 0.5pt + ink, inset: 0.9mm, label-text(label))
  })
}

#let code(to) = block(width: code-width, align(center, stack(
  spacing: 2mm,
  link(to.url, image(bytes(to.code), format: "svg", width: code-width)),
  text(7pt, to.caption),
)))

#let after-the-game(data) = {
  let width = sheet-width - if data.link == none { 0mm } else { code-width + 5mm }
  let (used, counted) = (data.tallies.slice(0, data.item_tallies), data.tallies.slice(data.item_tallies))
  let marks(count) = box(baseline: (at: horizon, shift: -1mm), tick-boxes(count, within: marks-width - 1mm))
  section("For the post-game", beside: h(4mm) + italic(9pt, data.game))
  if used != () {
    set par(leading: 1.2mm)
    ruled(sticky: true, inset: (y: 1mm), for (at, (label, bearer, boxes)) in used.enumerate() {
      let is-first = at == 0 or used.at(at - 1).at(1) != bearer
      box(if is-first { aside(bearer + ":") + h(1.2mm) } + marks(boxes) + h(1mm) + bold(label)) + h(2mm) + " "
    })
  }
  block(width: 100%, spacing: 0mm, sticky: true, inset: (top: 1.4mm, bottom: 0.3mm), {
    if data.link != none { place(right, dy: 1.5mm, code(data.link)) }
    block(width: width, inset: (left: width - marks-width - total-width), label-text([TALLY] + h(1fr) + [TOTAL]))
  })
  for (label, terms, boxes) in counted { tally-row(label, terms, marks(boxes), width) }
  // It is at least deep enough for the rows to pass the code beside them.
  let depth = calc.max(5mm, code-width + 3mm - counted.len() * 5mm)
  tally-row("Other awards", "", box(width: 1mm, height: depth, baseline: (at: top, shift: -2.6mm)), width, sticky: false)
  block(sticky: true, above: 1.5mm, below: 1.3mm, text(8pt, fill: soft, data.terms + " " + data.hint))
  block(spacing: 0mm, for (labels, across) in data.boxes { write-boxes(labels, across) })
}

// Whatever is left of the last page is ruled for writing on.
#let spare-lines = block(width: 100%, height: 1fr, spacing: 0mm, inset: (top: 3.2mm), layout(room => if room.height > 18mm {
  section("What happened")
  curve(stroke: rule, ..for row in range(1, calc.floor((room.height - 4mm) / 7mm) + 1) {
    (curve.move((0mm, row * 7mm)), curve.line((room.width, row * 7mm)))
  })
}))

// The front has room under the figures for about this many things. Any more, and long notes, follow the post-game.
#let things-in-front = 24

#let warband(data, id: "sheet") = own-pages(id, margin: sheet-margin, data.name, data.holder, data.printed, data.footnote, {
  block(below: 2.5mm, masthead(data, compact: true))
  set text(8.5pt)
  set par(leading: 0.4em)
  set block(spacing: 1.2mm, breakable: false)
  let owned = data.base + data.vault
  let cut = if owned.len() <= things-in-front { owned.len() } else { things-in-front - 6 }
  let notes = if data.notes != "" { section("Notes") + block(above: 1.5mm, breakable: true, text(9pt, data.notes)) }
  let notes-are-short = data.notes.len() <= 300 and data.notes.split("\n").len() <= 3

  figure-blocks(data.letters, data.casters, 1.1pt)
  figure-blocks(data.letters, data.soldiers, 0.5pt)
  things("Base and vault", owned.slice(0, cut), by-spell: data.grimoires_and_scrolls)
  if data.name == "" { section("Base and vault") + ruled(height: 6.8mm) * 8 }
  if notes-are-short { notes }
  spell-tables(data.spells)
  after-the-game(data)
  things("Base and vault, continued", owned.slice(cut))
  if not notes-are-short { notes }
  spare-lines
})
