// One warband's pages, for its own sheet, a blank one and the organiser's pack.
#import "theme.typ": *
#import "figure.typ": figure-blocks

#let spell-row(spell) = if spell == none { (v(4.2mm), none, none, none) } else {
  (
    [#text(11pt, weight: "bold", spell.name) \ #text(8pt, fill: soft, spell.school)],
    text(14pt, weight: "bold", spell.wizard),
    text(14pt, spell.apprentice),
    text(9.5pt)[#if spell.category != "" { emph(spell.category + ".") } #spell.summary],
  )
}

#let spell-table(spells) = {
  set table.cell(breakable: false)
  table(
    columns: (42mm, 15mm, 20mm, 1fr),
    align: (left + horizon, center + horizon, center + horizon, left + horizon),
    stroke: (x, y) => (bottom: rule, left: if x > 0 and y > 0 and none in spells { rule }),
    inset: (x: 1.5mm, y: if none in spells { 1.3mm } else { 1.05mm }),
    table.header(..("Spell", "Wizard", "Apprentice", "Effect").map(caption)),
    ..spells.map(spell-row).flatten(),
  )
}

// What is owned, two abreast. More is written in the post-game's boxes, so only a blank sheet needs lines.
#let things(items, is-blank) = if items != () or is-blank {
  heading[Base and vault]
  grid(
    columns: (1fr, 1fr),
    column-gutter: 4mm,
    inset: (y: 1.1mm),
    stroke: (bottom: rule),
    ..items.map(((name, summary)) => grid.cell(breakable: false)[*#name* #h(1mm) #text(8.5pt, fill: soft, summary)]),
    ..(grid.cell(breakable: false, v(3.6mm)),) * if is-blank { 6 } else { 0 },
  )
}

#let tally-table(tallies) = {
  set table.cell(breakable: false)
  table(
    columns: (1fr, 76mm, 11mm),
    align: left + horizon,
    stroke: (x, y) => (bottom: rule, left: if x == 2 { rule }),
    inset: (x: 1mm, y: 1.05mm),
    table.header(none, caption[Tally], caption[Total]),
    ..tallies.map(((label, terms, boxes)) => (
      [*#label* #h(0.5mm) #box(text(8pt, fill: soft, terms))],
      tick-boxes(boxes),
      none,
    )).flatten(),
    table.cell(colspan: 2, pad(y: 1.5mm)[*Other awards*]),
    none,
  )
}

// Boxes to write in, each with its label in a corner. The last one fills its row.
#let write-boxes(labels, across) = block(above: 0mm, below: 0mm, grid(
  columns: (1fr,) * across,
  stroke: 0.5pt + ink,
  inset: (x: 1mm, top: 0.7mm),
  ..labels.enumerate(start: 1).map(((place, label)) => grid.cell(
    breakable: false,
    colspan: if place == labels.len() { across - calc.rem(place - 1, across) } else { 1 },
    block(height: 6.8mm, text(6.5pt, fill: soft, label)),
  )),
))

#let write-ins(data) = {
  block(sticky: true, above: 1.5mm, below: 1.2mm, text(8.5pt, fill: soft, data.hint))
  for (labels, across) in data.boxes { write-boxes(labels, across) }
}

#let after-the-game(data) = [
  = For the post-game
  #if data.game != "" { block(sticky: true, below: 2mm, emph(data.game)) }
  #grid(
    columns: (1fr, if data.link == none { 0mm } else { 33mm }),
    [
      #tally-table(data.tallies)
      #text(8.5pt, fill: soft, data.terms)
    ],
    if data.link != none {
      block(inset: (left: 5mm, top: 1mm), breakable: false, align(center, {
        link(data.link.url, image(bytes(data.link.code), format: "svg", width: 28mm))
        v(2mm)
        text(8pt, data.link.caption)
      }))
    },
  )
  #write-ins(data)
]

// Keeps a section on one page, where it can be read at a glance in play, if it is sure to fit.
#let together(short, body) = block(above: 4mm, breakable: not short, body)

#let warband(data) = page(footer: footer(data.name, data.printed, data.footnote))[
  #masthead(data)

  #if data.casters != () [
    = Spellcasters
    #figure-blocks(data.letters, data.casters, 1.1pt)
  ]

  = Soldiers
  #figure-blocks(data.letters, data.soldiers, 0.5pt)

  #together(data.spells.len() <= 14 and data.spells.all(spell => spell == none or spell.name.len() <= 24))[
    = Spells
    #spell-table(data.spells)
  ]

  #together(data.tallies.len() <= 12, after-the-game(data))

  #things(data.base + data.vault, data.name == "")

  #if data.notes != "" [
    = Notes
    #data.notes
  ]
]
