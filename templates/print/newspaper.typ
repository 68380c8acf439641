// An issue of the gazette, on one page or two. It has one ink, so a black-and-white printer loses nothing.
#import "theme.typ": caption, ink, rule, soft, wash

#let gutter = 5mm
#let within(value, least, most) = calc.max(least, calc.min(value, most))
#let drawing(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#let picture(name, ..size) = image("/pictures/" + name + ".jpg", ..size)
#let small-print(body) = text(8pt, fill: soft, style: "italic", body)
#let badge(body) = box(fill: ink, inset: (x: 1.2mm), outset: (y: 0.7mm), text(6.5pt, fill: white, weight: "bold", tracking: 0.08em, upper(body)))
#let double-rule = stack(spacing: 0.8mm, line(length: 100%, stroke: 1.6pt + ink), line(length: 100%, stroke: 0.4pt + ink))
#let crest(paper, side) = if paper.crest == none { drawing(paper.emblem, width: side * 0.8) } else {
  picture(paper.crest, width: side, height: side, fit: "contain")
}
#let prose(paragraphs) = for runs in paragraphs {
  par(for (words, bold, italic) in runs {
    text(weight: if bold { "bold" } else { "regular" }, style: if italic { "italic" } else { "normal" }, words)
  })
}

// The size at which some text, set on one line, is that wide.
#let size-for(body, width) = 10pt * (width / calc.max(1pt, measure(text(10pt, body)).width))

#let tall(body, width) = measure(block(width: width, body)).height

// As narrow as it can be in the same number of lines, so that none is left with a word or two.
#let evenly(body, width) = {
  let (low, high, height) = (width * 0.4, width, tall(body, width))
  if measure(body).width > width {
    for _ in range(6) {
      let middle = (low + high) / 2
      if tall(body, middle) <= height { high = middle } else { low = middle }
    }
  }
  block(width: high, body)
}

#let figures(pairs, size: 19pt) = grid(
  columns: (1fr,) * pairs.len(),
  align: center,
  inset: (y: 0.9mm),
  stroke: (x, y) => if x > 0 { (left: rule) },
  ..pairs.map(((number, _)) => text(size, weight: "bold", number)),
  ..pairs.map(((_, label)) => caption(label)),
)

#let folio(..parts) = block(width: 100%, stroke: (bottom: 0.4pt + ink), inset: (bottom: 1.6mm), grid(
  columns: (1fr, auto, 1fr),
  column-gutter: 3mm,
  align: (left, center, right),
  ..parts.pos().map(part => text(8.5pt, tracking: 0.04em, smallcaps(part))),
))

#let nameplate(paper, issue, width) = {
  let title = text(weight: "bold", tracking: -0.01em, paper.title)
  stack(
    spacing: 2mm,
    grid(
      columns: (17mm, 1fr, 17mm),
      align: (left + horizon, center + horizon, right + horizon),
      crest(paper, 16mm),
      stack(spacing: 3.4mm, text(calc.min(46pt, size-for(title, width - 42mm)), title), text(style: "italic", paper.motto)),
      if issue.number == none { crest(paper, 16mm) } else {
        box(width: 15mm, stroke: 0.8pt + ink, inset: (y: 2mm), align(center, stack(spacing: 1.4mm, caption[No.], text(if issue.number < 1000 { 19pt } else { 11pt }, weight: "bold", str(issue.number)))))
      },
    ),
    double-rule,
    folio(paper.subtitle, issue.dateline, issue.label),
  )
}

#let banner(issue, width) = {
  let words = text(weight: "bold", tracking: -0.015em, issue.headline)
  let one-line = size-for(words, width * 0.98)
  let size = if one-line >= 27pt { calc.min(one-line, 50pt) } else { within(one-line * 1.6, 17pt, 32pt) }
  align(center, stack(
    spacing: 3.2mm,
    pad(top: 1mm, badge(issue.kicker)),
    evenly(text(size, bottom-edge: -0.12em, { set par(leading: 0.14em); words }), width),
    evenly(text(12.5pt, style: "italic", issue.standfirst), width * 0.94),
  ))
}

