#import "theme.typ": *
#let data = json(bytes(sys.inputs.data))
#show: sheet.with(title: data.name, printed: data.printed)
#set table.cell(breakable: false)

#masthead(data)
#v(4mm)
#table(
  columns: (10mm, 1fr, ..(auto,) * (data.columns.len() - 2)),
  align: (x, y) => horizon + if x == 0 { center } else if x == 1 { left } else { right },
  stroke: (x, y) => (bottom: if y == 0 { 0.6pt + ink } else { rule }),
  fill: (x, y) => if x == data.columns.len() - 1 { wash },
  inset: 2.2mm,
  table.header(..data.columns.map(caption)),
  ..data.rows.map(((rank, name, detail, figures)) => (
    text(14pt, weight: "bold", str(rank)),
    [#text(12pt, weight: "bold", name) \ #text(9pt, fill: soft, detail)],
    ..figures.slice(0, -1).map(figure => text(11pt, figure)),
    text(14pt, weight: "bold", figures.last()),
  )).flatten(),
)
#v(1mm)
#text(9pt, fill: soft, data.key)

#if data.titles != () [
  = Titles
  #table(
    columns: (1fr, 2fr, auto),
    align: (left + horizon, left + horizon, right + horizon),
    stroke: (x, y) => (bottom: rule),
    inset: 2mm,
    ..data.titles.map(((title, holders, why)) => (strong(title), holders, text(9pt, fill: soft, why))).flatten(),
  )
]
#for note in data.left_out { block(above: 2mm, text(9pt, fill: soft, note)) }
