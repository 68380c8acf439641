#import "theme.typ": sheet
#import "newspaper.typ": issue-pages
#let (paper, issue) = json(bytes(sys.inputs.data))
#show: sheet.with(title: paper.title + ", " + issue.label, printed: paper.printed)

#issue-pages(paper, issue)
