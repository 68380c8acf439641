// A figure's block. Columns have set widths where they can, since an automatic one is laid out twice.
#import "theme.typ": *

#let stat-line(letters, stats) = grid(
  columns: (1fr,) * 6,
  rows: 5.6mm,
  align: if stats.first().first() == "" { left + horizon } else { center + horizon },
  stroke: (x, y) => if x > 0 { (left: rule) },
  fill: wash,
  ..letters.zip(stats).map(((letter, (value, levelled))) => {
    if value == "" { h(1mm) }
    caption(letter)
    h(if levelled == "" { 1mm } else { 0.5mm })
    text(12.5pt, weight: "bold", value)
    if levelled != "" { text(7pt)[~(#levelled)] }
  }),
)

#let survival-width = 21mm
#let survival-box = box(width: survival-width, height: 5.6mm, stroke: 0.5pt + ink, inset: 0.4mm, align(
  left + top,
  text(4.5pt, fill: soft)[SURVIVAL],
))

#let health(count, survival) = {
  let extra = if survival { survival-width + 1mm } else { 0mm }
  block(width: 100%, inset: (right: 13mm + extra), {
    place(right, dx: 13mm, circle(radius: 1.65mm, stroke: 1pt + ink))
    place(right, dx: 9mm, par(leading: 0.5mm, text(5.5pt, fill: soft)[OUT OF \ ACTION]))
    if survival { place(right, dx: 13mm + extra, dy: -1mm, survival-box) }
    tick-boxes(count)
  })
}

// A line for each free slot, two abreast.
#let slot-lines(free) = {
  let across = calc.min(free, 2)
  block(width: 100%, height: calc.ceil(free / across) * 5mm - 1mm, above: 1mm, for slot in range(free) {
    place(
      dx: calc.rem(slot, across) * 51%,
      dy: calc.quo(slot, across) * 5mm + 4mm,
      line(length: if across == 1 { 100% } else { 49% }, stroke: rule),
    )
  })
}

#let item-slots(label, items, free) = block(width: 100%, inset: (left: 14mm), {
  place(dx: -14mm, dy: if items == () { 2mm } else { 0.5mm }, caption(label))
  for item in items { par(text(9pt)[*#item.name* #h(0.5mm) #text(8.5pt, item.summary)]) }
  if free > 0 { slot-lines(free) } else if items == () { block(height: 4mm) }
})

#let figure-block(letters, figure) = {
  set par(spacing: 1.8mm)
  set block(spacing: 1.8mm)
  // A blank block's Health boxes leave no room beside them.
  let is-blank = figure.survival and figure.name == ""
  grid(
    columns: (1fr, calc.min(figure.type.len() * 1.7mm + 2mm, 38mm), ..if is-blank { (survival-width + 1mm,) }),
    align: (left + bottom, right + bottom),
    if figure.name == "" { write-in(height: 4.5mm) } else { text(12pt, weight: "bold", figure.name) },
    emph(figure.type),
    ..if is-blank { (pad(left: 1mm, top: -1.1mm, survival-box),) },
  )
  if figure.absent != "" {
    block(width: 100%, fill: ink, inset: 1.6mm, align(center, text(11pt, fill: white, weight: "bold", figure.absent)))
  }
  stat-line(letters, figure.stats)
  // With no boxes to mark, nobody fields it by mistake.
  if figure.absent == "" { health(figure.health, figure.survival and figure.name != "") }
  for detail in figure.details { par(text(9pt, detail)) }
  for (name, effect) in figure.traits { par(text(9pt)[*#name:* #effect]) }
  if figure.notes != "" { par(text(9pt, emph(figure.notes))) }
  if figure.slots != "" or figure.items != () { item-slots(figure.slots, figure.items, figure.free_slots) }
}

#let figure-blocks(letters, figures, weight) = grid(
  columns: (1fr, 1fr),
  gutter: 2mm,
  ..figures.map(figure => grid.cell(
    breakable: false,
    stroke: (thickness: weight, paint: ink, dash: if figure.absent != "" { "dashed" }),
    inset: 2.5mm,
    figure-block(letters, figure),
  )),
)
