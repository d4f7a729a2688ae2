"""Describes the public Python names and the commands, and finds what no longer fits such a description.

`python tests/release/surface.py` prints the description of the installed package, as the record of a new release.
"""

import dataclasses
import enum
import inspect
import json
import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

import typer

from noripan import envs, runs

PACKAGES = ["cli", "crossword", "envs", "flood", "grid", "jit", "maps", "match3", "reference", "runs", "yut"]
COMMAND_GROUPS = ["crossword", "flood", "maps", "match3", "runs", "yut"]
PROTOCOLS = {"__contains__", "__getitem__", "__iter__", "__len__"}
POSITIONAL, VARIADIC = {"positional_only", "positional_or_keyword"}, {"var_positional", "var_keyword"}
NO_DEFAULT = "required"


@cache
def instance_of(cls):
    """An instance of a class that sets public attributes on its instances, or else the class."""
    if cls is runs.Run:
        return cls(Path(__file__).parents[1] / "samples" / "run-v1")
    if cls.__name__.endswith("Env"):
        env = cls(2) if cls is envs.Match3VectorEnv else cls()
        env.reset(seed=1)
        return env
    return cls


def is_ours(value):
    return getattr(value, "__module__", "").partition(".")[0] == "noripan"


def parameters_of(function):
    """Each parameter's name, kind and default."""
    return [
        [name, each.kind.name.lower(), NO_DEFAULT if each.default is each.empty else repr(each.default)]
        for name, each in inspect.signature(function).parameters.items()
        if name != "self"
    ]


def fields_of(cls):
    names = [each.name for each in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    return [name for name in getattr(cls, "_fields", names) if not name.startswith("_")]


def describe(value):
    if inspect.ismodule(value):
        return {"kind": "module"}
    if not inspect.isclass(value):
        if callable(value):
            return {"kind": "function", "parameters": parameters_of(value)}
        return {"kind": "constant", "value": repr(value)}
    bases = [each.__name__ for each in value.__mro__[1:-1] if not is_ours(each) or issubclass(each, Exception)]
    found = {"kind": "class", "bases": [name for name in bases if name not in ("Generic", "ReprEnum")]}
    if issubclass(value, enum.Enum):
        return found | {"values": {name: each.value for name, each in value.__members__.items()}}
    if issubclass(value, Exception):
        return found
    return found | {"parameters": parameters_of(value), "fields": fields_of(value)}


def describe_member(cls, name):
    """None when the class has no such member."""
    if not hasattr(cls, name):
        return {"kind": "attribute"} if hasattr(instance_of(cls), name) else None
    member = getattr(cls, name)
    if name in PROTOCOLS or not callable(member):
        return {"kind": "attribute"}
    return {"kind": "function", "parameters": parameters_of(member)}


def describe_command(command):
    """Arguments are positional parameters, and each spelling of an option is a named one."""
    parameters = []
    for each in command.params:
        default = NO_DEFAULT if each.required else repr(each.default)
        if each.param_type_name == "argument":
            parameters.append([each.name, "positional_only", default])
        else:
            kind = "flag" if each.is_flag else "repeated_option" if each.multiple else "option"
            parameters += [[flag, kind, default] for flag in (*each.opts, *each.secondary_opts)]
    many = [each.name for each in command.params if each.nargs == -1]
    return {"kind": "command", "parameters": parameters, "takes_many": many}


@cache
def commands():
    return {
        f"noripan {group} {name}": describe_command(command)
        for group in COMMAND_GROUPS
        for name, command in typer.main.get_group(import_module(f"noripan.cli._{group}").app).commands.items()
    }


def public_names(module):
    if hasattr(module, "__all__"):
        return module.__all__
    own = [name for name, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__]
    return [name for name in own if not name.startswith("_")]


def record():
    """The description of each command, and of each `module:name` and `module:class.member`."""
    modules = ["noripan", *(f"noripan.{name}" for name in PACKAGES)]
    for package in ("noripan.jit", "noripan.reference"):
        inside = pkgutil.iter_modules(import_module(package).__path__)
        modules += [f"{package}.{each.name}" for each in inside if not each.name.startswith("_")]
    found = {}
    for module in map(import_module, modules):
        for name in public_names(module):
            value = getattr(module, name)
            found[f"{module.__name__}:{name}"] = describe(value)
            if not inspect.isclass(value):
                continue
            members = {member for owner in filter(is_ours, value.__mro__) for member in vars(owner)}
            for member in sorted((members | set(vars(instance_of(value)))) - set(fields_of(value))):
                if member in PROTOCOLS or not member.startswith("_"):
                    found[f"{module.__name__}:{name}.{member}"] = describe_member(value, member)
    return found | commands()


def current(key):
    """The description of one key of a record, or None when that is gone."""
    if ":" not in key:
        return commands().get(key)
    module_name, _, path = key.partition(":")
    module, (name, _, member) = import_module(module_name), path.partition(".")
    if name not in public_names(module):
        return None
    return describe_member(getattr(module, name), member) if member else describe(getattr(module, name))


def parameter_breaks(released, now):
    """Why a call that fits the `released` parameters may not mean the same `now`."""
    unmatched = list(now)
    for position, (name, kind, default) in enumerate(released):
        if kind in POSITIONAL:
            found = [each for each in now[position : position + 1] if kind == "positional_only" or each[0] == name]
        else:
            found = [each for each in now if (each[1] == kind if kind in VARIADIC else each[0] == name)]
        wider = {"positional_or_keyword"} if kind in ("positional_only", "keyword_only") else set()
        if not found or found[0][1] not in {kind, *wider}:
            yield f"{name} is gone, has moved or is no longer {kind}"
            continue
        unmatched.remove(found[0])
        if default not in (NO_DEFAULT, found[0][2]):
            yield f"the default of {name} was {default}, and is {found[0][2]}"
    for name, kind, default in unmatched:
        if default == NO_DEFAULT and kind not in VARIADIC:
            yield f"{name} is new and required"


def breaks(released, now):
    """Why a program that relies on the `released` description may fail `now`. Additions are no reason."""
    if now is None or now["kind"] != released["kind"]:
        return [f"it is no longer a public {released['kind']}"]
    found = list(parameter_breaks(released.get("parameters", []), now.get("parameters", [])))
    for part in ("bases", "fields", "takes_many"):
        found += [f"its {part} lack {name}" for name in released.get(part, []) if name not in now.get(part, [])]
    if "tuple" in released.get("bases", []) and now.get("fields") != released["fields"]:
        found.append("it no longer unpacks into the same fields")
    for name, value in released.get("values", {}).items():
        if now.get("values", {}).get(name) != value:
            found.append(f"{name} is no longer {value!r}")
    if now.get("value") != released.get("value"):
        found.append(f"it is no longer {released['value']}")
    return found


if __name__ == "__main__":
    print("{\n" + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record().items()) + "\n}")
