// A figure's block on the roster sheet, and the parts of it that its card has too.
#import "theme.typ": *

#let photo(name, ..size) = image("/pictures/" + name + ".jpg", ..size)
#let label-text = text.with(smallest, fill: soft)

#let stat(letter, value, levelled, width) = box(
  width: width,
  height: 5.4mm,
  stroke: (left: if letter != "M" { rule }),
  inset: (left: if value == "" { 1mm } else { 0mm }),
  align(horizon + if value == "" { left } else { center }, {
    text(7pt, fill: soft, letter) + h(if levelled == "" { 1mm } else { 0.4mm }) + bold(12.5pt, value)
    if levelled != "" { text(7pt, "\u{202f}(" + levelled + ")") }
  }),
)

#let stat-line(letters, stats, width) = block(fill: wash, width: width, for (letter, (value, levelled)) in letters.zip(stats) {
  stat(letter, value, levelled, width / 6 - 0.01mm)
})

#let survival-box = box(width: 18mm, height: 5mm, stroke: 0.5pt + ink, inset: 0.6mm, label-text("Survival"))
#let on-the-line = box.with(baseline: (at: horizon, shift: -0.8mm))

// The boxes for Health, and to their right those for falling and for surviving it.
#let health(count, survival, width) = block(width: width, {
  on-the-line(tick-boxes(count, within: width - if survival { 29.5mm } else { 10.5mm }))
  h(1fr) + label-text("OUT") + h(0.8mm) + on-the-line(circle(radius: 1.6mm, stroke: 1pt + ink))
  if survival { h(1.2mm) + on-the-line(survival-box) }
})

// A line to write on for each free slot, up to three abreast.
#let slot-lines(free) = {
  let line = box(width: 1fr, height: 3.2mm, stroke: (bottom: rule))
  ((line,) * free).chunks(calc.ceil(free / calc.ceil(free / 3))).map(row => row.join(h(2mm))).join(linebreak())
}

// Gear, injuries, tricks, notes and items, a line to each.
#let particulars(figure, lines: true) = {
  let said = figure.details
  for (name, effect) in figure.traits { said.push(bold(name + ": ") + effect) }
  if figure.notes != "" { said.push(italic(figure.notes)) }
  let slots = if figure.slots != "" { label-text(upper(figure.slots)) + h(1.5mm) }
  for item in figure.items {
    said.push(slots + bold(item.name + " ") + item.summary)
    slots = none
  }
  if lines and figure.free_slots > 0 { slots += slot-lines(figure.free_slots) }
  if slots != none { said.push(slots) }
  said
}

#let absence(words) = block(width: 100%, fill: ink, inset: 1.3mm, align(center, bold(10pt, fill: white, words)))

// Its Health boxes leave no room for the survival box beside them.
#let blank-title(figure) = block(width: 100%, {
  box(width: 1fr, height: 3.8mm, stroke: (bottom: rule))
  if figure.type != "" { h(1mm) + italic(9pt, figure.type) }
  if figure.survival { h(1.5mm) + box(baseline: (at: bottom), survival-box) }
})

#let photo-side = 16.5mm

#let figure-block(letters, figure, width) = {
  let beside = if figure.photo == none { width } else { width - photo-side - 1.5mm }
  let head = {
    if figure.name == "" { blank-title(figure) } else {
      block(width: beside, bold(11.5pt, figure.name + " ") + h(1fr) + italic(9pt, figure.type))
    }
    stat-line(letters, figure.stats, beside)
    // With no boxes to mark, nobody fields it by mistake.
    if figure.absent == "" { health(figure.health, figure.survival and figure.name != "", beside) } else { absence(figure.absent) }
  }
  if figure.photo == none { head } else {
    stack(dir: ltr, spacing: 1.5mm, photo(figure.photo, width: photo-side, height: photo-side, fit: "cover"), block(width: beside, head))
  }
  let said = particulars(figure)
  if said != () { block(width: width, said.join(linebreak())) }
}

// Two abreast. A grid would lay each out twice to match their heights, so the row draws both frames.
#let figure-blocks(letters, figures, weight) = {
  let (gutter, inset) = (2mm, 1.8mm)
  let width = (sheet-width - gutter) / 2
  for pair in figures.chunks(2) {
    let blocks = for figure in pair { (block(width: width, inset: inset, figure-block(letters, figure, width - 2 * inset)),) }
    let row = stack(dir: ltr, spacing: gutter, ..blocks)
    for (figure, half) in pair.zip(((right: -width - gutter), (left: -width - gutter))) {
      let stroke = (thickness: weight, paint: ink, dash: if figure.absent != "" { "dashed" })
      row = block(width: 100%, spacing: gutter, stroke: stroke, outset: half, row)
    }
    row
  }
}
