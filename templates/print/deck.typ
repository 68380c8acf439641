// Playing cards, nine to a page.
#import "theme.typ": *

#let (width, height) = (63mm, 88mm)

#let card(body, inset: 3mm) = block(width: width, height: height, inset: 3mm, block(
  width: 100%,
  height: 100%,
  stroke: 0.9pt + ink,
  radius: 2mm,
  inset: inset,
  body,
))

// Marks outside the cards for a guillotine, and a cross at each corner, since Letter's margins are narrow.
#let cut-marks(rows) = {
  let mark(x, y, dx, dy) = place(line(start: (x, y), end: (x + dx, y + dy), stroke: 0.3pt + black))
  for column in range(4) {
    for row in range(rows + 1) {
      let (x, y) = (column * width, row * height)
      let (left, right) = (0, 3).map(edge => if column == edge { 6mm } else { 1.5mm })
      let (up, down) = (0, rows).map(edge => if row == edge { 6mm } else { 1.5mm })
      mark(x - left, y, left + right, 0mm)
      mark(x, y - up, 0mm, up + down)
    }
  }
}

#let deck(cards) = for nine in cards.chunks(9) {
  page(margin: 0mm, place(center + horizon, block(width: 3 * width, height: 3 * height, align(top + left, {
    cut-marks(calc.ceil(nine.len() / 3))
    grid(columns: (width,) * 3, ..nine)
  }))))
}
