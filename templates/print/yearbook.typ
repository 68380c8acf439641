#import "theme.typ": footer, lettering
#import "newspaper.typ": *
#let data = json(bytes(sys.inputs.data))
#let paper = data.paper
#show: lettering.with(title: paper.name + " yearbook")

#let entry(title, detail: "") = [#metadata((title, detail)) <entry>]
#let chapter(title, about: none) = block(width: 100%, below: 5mm, sticky: true, stack(
  spacing: 3mm,
  align(center, text(28pt, weight: "bold", title)),
  ..if about != none { (align(center, text(11pt, style: "italic", about)),) },
  double-rule,
))

// The cover.
#block(width: 100%, height: 100%, stroke: 2.4pt + ink, inset: 1.6mm, block(width: 100%, height: 100%, stroke: 0.6pt + ink, inset: 11mm, layout(size => {
  set align(center)
  let name = text(weight: "bold", paper.name)
  v(1fr)
  crest(paper, if data.cover == none { 66mm } else { 24mm })
  v(1fr)
  text(within(size-for(name, size.width * 1.7), 24pt, 44pt), par(leading: 0.3em, name))
  v(6mm)
  grid(columns: (1fr, auto, 1fr), column-gutter: 5mm, align: horizon, line(length: 100%, stroke: ink), text(20pt, tracking: 0.3em)[YEARBOOK], line(length: 100%, stroke: ink))
  v(4mm)
  text(13pt, style: "italic", paper.subtitle + " · " + data.dates)
  v(1fr)
  if data.cover != none {
    let height = if data.champions.len() > 1 { 70mm } else { 88mm }
    box(stroke: 0.6pt + ink, picture(data.cover.name, width: calc.min(size.width, height * calc.max(0.7, data.cover.shape * 1.15)), height: height, fit: "cover"))
    v(1fr)
  }
  if data.champions != () {
    badge(if data.champions.len() > 1 [Joint champions] else [Champions])
    v(2.5mm)
    for (side, player) in data.champions {
      par[#text(if data.champions.len() > 1 or side.len() > 40 { 13pt } else { 22pt }, weight: "bold", side) \ #text(12pt, style: "italic", player)]
    }
    v(1fr)
  }
  block(width: 80%, figures(data.figures, size: 22pt))
})))

#set page(footer: footer(paper.name, "Yearbook"))
#pagebreak(weak: true)

#entry("The final table")
#chapter("The final table", about: data.table.key)
#{
  let columns = data.table.columns
  set table.cell(breakable: false)
  table(
    columns: (10mm, 1fr, ..(auto,) * (columns.len() - 2)),
    align: (x, y) => horizon + if x == 0 { center } else if x == 1 { left } else { right },
    stroke: (x, y) => (bottom: if y == 0 { 0.6pt + ink } else { rule }),
    fill: (x, y) => if y > 0 and data.table.rows.at(y - 1).first() == 1 { wash },
    inset: (x: 2mm, y: if data.table.rows.len() > 12 { 1.4mm } else { 3mm }),
    table.header(..columns.map(caption)),
    ..data.table.rows.map(((rank, name, detail, figures)) => (
      text(14pt, weight: "bold", str(rank)),
      [#text(11.5pt, weight: "bold", name) \ #text(8.5pt, fill: soft, detail)],
      ..figures.slice(0, -1),
      text(13pt, weight: "bold", figures.last()),
    )).flatten(),
  )
}

#if data.table.titles != () {
  block(above: 7mm, below: 1.5mm, sticky: true, head("Titles"))
  grid(
    columns: (1fr,) * 3,
    gutter: 3mm,
    stroke: 0.6pt + ink,
    inset: 3mm,
    align: center + horizon,
    ..data.table.titles.map(((title, holders, why)) => grid.cell(breakable: false, stack(
      spacing: 2mm,
      text(12pt, weight: "bold", smallcaps(title)),
      holders,
      small-print(if why == "" [Awarded by the organisers] else { why }),
    ))),
  )
}

#for note in data.table.left_out { block(above: 2mm, small-print(note)) }

