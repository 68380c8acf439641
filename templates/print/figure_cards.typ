#import "theme.typ": *
#import "deck.typ": card, deck, height, width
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

#let (inset, gutter) = (2.5mm, 2mm)
#let inside = (width: width - 2 * (3mm + inset), height: height - 2 * (3mm + inset))
#let sizes = (8.5pt, 8pt, 7.5pt, 7pt)
#let least-photo = 15mm
#let most-boxes = 60

#let tall(body) = measure(block(width: inside.width, body)).height
#let words(lines, size) = text(size, lines.join(linebreak()))
#let owner = align(center, text(7pt, fill: soft, data.owner))

// The height that is left for the words, on a card with these parts above them.
#let room-under(..parts) = inside.height - (..parts.pos(), owner).map(part => tall(part) + gutter).sum()

// As many of the lines as fit, in the largest type that holds them, and then the rest.
#let fitted(lines, room, least: 0) = {
  let fits(count, size) = tall(words(lines.slice(0, count), size)) <= room
  let count = least
  while count < lines.len() and fits(count + 1, sizes.last()) { count += 1 }
  let size = sizes.find(size => size == sizes.last() or fits(count, size))
  (words(lines.slice(0, count), size), lines.slice(count))
}

#let face(..parts, said) = card(inset: inset, block(height: inside.height, grid(
  columns: 1fr,
  rows: (..parts.pos().map(_ => auto), 1fr, auto),
  row-gutter: gutter,
  ..parts,
  said,
  owner,
)))

#let title(name, kind) = align(center, stack(
  spacing: 1.9mm,
  bold(if name.clusters().len() > 22 { 10pt } else { 14pt }, name),
  text(9pt, italic(kind)),
))

// The picture takes the room that the words leave, but a photo is never crowded out.
#let picture(figure, spare) = if figure.photo != none {
  let (width, height) = measure(photo(figure.photo, width: inside.width))
  let high = calc.min(height, calc.max(least-photo, spare))
  (align(center, box(radius: 1mm, clip: true, photo(figure.photo, width: width * (high / height), height: high))),)
} else if spare > 12mm {
  let emblem = image(bytes(data.emblem), format: "svg", height: calc.min(20mm, spare * 0.75))
  (align(center, pad(y: calc.min(5mm, spare / 8), emblem)),)
}

// What does not fit on a figure's card goes on to another.
#let cards-of(figure) = {
  let head = title(figure.name, figure.type)
  let numbers = stats(figure) + if figure.absent != "" {
    absence(figure.absent)
  } else if figure.health > most-boxes {
    write-in()
  } else {
    tick-boxes(figure.health, within: inside.width)
  }
  let lines = particulars(figure, lines: false)
  let spare = room-under(head, numbers) - tall(words(lines, sizes.first())) - gutter - 1mm
  let parts = (head, ..picture(figure, spare), numbers)
  let (said, rest) = fitted(lines, room-under(..parts))
  (face(..parts, said),)
  while rest != () {
    head = title(figure.name, "continued")
    (said, rest) = fitted(rest, room-under(head), least: 1)
    (face(head, said),)
  }
}

#context deck(data.cards.map(cards-of).flatten())
