// The look that every printed page shares. It must stay clear on a black-and-white printer.
#let ink = rgb("#14213d")
#let soft = rgb("#4a5468")
#let wash = rgb("#eef2f7")
#let rule = 0.4pt + rgb("#9aa5b6")
#let smallest = 6.5pt

// A roster's margins are narrow, and its width is known so that its rows need no measuring.
#let sheet-margin = (x: 10mm, top: 9mm, bottom: 12.5mm)
#let sheet-width = (a4: 210mm, us-letter: 8.5in).at(sys.inputs.paper) - 2 * sheet-margin.x

// Quicker than `strong` and `emph`, of which Typst keeps track one by one.
#let bold = text.with(weight: "bold")
#let italic = text.with(style: "italic")

#let lettering(title: "", body) = {
  set document(title: title)
  set text(font: "Libertinus Serif", size: 10pt, fill: ink, lang: "en", region: "gb", number-type: "lining")
  set par(leading: 0.45em, spacing: 0.5em)
  set page(paper: sys.inputs.paper, margin: (x: 12mm, top: 11mm, bottom: 14mm))
  show heading: it => block(above: 4mm, below: 2mm, sticky: true, grid(
    columns: (auto, 1fr),
    column-gutter: 2mm,
    align: horizon,
    text(11pt, tracking: 0.06em, weight: "bold", smallcaps(it.body)),
    line(length: 100%, stroke: 0.6pt + ink),
  ))
  // Lets a name with no spaces in it wrap.
  show regex("[^\s-]{24,}"): it => it.text.clusters().join(sym.zws)
  // Left to fall back, a joined emoji loses all but the parts that the text's own font has.
  if "emoji" in sys.inputs {
    show regex(sys.inputs.emoji): set text(font: sys.inputs.emoji_font, fallback: false)
    body
  } else { body }
}

#let footer(number: context counter(page).display("1 of 1", both: true), ..parts) = text(8pt, fill: soft, grid(
  columns: (1fr, auto),
  column-gutter: 4mm,
  parts.pos().filter(part => part not in (none, "")).join(" · "),
  [Frostledger · page #number],
))

// A second line would be too near the paper's edge, so the longer of the first two parts, the names, is cut short.
#let on-one-line(parts) = layout(room => {
  let parts = parts.filter(part => part not in (none, ""))
  while measure(parts.join(" · ")).width > room.width {
    let (at, letters) = parts.slice(0, calc.min(2, parts.len() - 1)).map(str.clusters).enumerate()
      .sorted(key: ((_, letters)) => letters.len()).at(-1, default: (0, ()))
    if letters.len() < 12 { break }
    parts.at(at) = letters.slice(0, -4).join().trim(at: end) + "…"
  }
  parts.join(" · ")
})

// Pages that are numbered by themselves, whatever else is in the file. The last argument is what is on them.
#let own-pages(id, margin: none, ..parts) = {
  let (..words, body) = parts.pos()
  let ends = label("ends-of-" + id)
  let number = context {
    let pages = query(ends).map(end => end.location().page())
    if pages != () [#(here().page() - pages.first() + 1) of #(pages.last() - pages.first() + 1)]
  }
  set page(margin: margin) if margin != none
  page(footer: footer(number: number, on-one-line(words)), [#metadata(none)#ends#body#metadata(none)#ends])
}

#let sheet(title: "", printed: "", note: none, body) = lettering(title: title, {
  set page(footer: footer(title, printed, note))
  body
})

#let caption(body) = text(7pt, fill: soft, tracking: 0.05em, upper(body))

// In fives, to be counted at a glance. They are one path, since a box apiece is several times slower to lay out.
#let tick-boxes(count, within: 42mm) = {
  let (side, gap) = (3.2mm, 0.8mm)
  let fits = count * side + calc.quo(count - 1, 5) * gap <= within
  let across = if fits { count } else { 5 * calc.max(1, calc.floor((within + gap) / (5 * side + gap))) }
  curve(stroke: 0.5pt + ink, ..for at in range(count) {
    let column = calc.rem(at, across)
    let (x, y) = (column * side + calc.quo(column, 5) * gap, calc.quo(at, across) * (side + gap))
    (curve.move((x, y)), curve.line((x + side, y)), curve.line((x + side, y + side)), curve.line((x, y + side)), curve.close(mode: "straight"))
  })
}

// A rule to write on.
#let write-in(height: 5mm) = block(width: 100%, height: height, stroke: (bottom: rule))

#let masthead(data, compact: false) = grid(
  columns: (if compact { 11mm } else { 14mm }, 1fr, auto),
  column-gutter: 3mm,
  align: horizon,
  image(bytes(data.emblem), format: "svg", width: 100%),
  [
    #if data.name == "" { write-in(height: 7mm) } else {
      text(if data.name.clusters().len() > 30 { 15pt } else if compact { 19pt } else { 21pt }, weight: "bold", data.name)
    }
    #v(if compact { 0mm } else { 1mm })
    #text(fill: soft, data.subtitle)
  ],
  if data.totals != () {
    grid(
      columns: data.totals.len(),
      align: center,
      inset: (x: 2.5mm, y: 1mm),
      stroke: (x, y) => (left: rule),
      ..data.totals.map(((label, _)) => caption(label)),
      ..data.totals.map(((_, value)) => if value == "" { box(width: 11mm, height: 6mm) } else { text(15pt, weight: "bold", value) }),
    )
  },
)

// What is too tall for the page is laid out wider and scaled down, a step at a time, until it fits.
#let one-page(most: 1.0, body) = layout(page => {
  let zoom = most
  while true {
    let share = page.height / (measure(block(width: page.width / zoom, body)).height * zoom)
    if share >= 1 { break }
    zoom *= calc.min(0.94, calc.sqrt(share)) // at best, smaller type is shorter by the square
  }
  place(scale(zoom * 100%, origin: top + left, block(width: page.width / zoom, height: page.height / zoom, body)))
})