#block(above: 7mm, below: 1.5mm, sticky: true, head("In this book"))
#context for found in query(<entry>).slice(1) {
  let (title, detail) = found.value
  block(above: 2mm, link(found.location())[#strong(title) #h(1.5mm) #emph(detail) #box(width: 1fr, text(fill: soft, repeat(gap: 0.8mm)[.])) #found.location().page()])
}
#if data.left_out != "" { block(above: 3mm, small-print(data.left_out)) }

#for issue in data.issues {
  pagebreak()
  issue-pages(paper, issue, anchor: entry(issue.label, detail: issue.headline))
}

#let profile(side, width) = (
  {
    stack(spacing: 2.5mm, double-rule, grid(
      columns: (auto, 1fr, auto),
      column-gutter: 3.5mm,
      align: horizon,
      drawing(side.emblem, width: 13mm),
      stack(
        spacing: 2.4mm,
        text(if side.name.clusters().len() > 32 { 14pt } else { 21pt }, weight: "bold", side.name),
        [#emph(side.detail) #for title in side.titles [#h(1mm) #badge(title) ]],
      ),
      text(26pt, weight: "bold", side.rank),
    ))
  },
  if side.figures != () { block(stroke: (y: rule), inset: (y: 1mm), figures(side.figures, size: 13pt)) },
  if side.picture != none or side.story != () {
    let words = { set par(justify: true); prose(side.story) }
    let across = (width - gutter) / 2
    let is-long = tall(words, across) > width * 0.45
    if is-long { words = block(height: tall(words, across) / 2 + 9mm, columns(2, gutter: gutter, words)) }
    if side.picture == none { words } else {
      let natural = measure(picture(side.picture, width: 10mm))
      let shape = natural.width / natural.height
      let high = if is-long { calc.min(width * 0.45, width / shape) } else { calc.min(width * 0.3, width * 0.5 / shape) }
      let shown = box(stroke: 0.4pt + ink, picture(side.picture, height: high))
      if side.story == () or is-long { stack(spacing: 3mm, align(center, shown), words) } else {
        grid(columns: (high * shape, 1fr), column-gutter: gutter, shown, words)
      }
    }
  },
  balanced((
    section(side.roster.heading, side.roster.entries.map(((name, about)) => par(hanging-indent: 0.8em)[#strong(name) #text(9pt, about)]), apart: 1.6mm),
    section(side.record_heading, side.record.map(((when, verdict, against, score)) => grid(
      columns: (1fr, auto),
      column-gutter: 2mm,
      par(hanging-indent: 0.8em)[#caption(when) #strong(verdict) #text(9pt, against)],
      score,
    )), apart: 1.6mm),
    side.belongings.map(((heading, names)) => section(heading, (text(9pt, names),))),
  ).flatten(), width),
)

// A side has half a page, or a whole one if its story needs it.
#if data.sides != () {
  pagebreak()
  entry(data.sides_heading)
  context {
    let whole = page-size(margins)
    let half = (width: whole.width, height: whole.height / 2 - 5mm)
    set block(spacing: 0mm)
    for side in data.sides {
      let small = fitted(profile.with(side), half, most: 1.21, least: 0.8, apart: 3mm)
      let height = if small == none { whole.height } else { whole.height / 2 - 0.1mm }
      block(width: 100%, height: height, breakable: false, if small == none { fitted(profile.with(side), whole, most: 1.3, least: 0) } else { small })
    }
  }
}

#if data.fallen != () {
  pagebreak()
  entry("The fallen")
  align(center, drawing(data.fallen_emblem, width: 13mm))
  v(2mm)
  chapter("The fallen", about: data.fallen_about)
  let are-few = data.fallen.len() <= 18
  grid(
    columns: (1fr,) * calc.min(if data.fallen.len() <= 10 { 2 } else { 3 }, data.fallen.len()),
    gutter: 2.5mm,
    inset: (x: 2.5mm, y: if are-few { 7mm } else { 2.5mm }),
    align: center + horizon,
    ..data.fallen.map(one => grid.cell(breakable: false, stroke: if one.is_chief { 1.6pt + ink } else { rule }, stack(
      spacing: if are-few { 2.4mm } else { 1.6mm },
      text(if are-few { 17pt } else { 12pt }, weight: "bold", one.name),
      text(if are-few { 10.5pt } else { 9pt }, one.of),
      small-print(one.when),
      ..if one.note != "" { (small-print(one.note),) },
    ))),
  )
}
