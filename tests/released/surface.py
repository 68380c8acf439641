"""What the site offers to programs from outside Python, and what one version lacks of another's."""

import ast
import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from django.core.management import get_commands, load_command_class

import frostledger
from frostledger.api import api
from tests.frostledger.routes import page_routes

PACKAGES = ("frostledger", "campaigns", "warbands", "spells", "common")
DJANGO_COMMANDS = ("changepassword", "createsuperuser", "migrate")  # those that the manual gives
SETTINGS_READERS = [Path(frostledger.__file__).with_name(name) for name in ("settings.py", "environment.py")]
COUNTS = {
    0: ["no value"],
    None: ["one value"],
    1: ["one value"],
    "?": ["no value", "one value"],
    "+": ["one value", "several values"],
    "*": ["no value", "one value", "several values"],
}


def surface():
    found = {
        "pages": sorted(page_routes()),
        "commands": {
            name: arguments(load_command_class(app, name).create_parser("frostledger", name))
            for name, app in sorted(get_commands().items())
            if app.split(".")[0] in PACKAGES or name in DJANGO_COMMANDS
        },
        "settings": settings_read("\n".join(path.read_text("utf-8") for path in SETTINGS_READERS)),
        "openapi": api.get_openapi_schema(),
    }
    return json.loads(json.dumps(found))


def arguments(parser):
    """A flag goes by each of its spellings, and any other argument by its place."""
    places = [action for action in parser._actions if not action.option_strings]
    return {
        name: {
            "required": action.required and action.nargs != "*",
            "nargs": action.nargs,
            "type": {int: "integer", float: "number"}.get(action.type),
            "choices": list(action.choices or []),
        }
        for action in parser._actions
        for name in action.option_strings or [f"argument {places.index(action) + 1}"]
    }


def settings_read(source):
    """Each variable with its choices. From the source, since some are read only when others are set."""
    found = {}
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(args=[ast.Constant(str(name)), *rest]) if name.isidentifier():
                if name.startswith("FROSTLEDGER_") or name == "DATABASE_URL":
                    choices = rest if ast.unparse(node.func).endswith("choice") else []
                    found.setdefault(name, []).extend(map(ast.literal_eval, choices))
    return found


@dataclass
class Slot:
    """A place that a program relies on. Each value runs from wide to narrow: ("string", "= wizard")."""

    values: set = field(default_factory=set)
    required: bool = False


def broken(then, now):
    """A sentence for each thing that worked against `then` and would not against `now`."""
    old, new = _slots(then), _slots(now)
    faults = [(path, "has gone") for path in old if path not in new and path[:-1] in new]
    for path, slot in new.items():
        is_answer = path[1:2] == ("answers",)
        was = old.get(path, Slot())
        if slot.required and not was.required and not is_answer and path[:-1] in old:
            faults.append((path, "is now required"))
        if path in old:
            changes = _answer_changes if is_answer else _input_changes
            faults += [(path, change) for change in changes(was.values, slot.values)]
    return sorted(f"{' '.join(path)} {fault}" for path, fault in faults)


def _input_changes(old, new):
    return [f"no longer takes {_worded(value)}" for value in old if not _among(value, new)]


def _answer_changes(old, new):
    """An answer may gain a choice, but not lose one or take another type."""
    kinds = {value[:-1] if _is_choice(value) else value for value in old}
    lost = [value for value in old if _is_choice(value) and not _among(value, new)]
    return [
        *(f"is no longer ever {_worded(value)}" for value in lost),
        *(f"may now be {_worded(value)}" for value in new if not _among(value, kinds)),
    ]


def _among(value, values):
    return any(value[: len(wider)] == wider for wider in values)


def _is_choice(value):
    return bool(value) and value[-1].startswith("=")


def _worded(value):
    return " ".join(value).replace("number integer", "integer") or "anything"


def _values(kind, choices=()):
    wide = {None: (), "integer": ("number", "integer")}.get(kind, (kind,))
    return {(*wide, f"= {choice}") for choice in choices} or {wide}


def _slots(offered):
    slots = defaultdict(Slot, {(): Slot()})
    for name, path in offered["pages"]:
        slots[(f"page {name} at {path}",)] = Slot()
    for name, choices in offered["settings"].items():
        slots[(f"setting {name}",)] = Slot(_values(None, choices))
    for command, taken in offered["commands"].items():
        slots[(f"command {command}",)] = Slot()
        for name, one in taken.items():
            counts = COUNTS.get(one["nargs"], [f"{one['nargs']} values"])
            values = {(count, *value) for count in counts for value in _values(one["type"], one["choices"])}
            slots[f"command {command}", name] = Slot(values, one["required"])
    for route, methods in offered["openapi"]["paths"].items():
        for method, operation in methods.items():
            _add_operation(slots, offered["openapi"], f"{method.upper()} {route}", operation)
    return dict(slots)


def _add_operation(slots, openapi, name, operation):
    def add(path, schema, within=()):
        slot = slots[path]
        if reference := schema.get("$ref"):
            if reference not in within:  # a schema may hold itself
                add(path, openapi["components"]["schemas"][reference.split("/")[-1]], (*within, reference))
        elif tagged := schema.get("discriminator"):
            slot.values.add(("object",))
            for tag, reference in tagged["mapping"].items():
                add((*path, f"({tag})"), {"$ref": reference}, within)
        elif parts := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
            for part in parts:
                add(path, part, within)
        else:
            choices = [schema["const"]] if "const" in schema else schema.get("enum", [])
            values = _values(schema.get("type"), choices)
            slot.values |= {(*one, schema["format"]) for one in values} if "format" in schema else values
            inner = {f"[{place}]": part for place, part in enumerate(schema.get("prefixItems", []))}
            inner |= {"[]": schema.get("items"), "{}": schema.get("additionalProperties")}
            inner |= {"{keys}": schema.get("propertyNames", {} if inner["{}"] else None)}
            for key, part in (inner | schema.get("properties", {})).items():
                if part is True or isinstance(part, dict):
                    add((*path, key), {} if part is True else part, within)
                    slots[*path, key].required |= key in schema.get("required", [])

    slots[(name,)] = Slot()
    slots[name, "token"] = Slot(required=bool(operation.get("security")))
    for parameter in operation.get("parameters", []):
        add(path := (name, f"{parameter['in']} {parameter['name']}"), parameter["schema"])
        slots[path].required = parameter.get("required", False)
    body = operation.get("requestBody", {})
    for media, content in body.get("content", {}).items():
        add(path := (name, f"takes {media}"), content["schema"])
        slots[path].required = body.get("required", False)
    slots[name, "answers"] = Slot()
    for status, response in operation["responses"].items():
        slots[name, "answers", status] = Slot()
        for media, content in response.get("content", {}).items():
            add((name, "answers", status, media), content.get("schema", {}))
