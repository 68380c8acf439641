#import "theme.typ": *
#import "deck.typ": card, deck
#let data = json(bytes(sys.inputs.data))
#show: lettering.with(title: data.title)

#let spell-card(spell) = card(
  grid(
    columns: 1fr,
    rows: (1fr, auto, auto),
    row-gutter: 2mm,
    one-page(align(center, {
      image(bytes(spell.emblem), format: "svg", width: 11mm)
      v(1mm)
      par(text(16pt, weight: "bold", spell.name))
      par(caption(spell.school))
      line(length: 100%, stroke: rule)
      v(1mm)
      if spell.category != "" { par(emph(spell.category)) }
      v(1mm)
      par(text(11pt, spell.summary))
    })),
    grid(
      columns: (1fr, 1fr),
      align: center,
      fill: wash,
      inset: 1.8mm,
      stroke: (x, y) => if x > 0 { (left: rule) },
      ..spell.rolls.map(((who, needs, chance)) => stack(
        spacing: 1.5mm,
        caption(who),
        text(22pt, weight: "bold", needs),
        text(8pt, fill: soft, chance),
      )),
    ),
    align(center, text(7pt, fill: soft, data.owner)),
  ),
)

#deck(data.cards.map(spell-card))
