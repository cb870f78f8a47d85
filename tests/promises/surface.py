"""Describes the commands and the library as scripts and programs see them."""

import dataclasses
import inspect

import click

import levelgen
from levelgen.cli import main


def commands(group=main, prefix=""):
    """Each command's options by flag, and its arguments in order."""
    found = {}
    for name, command in {"": group, **group.commands}.items():
        if name and isinstance(command, click.Group):
            found |= commands(command, f"{prefix}{name} ")
            continue
        options = [p for p in command.params if isinstance(p, click.Option)]
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        found[f"{prefix}{name}".strip()] = {
            "options": {flag: _usage(p) for p in options for flag in p.opts + p.secondary_opts},
            "arguments": [_usage(p) for p in arguments],
        }
    return found


def _usage(parameter):
    return {
        "values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
        "required": parameter.required,
        "repeats": parameter.multiple,
        "choices": list(getattr(parameter.type, "choices", [])),
    }


def library():
    """Each public name and member, with its parameters, or None if it is not called."""
    found = {}
    for name in levelgen.__all__:
        value = getattr(levelgen, name)
        is_error = inspect.isclass(value) and issubclass(value, Exception)
        found[name] = None if is_error else _parameters(value)
        if inspect.isclass(value) and not is_error:
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            found |= {f"{name}.{field.name}": None for field in fields}
            for member, held in inspect.getmembers(value):
                if not member.startswith("_"):
                    found[f"{name}.{member}"] = _parameters(held)
    return found


def _parameters(value):
    if not callable(value):
        return None
    return [
        {
            "name": p.name,
            "positional": p.kind is p.POSITIONAL_OR_KEYWORD,
            "default": None if p.default is p.empty else repr(p.default),
        }
        for p in inspect.signature(value).parameters.values()
    ]
