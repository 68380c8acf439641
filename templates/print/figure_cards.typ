#import "theme.typ": *
#import "deck.typ": card, deck
#import "figure.typ": absence, particulars, photo
#let data = json(bytes(sys.inputs.data))
#show: lettering.with(title: data.title)
#set par(leading: 0.38em)
#set block(spacing: 1.6mm)

#let stats(figure) = grid(
  columns: (1fr,) * 6,
  align: center,
  fill: wash,
  inset: (y: 1.1mm),
  stroke: (x, y) => if x > 0 { (left: rule) },
  ..data.letters.zip(figure.stats).map(((letter, (value, levelled))) => stack(
    spacing: 1mm,
    caption(letter),
    bold(13pt, value),
    ..if levelled != "" { (text(7pt, "(" + levelled + ")"),) },
  )),
)

#let words(figure) = text(8.5pt, particulars(figure, lines: false))

// The picture takes the room that the words leave. A photo keeps this much, and then the words shrink.
#let least-photo = 15mm

#let figure-card(figure) = card(inset: 2.5mm, layout(size => {
  let tall(body) = measure(block(width: size.width, body)).height
  let title = align(center, stack(
    spacing: 1.9mm,
    bold(if figure.name.clusters().len() > 22 { 10pt } else { 14pt }, figure.name),
    text(9pt, italic(figure.type)),
  ))
  let numbers = {
    stats(figure)
    if figure.absent == "" { tick-boxes(figure.health, within: size.width) } else { absence(figure.absent) }
  }
  let owner = align(center, text(7pt, fill: soft, data.owner))
  let spare = size.height - (title, numbers, words(figure), owner).map(tall).sum() - 9mm
  let picture = if figure.photo != none {
    let (width, height) = measure(photo(figure.photo, width: size.width))
    let high = calc.min(height, calc.max(least-photo, spare))
    box(radius: 1mm, clip: true, photo(figure.photo, width: width * (high / height), height: high))
  } else if spare > 12mm {
    pad(y: calc.min(5mm, spare / 8), image(bytes(data.emblem), format: "svg", height: calc.min(20mm, spare * 0.75)))
  }
  let parts = (title, ..if picture != none { (align(center, picture),) }, numbers)
  block(height: size.height, grid(
    columns: 1fr,
    rows: (..parts.map(_ => auto), 1fr, auto),
    row-gutter: 2mm,
    ..parts,
    one-page(words(figure)),
    owner,
  ))
}))

#deck(data.cards.map(figure-card))
