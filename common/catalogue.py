"""What all catalogue entries share: a lasting key, lookup by name, repeatable loading, and their admin."""

import uuid
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, Self, TypeVar

from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.utils.text import slugify

from common._names import Match, Names, search
from common._stamp import restamping
from common.books import book_named
from common.editions import DEFAULT_EDITION, EDITIONS
from common.models import Library, LoadedBook
from common.refusals import Refusal
from common.text import NAME_LENGTH, REASON_LENGTH, fold, quoted


@lru_cache(maxsize=2048)
def key_of(name: str) -> str:
    """The key of the entry that ships under this name. Rules refer to keys, so they survive a renaming."""
    return slugify(name)


def _restamping_if(is_shipped: bool) -> AbstractContextManager[None]:
    """A library's entries are never cached, so a write to those alone needs no new stamp."""
    return restamping() if is_shipped else nullcontext()


def _is_shipped(entry: object) -> bool:
    return not getattr(entry, "library_id", None)


class _Entries(models.QuerySet[Any]):
    """The ways to write that do not call an entry's own `save` or `delete`."""

    def _has_shipped(self) -> bool:
        return (self.filter(library=None) if hasattr(self.model, "library") else self).exists()

    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        entries = list(objs)
        with _restamping_if(any(map(_is_shipped, entries))):
            return super().bulk_create(entries, *args, **kwargs)

    def update(self, **fields: Any) -> int:
        with _restamping_if(self._has_shipped()):
            return super().update(**fields)

    def delete(self) -> tuple[int, dict[str, int]]:
        with _restamping_if(self._has_shipped()):
            return super().delete()

    delete.queryset_only = True  # type: ignore[attr-defined]  # as Django's, so that no manager has it


class CatalogueEntry(models.Model):
    key = models.SlugField(max_length=80, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    aliases = models.JSONField(default=list, editable=False)
    summary = models.CharField(max_length=REASON_LENGTH, blank=True)
    book = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="The supplement, if it is not core."
    )
    traits = models.JSONField(default=dict, blank=True)
    retired = models.BooleanField(
        default=False, help_text="No longer offered. Warbands that have it keep it."
    )
    edited = models.BooleanField(
        "keep my changes",
        default=False,
        help_text="Untick to go back to the shipped values at the next start.",
    )

    objects: ClassVar[models.Manager[Self]] = _Entries.as_manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = self.key or f"own-{uuid.uuid4().hex[:12]}"
        with _restamping_if(_is_shipped(self)):
            super().save(*args, **kwargs)
        if self.book and not self.key.startswith("own-"):  # the next start compares it with the book's files
            LoadedBook.objects.filter(name=self.book).delete()

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with _restamping_if(_is_shipped(self)):
            return super().delete(*args, **kwargs)


class EditionEntry(CatalogueEntry):
    """An entry for one edition: shipped, added by the host, or kept in a player's or campaign's library."""

    edition = models.PositiveSmallIntegerField(choices=EDITIONS, default=DEFAULT_EDITION)
    library = models.ForeignKey(
        Library, null=True, editable=False, on_delete=models.PROTECT, related_name="+"
    )
    # What a player typed to define it, for editing it again.
    definition = models.JSONField(null=True, editable=False)

    class Meta:
        abstract = True
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["edition", "key"], name="one_%(class)s_for_a_key")]


def available(edition: int, library_id: object = None) -> models.Q:
    return models.Q(edition=edition) & (models.Q(library=None) | models.Q(library=library_id))


EntryT = TypeVar("EntryT", bound=CatalogueEntry)


