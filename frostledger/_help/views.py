from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frostledger._help.manual import chapter_names, read_chapter

_THE_REST = "For programmers"
# The index, in reading order. A chapter that is not named here is listed under the last heading.
_PARTS = {
    "Playing Frostgrave": "players companion printing books moving-in stories rules house-rules",
    "Running a campaign": "organisers club-night seasons gazette chat files",
    "Kingdoms and HoTT armies": "kingdoms kingdoms-map kingdoms-starter",
    "Hosting the site": "deployment hosting upgrading safeguards speed",
    _THE_REST: "api journal writing-a-book architecture internals",
}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    parts = {heading: names.split() for heading, names in _PARTS.items()}
    placed = {name for names in parts.values() for name in names}
    parts[_THE_REST] += [name for name in chapter_names() if name not in placed]
    listed = [(heading, list(map(read_chapter, names))) for heading, names in parts.items()]
    return render(request, "help/index.html", {"parts": listed})


@require_safe
def chapter(request: HttpRequest, chapter: str) -> HttpResponse:
    if chapter not in chapter_names():
        raise Http404
    return render(request, "help/chapter.html", {"chapter": read_chapter(chapter)})
