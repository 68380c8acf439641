#import "theme.typ": *
#let data = json(bytes(sys.inputs.data))
#show: sheet.with(title: data.name, printed: data.printed)

#let drawing(svg, ..size) = image(bytes(svg), format: "svg", ..size)

#let key = {
  set text(9pt)
  block(above: 2.5mm, width: 100%, align(center, data.legend.map(((sign, meaning)) => box(grid(
    columns: 2,
    column-gutter: 1.2mm,
    align: horizon,
    drawing(sign, height: 5mm),
    meaning,
  ))).join(h(6mm))))
  block(above: 3mm, grid(
    columns: (1fr,) * if data.holders.len() > 12 { 5 } else if data.holders.len() > 6 { 4 } else { 3 },
    column-gutter: 2mm,
    row-gutter: 1.6mm,
    ..data.holders.map(((swatch, name, count)) => grid(
      columns: (auto, 1fr),
      column-gutter: 2mm,
      align: horizon,
      drawing(swatch, height: 6mm),
      [#strong(name) \ #text(8pt, fill: soft, count)],
    )),
  ))
  for (title, entries) in data.lists.filter(each => each.last() != ()) {
    heading(title)
    grid(
      columns: (1fr, 1fr),
      column-gutter: 5mm,
      row-gutter: 1.8mm,
      ..entries.map(((lead, words)) => [#strong(lead) #h(1mm) #text(8pt, fill: soft, words)]),
    )
  }
}

// The map takes whatever room the key leaves, and the key shrinks before the map falls under half the page.
#layout(size => {
  let top = masthead(data)
  let tall(body) = measure(block(width: size.width, body)).height
  let room = size.height - tall(top) - 7mm
  let natural = measure(drawing(data.map, width: size.width)).height
  let high = calc.min(natural, calc.max(room - tall(key), size.height / 2))
  stack(
    top,
    3mm,
    align(center, box(radius: 2mm, clip: true, drawing(data.map, height: high))),
    2.5mm,
    block(width: 100%, height: room - high + 1mm, one-page(key)),
  )
})
