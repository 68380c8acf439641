#import "theme.typ": *
#let data = json(bytes(sys.inputs.data))
#show: sheet.with(title: data.name, printed: data.printed)

#let costs(lines) = table(
  columns: (12mm, 1fr),
  align: (center + horizon, left + horizon),
  stroke: (x, y) => (bottom: rule),
  inset: (x: 1mm, y: 1.5mm),
  ..lines.map(((cost, name, detail)) => (
    if cost == 0 { text(8.5pt, fill: soft)[Free] } else [#text(13pt, weight: "bold", str(cost)) #caption[CA]],
    [*#name* #h(1mm) #text(9pt, fill: soft, detail)],
  )).flatten(),
)

#one-page(most: 1.12)[
  #masthead(data)

  #if data.problems != "" {
    block(width: 100%, stroke: 1pt + ink, inset: 2mm)[*Not a legal army.* #data.problems]
  }

  = Elements
  #table(
    columns: (1fr, 8mm, 13mm, 16mm, 12mm, 12mm, 12mm, 12mm, if data.rows.any(row => row.count > 1) { 42mm } else { 10mm }),
    align: (x, y) => horizon + if x == 0 { left } else { center },
    stroke: (x, y) => (bottom: rule, left: if x in (2, 4, 7, 8) { rule }),
    fill: (x, y) => if y > 0 and data.rows.at(y - 1).general { wash },
    inset: (x: 1.2mm, y: if data.rows.len() > 16 { 1.4mm } else { 2.4mm }),
    table.header(..("Element", "AP", "v foot", "v others", "Good", "Bad", "Road", "Range", "Lost").map(caption)),
    ..data.rows.map(row => (
      [#text(11pt, weight: "bold", row.name) #h(1mm) #text(8.5pt, fill: soft, row.notes)],
      ..row.figures.enumerate().map(((column, figure)) => {
        if column in (1, 2) { text(12.5pt, weight: "bold", figure) } else { figure }
      }),
      tick-boxes(row.count, within: 39mm),
    )).flatten(),
  )
  #text(8.5pt, fill: soft, data.key)

  #grid(
    columns: (1fr, 1fr),
    column-gutter: 6mm,
    [
      = Command actions
      #data.cas
      #costs(data.costs)
    ],
    [
      #if data.traits != () [
        = Traits
        #costs(data.traits)
      ]
      = Combat
      Each side adds a d6, its factor, any tactical factors and its bids. The lower total is *beaten*, or
      *doubled*, and usually destroyed, if it is no more than half of the higher.
      = Saved CAs
      #tick-boxes(30, within: 70mm)
    ],
    inset: (top: 4mm),
  )

  #if data.beaten != () [
    = When beaten
    #table(
      columns: (24mm, 1fr),
      stroke: (x, y) => (bottom: rule),
      inset: (x: 1mm, y: 1.3mm),
      ..data.beaten.map(((name, fate)) => (strong(name), text(9pt, fate))).flatten(),
    )
  ]
]