#let story(issue) = {
  set par(justify: true, first-line-indent: 1em, spacing: 0.5em, leading: 0.5em)
  set text(costs: (hyphenation: 600%))
  let (opening, ..rest) = issue.story
  let words = opening.split(" ")
  par[#text(weight: "bold", smallcaps(words.slice(0, 2).join(" "))) #words.slice(2).join(" ")]
  for paragraph in rest { par(paragraph) }
  if issue.missing != "" {
    block(above: 3mm, width: 100%, stroke: 0.6pt + ink, inset: 2mm, par(justify: false, first-line-indent: 0em)[#badge[Stop press] #h(1mm) #text(9pt, issue.missing)])
  }
}

#let framed(photo, width, height) = stack(
  spacing: 1.6mm,
  // A picture of an odd shape is shown whole, and any other is trimmed to fit.
  box(stroke: 0.4pt + ink, fill: wash, picture(photo.name, width: width, height: height, fit: {
    let stretch = photo.shape / (width / height)
    if stretch > 0.62 and stretch < 1.6 { "cover" } else { "contain" }
  })),
  block(width: width, small-print(photo.caption)),
)

// It stands in for a photo.
#let scoreboard(result, height: auto) = block(width: 100%, height: height, stroke: 1.2pt + ink, inset: 1mm, block(
  width: 100%,
  height: if height == auto { auto } else { 100% },
  stroke: 0.4pt + ink,
  inset: 3mm,
  align(center + horizon, stack(
    spacing: 3mm,
    caption(("The big game", result.label).filter(part => part != "").join(" · ")),
    grid(
      columns: (1fr,) * calc.min(3, result.sides.len()),
      gutter: 3mm,
      align: top,
      ..result.sides.slice(0, calc.min(6, result.sides.len())).map(side => stack(
        spacing: 2.5mm,
        circle(radius: 7.5mm, inset: 0mm, stroke: if side.won { 1.6pt + ink } else { rule }, place(center + horizon, drawing(side.emblem, width: 9.5mm))),
        text(28pt, weight: if side.won { "bold" } else { "regular" }, side.score),
        text(9pt, weight: if side.won { "bold" } else { "regular" }, side.name),
      )),
    ),
  )),
))

#let leader(paragraphs) = block(width: 100%, fill: wash, inset: 3mm, grid(
  columns: (23mm, 1fr),
  column-gutter: 3mm,
  text(12pt, weight: "bold", style: "italic")[From the editor],
  prose(paragraphs),
))

#let head(title, emblem: none) = block(width: 100%, stroke: (top: 1.2pt + ink, bottom: rule), inset: (y: 1.5mm), below: 1.8mm, grid(
  columns: (1fr, auto),
  align: horizon,
  text(12pt, weight: "bold", tracking: 0.03em, smallcaps(title)),
  box(height: 3.2mm, if emblem != none { align(horizon, drawing(emblem, height: 4.2mm)) }),
))

// Pieces are what a column may break between, each with the space above it. No item is left on its own.
#let section(title, items, emblem: none, note: "", apart: 1.8mm) = {
  let groups = if items.len() < 4 { (items,) } else { (items.slice(0, 2), ..items.slice(2, -2).chunks(1), items.slice(-2)) }
  groups.filter(group => group != ()).enumerate().map(((at, group)) => (
    above: if at == 0 { 4.5mm } else { apart },
    body: {
      if at == 0 { head(title, emblem: emblem) }
      stack(spacing: apart, ..group)
      if at == groups.len() - 1 and note != "" { block(above: 1.8mm, small-print(note)) }
    },
  ))
}

#let arrow(move) = if move != 0 {
  let points = if move > 0 { ((0mm, 1.7mm), (1mm, 0mm), (2mm, 1.7mm)) } else { ((0mm, 0mm), (1mm, 1.7mm), (2mm, 0mm)) }
  box(polygon(fill: if move > 0 { ink }, stroke: 0.4pt + ink, ..points)) + text(7.5pt, sym.space.nobreak.narrow + str(calc.abs(move)))
}

#let standings(issue) = section("Top of the table", note: issue.table_note, if issue.table == () { () } else {
  (table(
    columns: (auto, 1fr, auto, auto),
    align: (right + horizon, left + horizon, right + horizon, right + horizon),
    inset: (x: 0.9mm, y: 1.3mm),
    stroke: (x, y) => if y > 0 { (bottom: rule) },
    fill: (x, y) => if y > 0 and issue.table.at(y - 1).first() == 1 { wash },
    table.cell(colspan: 4, inset: (top: 0mm), align: right, caption(issue.score_heading)),
    ..issue.table.map(((rank, move, name, score)) => (strong(str(rank)), if rank == 1 { strong(name) } else { name }, arrow(move), strong(score))).flatten(),
  ),)
})

