#import "theme.typ": *
#import "warband.typ": warband
#let data = json(bytes(sys.inputs.data))
#show: lettering.with(title: data.name)

#let columns = (14mm, 1fr, 22mm, 14mm)

#let pairing(game) = block(breakable: false, stroke: 0.6pt + ink, inset: 0.3pt, width: 100%, grid(
  columns: columns,
  align: (x, y) => horizon + if x == 1 { left } else { center },
  stroke: (x, y) => (left: if x > 0 { rule }, top: if y > 0 { rule }),
  inset: 2mm,
  grid.cell(rowspan: game.sides.len(), fill: wash, text(18pt, weight: "bold", game.number)),
  ..game.sides.map(((name, detail, treasures)) => (
    [#text(12pt, weight: "bold", name) \ #text(9pt, fill: soft, detail)],
    text(12pt, treasures),
    tick-boxes(1),
  )).flatten(),
  ..if game.note != "" { (grid.cell(colspan: 4, align: left, emph(game.note)),) },
))

#own-pages("pairings", data.name, data.subtitle, data.printed)[
  #masthead(data)
  #grid(
    columns: 1fr,
    row-gutter: 2mm,
    grid.header(block(inset: (top: 4mm), {
      heading(outlined: false, bookmarked: false)[Pairings]
      grid(
        columns: columns,
        align: (center, left, center, center),
        inset: (x: 2mm),
        ..("Table", "Warbands", "Treasures", "Won").map(caption),
      )
    })),
    ..data.tables.map(game => grid.cell(breakable: false, pairing(game))),
  )
  #v(2mm)
  #data.resting
]

// Each starts on a fresh sheet when both sides are printed.
#for (number, roster) in data.rosters.enumerate() {
  pagebreak(weak: true, to: "odd")
  warband(roster, id: str(number))
}