class Shelf(Generic[EntryT]):
    """The entries of one kind. Iterating gives those on offer.

    `elsewhere` reads those of the books that are off. They can be named, and are read only if one is.
    """

    def __init__(
        self, entries: Iterable[EntryT], noun: str, elsewhere: Callable[[], Iterable[EntryT]] | None = None
    ) -> None:
        self._by_key = {entry.key: entry for entry in entries}
        self._noun = noun
        self._read_elsewhere = elsewhere

    def __iter__(self) -> Iterator[EntryT]:
        return (entry for entry in self._by_key.values() if not entry.retired)

    @cached_property
    def _elsewhere(self) -> "Shelf[EntryT] | None":
        return Shelf(self._read_elsewhere(), self._noun) if self._read_elsewhere else None

    def mapped(self, change: Callable[[EntryT], EntryT]) -> "Shelf[EntryT]":
        read = self._read_elsewhere
        return Shelf(map(change, self._by_key.values()), self._noun, read and (lambda: map(change, read())))

    @property
    def everywhere(self) -> list[EntryT]:
        """Those on offer, then those of the books that are off."""
        return [*self, *(self._elsewhere or ())]

    def shipped(self, name: str) -> EntryT:
        """The entry that a rule or table names, even if it is renamed, retired or its book is off."""
        if found := self._by_key.get(key_of(name)):
            return found
        if self._elsewhere:
            return self._elsewhere.shipped(name)
        raise Refusal(f"The catalogue has no {self._noun} called {quoted(name)}.")

    @cached_property
    def _names(self) -> Names[EntryT]:
        """A club's own entry keeps its name when a book has one of that name too."""
        entries = sorted(self, key=lambda entry: not entry.book)
        others = [(other, entry) for entry in entries for other in (entry.key, *entry.aliases)]
        return Names([*others, *((entry.name, entry) for entry in entries)])

    def on_offer(self, name: str) -> EntryT | None:
        """The entry on offer with this name, alias or key, however it is spaced or capitalised."""
        keyed = self._by_key.get(name)
        return keyed if keyed and not keyed.retired else self._names.exactly(name)

    def get(self, name: str) -> EntryT | None:
        """As `on_offer`, or else from a book that is off. Ask the gate before a warband acquires it."""
        return self.on_offer(name) or (self._elsewhere.get(name) if self._elsewhere else None)

    def match(self, written: str) -> Match[EntryT] | None:
        """As `get`, for a name as a person may write it: "The Inn", or "Thugs (wounded)"."""
        match = self._nearest(written)
        for aside in match.asides if match else ():  # two books may each have one of that name
            book = book_named(aside)
            theirs = [entry for entry in self.everywhere if entry.book == book.name] if book else []
            if meant := Shelf(theirs, self._noun)._nearest(written):
                return Match(meant.thing, tuple(other for other in meant.asides if other != aside))
        return match

    def _nearest(self, written: str) -> Match[EntryT] | None:
        here = self._names.sure(written)
        if here and fold(written) == fold(here.thing.name):
            return here
        there = self._elsewhere._nearest(written) if self._elsewhere else None
        return min(filter(None, (here, there)), key=lambda match: len(match.asides), default=None)

    def likely(self, written: str) -> list[EntryT]:
        """What a name with no match may mean, best first and those on offer before the rest."""
        there = self._elsewhere.likely(written) if self._elsewhere else []
        return [*self._names.likely(written), *there][:3]

    def search(self, query: str) -> list[EntryT]:
        return search_entries(query, self)

    def find(self, name: str, *, field: str | None = None) -> EntryT:
        if found := self.on_offer(name):
            return found
        if match := self.match(name):
            return match.thing
        raise Refusal(f"There is no {self._noun} called {quoted(name)}.{self.hint(name)}", field=field)

    def hint(self, name: str) -> str:
        """Return a sentence to add to another, if the name looks like a misspelling of an entry's."""
        close = self._names.likely(name, most=1)
        return f" Did you mean {close[0].name}?" if close else ""


def search_entries(query: str, entries: Iterable[EntryT]) -> list[EntryT]:
    """Return those that a search box finds by name, summary or book, best first."""
    return search(
        query,
        entries,
        names=lambda entry: (entry.name, *entry.aliases),
        about=lambda entry: f"{entry.summary} {entry.book}",
    )


def gated(
    entries: "models.QuerySet[EntryT] | list[EntryT]", noun: str, books: Collection[str]
) -> Shelf[EntryT]:
    """The one gate: the core's entries are on offer, and those of the books that are on."""
    on = ["", *books]
    if isinstance(entries, list):
        offered = (entry for entry in entries if entry.book in on)
        return Shelf(offered, noun, lambda: (entry for entry in entries if entry.book not in on))
    return Shelf(entries.filter(book__in=on), noun, lambda: entries.exclude(book__in=on))


def load_entries(model: type[EntryT], rows: Iterable[dict[str, Any]], **scope: Any) -> None:
    """Bring the stored entries into line with the shipped rows, leaving alone any that the host edited."""
    shipped = [model(**{"key": key_of(row["name"])} | row, **scope) for row in rows]
    if not shipped:
        return
    entries = model._default_manager.filter(**scope, book__in={entry.book for entry in shipped})
    stored = {entry.key: entry for entry in entries}
    if missing := [entry.key for entry in shipped if entry.key not in stored]:  # new, or moved to this book
        stored |= {entry.key: entry for entry in model._default_manager.filter(**scope, key__in=missing)}
    fields = [field.attname for field in model._meta.fields if not field.primary_key]
    for entry in shipped:
        current = stored.get(entry.key)
        if current and not current.edited and any(getattr(current, f) != getattr(entry, f) for f in fields):
            entry.pk = current.pk
            entry.save()
    model._default_manager.bulk_create([entry for entry in shipped if entry.key not in stored])


class CatalogueAdmin(admin.ModelAdmin[Any]):
    """Entries are retired, never deleted, because warbands and dice tables point at them."""

    search_fields = ["name"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["edition"] if hasattr(obj, "edition") else []

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        entries = super().get_queryset(request)
        return entries.filter(library=None) if issubclass(self.model, EditionEntry) else entries

    def save_model(self, request: HttpRequest, obj: CatalogueEntry, form: Any, change: bool) -> None:
        if form.changed_data and "edited" not in form.changed_data:
            obj.edited = True
        super().save_model(request, obj, form, change)