#let results(issue) = section("Results", note: issue.results_note, apart: 2.8mm, issue.results.map(result => block(stack(
  spacing: 1.4mm,
  ..if result.label + result.remark != "" { (grid(columns: (1fr, auto), caption(result.label), if result.remark != "" { badge(result.remark) }),) },
  ..result.sides.map(side => text(weight: if side.won { "bold" } else { "regular" }, grid(
    columns: (1fr, auto),
    column-gutter: 1.5mm,
    align: bottom,
    [#side.name #box(width: 1fr, text(fill: soft, weight: "regular", repeat(gap: 0.6mm)[.]))],
    side.score,
  ))),
))))

#let briefs(issue) = issue.sections.map(each => section(
  each.heading,
  each.items.map(((lead, words)) => par(hanging-indent: 0.8em)[#strong(lead) #words]),
  emblem: each.emblem,
  note: each.note,
)).flatten()

#let illustration(issue) = if issue.illustration == none { () } else {
  ((above: 4.5mm, body: stack(spacing: 1.6mm, drawing(issue.illustration.svg, width: 100%), small-print(issue.illustration.caption))),)
}

// The main picture and story. The table moves up beside a picture that leaves room for it.
#let front(issue, width) = {
  let photo = issue.photos.at(0, default: none)
  let share = if photo == none or photo.shape < 1 { 0.44 } else if width > 160mm { 0.62 } else { 0.58 }
  let (across, beside) = (width * share, width * (1 - share) - gutter)
  let least = if photo == none { tall(scoreboard(issue.feature), across) } else { across / within(photo.shape, 0.9, 1.8) + 4mm }
  let numbers = block(above: 3mm, below: 0mm, stroke: (y: 0.4pt + ink), inset: (y: 1.5mm), figures(issue.figures))
  let table = standings(issue).map(piece => block(above: 4mm, piece.body)).join()
  let has-table = tall(story(issue) + table, beside) <= least * 1.12
  let is-wordy = tall(story(issue), beside) > least + 12mm
  let under-picture = if is-wordy or (has-table and tall(story(issue) + numbers + table, beside) > least * 1.12) { numbers }
  let column(size) = text(size, story(issue)) + if under-picture == none { numbers } + if has-table { table }
  let words = (13pt, 12pt, 11pt).map(column).find(words => tall(words, beside) <= least)
  if words == none { words = column(10pt) }
  let high = calc.max(least, tall(words, beside) - if under-picture == none { 0mm } else { tall(numbers, across) + 3mm })
  let visual = if photo == none { scoreboard(issue.feature, height: high) } else {
    framed(photo, across, calc.min(high, least * 1.35) - 4mm)
  }
  (body: grid(columns: (across, 1fr), column-gutter: gutter, visual + under-picture, words), has-table: has-table)
}

// Typst fills each column before it starts the next, so they are balanced here.
#let balanced(pieces, width) = {
  let count = if width > 215mm { 4 } else if width > 152mm { 3 } else { 2 }
  let across = (width - gutter * (count - 1)) / count
  let pieces = pieces.map(piece => if type(piece) == function { piece(across) } else { piece })
  let heights = pieces.map(piece => measure(block(width: across, piece.body)).height)
  let poured(most) = {
    let (columns, used) = ((), none)
    for (piece, height) in pieces.zip(heights) {
      if used == none or used + piece.above + height > most {
        columns.push((piece.body,))
        used = height
      } else {
        columns.last() += (piece.above, piece.body)
        used += piece.above + height
      }
    }
    columns
  }
  let (low, high) = (calc.max(0mm, ..heights), heights.sum(default: 0mm) + 5mm * pieces.len())
  for _ in range(10) {
    let middle = (low + high) / 2
    if poured(middle).len() <= count { high = middle } else { low = middle }
  }
  let columns = poured(high)
  grid(
    columns: (1fr,) * calc.max(1, columns.len()),
    inset: (x, y) => (left: if x > 0 { gutter / 2 } else { 0mm }, right: if x < columns.len() - 1 { gutter / 2 } else { 0mm }),
    stroke: (x, y) => if x > 0 { (left: rule) },
    ..columns.map(column => stack(..column.map(each => if type(each) == length { each } else { block(width: 100%, each) }))),
  )
}

#let gallery(photos, width) = {
  let shapes = photos.map(photo => within(photo.shape, 0.75, 1.8))
  let room = width - 3mm * (photos.len() - 1)
  let height = calc.min(room / shapes.sum(), width * 0.4)
  stack(dir: ltr, spacing: 3mm, ..photos.zip(shapes).map(((photo, shape)) => framed(photo, room * shape / shapes.sum(), height)))
}

#let coming(next, width) = block(width: 100%, stroke: 1.2pt + ink, inset: 2.8mm, {
  [#text(12pt, weight: "bold", smallcaps(next.heading)) #h(2mm) #text(style: "italic", next.details)]
  if next.tables != () {
    block(above: 2.6mm, grid(
      columns: (1fr,) * calc.min(next.tables.len(), if width > 152mm and next.tables.len() != 4 { 3 } else { 2 }),
      column-gutter: gutter,
      row-gutter: 2mm,
      ..next.tables.map(((table, sides)) => grid(columns: (auto, 1fr), column-gutter: 1.6mm, if table != "" { badge(table) }, text(9.5pt, sides))),
    ))
  }
})

// `bands` gives a page's parts for a width. They are laid out narrower or wider, and scaled to fill the page.
#let fitted(bands, size, most: 1.4, least: 0.3, apart: 4mm) = {
  let zoom = most
  while true {
    let (width, height) = (size.width / zoom, size.height / zoom)
    let parts = bands(width).filter(part => part != none).map(part => block(width: width, breakable: false, part))
    let needed = parts.map(part => measure(part).height).sum() + apart * (parts.len() - 1)
    if needed <= height {
      let gap = apart + calc.min(5mm, (height - needed) / calc.max(1, parts.len() - 1))
      return place(scale(zoom * 100%, origin: top + left, block(width: width, height: height, stack(spacing: gap, ..parts))))
    }
    if zoom <= least { return none }
    zoom = calc.max(least, zoom * calc.min(0.975, calc.pow(height / needed, 0.55)))
  }
}

#let page-size(margins) = (width: page.width - margins.x, height: page.height - margins.y)
#let margins = (x: 24mm, y: 25mm)

#let issue-pages(paper, issue, anchor: none) = context {
  show regex("\\d[\\d,]{0,12} (gc|XP)\\b|\\b\\d{1,4}(–\\d{1,4}){1,3}"): box
  let size = page-size(margins)
  let front-page(width, news) = {
    let (body, has-table) = front(issue, width)
    (
      nameplate(paper, issue, width),
      banner(issue, width),
      body,
      if issue.leader != () { leader(issue.leader) },
      balanced(if has-table { () } else { standings(issue) } + results(issue) + news, width),
    )
  }
  let next(width) = if issue.coming != none { coming(issue.coming, width) }
  let photos = issue.photos.slice(calc.min(1, issue.photos.len()))
  // One photo goes in a column, and more go across the page.
  let inset = if photos.len() == 1 {
    (across => (above: 4.5mm, body: framed(photos.first(), across, across / within(photos.first().shape, 0.9, 1.8))),)
  } else { () }
  let strips(width) = if photos.len() > 1 { photos.chunks(if photos.len() == 4 { 2 } else { 3 }).map(row => gallery(row, width)) } else { () }
  let news = illustration(issue) + briefs(issue) + inset
  let whole(width) = (..front-page(width, news), ..strips(width), next(width))
  let single = fitted(whole, size, least: if news == () and photos == () { 0.3 } else { 0.82 })
  anchor
  if single != none { single } else {
    let second(rows, width) = {
      let pictures = strips(width)
      (
        stack(spacing: 2mm, align(center, text(17pt, weight: "bold", paper.title)), double-rule, folio(issue.label, issue.dateline, [Page two])),
        pictures.at(0, default: none),
        if news != () { balanced(news, width) },
        if rows > 1 { pictures.at(1, default: none) },
        next(width),
      )
    }
    fitted(width => front-page(width, ()), size, least: 0)
    pagebreak()
    // A second row of photos is not worth small print.
    let roomy = fitted(second.with(2), size, most: 1.25, least: 0.85)
    if roomy == none { fitted(second.with(1), size, most: 1.25, least: 0) } else { roomy }
  }
}
