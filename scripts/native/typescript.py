"""Write the TypeScript that follows from the header: constants, enums, structs, and a checked call of each function."""

from itertools import takewhile
from math import prod

from native.header import CONTEXT, ERROR, ROOT, Api, Function, Variable, camel, pascal

FILE = ROOT / "bindings/js/src/native.g.ts"
# Each C type's bytes in WebAssembly, and its name in a DataView's methods.
SCALARS = {
    **{"int8_t": (1, "Int8"), "int16_t": (2, "Int16"), "int32_t": (4, "Int32"), "int64_t": (8, "BigInt64")},
    **{"uint8_t": (1, "Uint8"), "uint16_t": (2, "Uint16"), "uint32_t": (4, "Uint32"), "uint64_t": (8, "BigUint64")},
    **{"char": (1, "Uint8"), "float": (4, "Float32"), "double": (8, "Float64")},
}
POINTER_SIZE = 4
# The prefix of each enum whose values JavaScript spells as names, and the fields that hold one.
ENUMS = {
    "BIAS_": [],
    "CHUNK_": [],
    "CROSSWORD_TEXT_": [],
    "MATCH3_BLAST_": ["match3_kind.blast"],
    "MATCH3_BOT_": ["match3_hint_options.bot", "match3_simulate_options.bot"],
    "MATCH3_EVENT_": ["match3_event.kind"],
    "MATCH3_FLOW_": [],
    "MATCH3_LAYER_": [],
    "MATCH3_OUTCOME_": ["match3_game_info.outcome"],
    "MATCH3_SPECIAL_": ["match3_simulate_options.special"],
    "MATCH3_SPREADS_": ["match3_kind.spreads"],
    "MATCH3_USE_": ["match3_simulate_options.booster"],
    "MATCH3_WHERE_": ["match3_kind.where"],
    "SYMMETRY_": ["maps_scatter_options.symmetry"],
    "YUT_BOT_": ["yut_bot_options.bot", "yut_simulate_options.bot"],
    "YUT_CAPTURE_": ["yut_rules_options.capture_throws"],
    "YUT_EVENT_": ["yut_event.kind"],
}
ENUM_OF = {f"noripan_{field}": prefix for prefix, fields in ENUMS.items() for field in fields}
START = """\
// From noripan.h, which documents it. `make js` writes it.
import * as m from "./memory.js";
import * as v from "./values.js";
import { Names } from "./values.js";
"""


def source(api: Api) -> str:
    functions = [each for each in api.functions if each.explains]
    wanted = {each.base for function in functions for each in function.parameters} | {"noripan_match3_spawner"}
    lines = [f"export const {name.removeprefix('NORIPAN_')} = {value};" for name, value in api.constants.items()]
    lines.append(
        f"export const STATUSES = {{ messageSize: MAX_MESSAGE, noMemory: NO_MEMORY, names: {_statuses(api)} }};"
    )
    lines += [line for prefix in ENUMS for line in _enum(api, prefix)]
    lines += [line for name in api.structs if name in wanted - {ERROR, CONTEXT} for line in _struct(api, name)]
    lines += ["interface Exports {", *(f"  {_export(each)}" for each in functions), "}"]
    lines += ["const wasm = m.begin as () => unknown as () => Exports;"]
    lines += [line for function in functions for line in _call(api, function)]
    return "\n".join([START, *lines, ""])


def _statuses(api: Api) -> dict[str, str]:
    """They follow NORIPAN_OK in its enum."""
    after = [*api.members("").items()][[*api.members("")].index("OK") + 1 :]
    return {str(value): name.lower() for name, value in takewhile(lambda each: each[1] < 0, after)}


def _enum(api: Api, prefix: str) -> list[str]:
    members, name = {each.lower(): value for each, value in api.members(prefix).items()}, _enum_name(prefix)
    spellings, spelled = " | ".join(f'"{each}"' for each in members), pascal(name)
    return [f"export type {spelled} = {spellings};", f"export const {name} = new Names<{spelled}>({members});"]


def _enum_name(prefix: str) -> str:
    """An event's struct has the name of its prefix."""
    return f"{prefix}KIND" if prefix.endswith("EVENT_") else prefix[:-1]


def _layout(api: Api, struct: str) -> tuple[list[tuple[Variable, int, int]], int]:
    """Each member that JavaScript sees, with its offset and its number of items; and the size of the struct."""
    members, end, widest = [], 0, 1
    for member in api.structs[struct]:
        size = POINTER_SIZE if api.is_pointer(member) else SCALARS[member.base][0]
        offset, count = -(-end // size) * size, prod(map(api.value, member.shape))
        end, widest = offset + size * count, max(widest, size)
        if member.name not in ("struct_size", "reserved") and member.base not in (each.name for each in api.callbacks):
            members.append((member, offset, count))
    return members, -(-end // widest) * widest


def _struct(api: Api, struct: str) -> list[str]:
    """An interface, and an object that reads one from memory. One that has defaults can be written too."""
    (members, size), name, filler = _layout(api, struct), pascal(struct), api.defaults_of(struct)
    fields, reads, writes = [], [], []
    for member, offset, count in members:
        key, enum = camel(member.name), ENUM_OF.get(f"{struct}.{member.name}")
        spelled, read, write = _member(member, f"at + {offset}", count, enum)
        if comment := api.comments.get(f"{struct}.{member.name}"):
            fields.append(f"  /** {comment} */")
        fields.append(f"  {key}{'?' * bool(filler)}: {spelled};")
        reads += [f"    {key}: {read},"] if read else []
        writes.append(f"    {key}: (at, value) => {write},")
    lines = [f"export interface {name} {{", *fields, "}"]
    lines += [f"export const {_constant(struct)}: m.{'Writable' if filler else 'Struct'}<{name}> = {{"]
    lines += [f"  size: {size},", "  read: (heap, at) => ({", *reads, "  }),"]
    if filler:
        lines += [f'  defaults: "{filler.name}",', "  fields: {", *writes, "  },"]
    return [*lines, "};"]


def _member(member: Variable, at: str, count: int, enum: str | None) -> tuple[str, str | None, str]:
    """Its type, an expression that reads it from `heap`, and one that writes `value` to it."""
    key = f'"{camel(member.name)}"'
    if member.pointer:
        given = f"m.input({key}, value, {_array(member)})" if member.base in SCALARS else f"m.lent({key}, value)"
        return "v.Numbers" if member.base in SCALARS else "m.Memory", None, f'm.put("setUint32", {at}, {given})'
    access = SCALARS[member.base][1]
    if member.base == "char":
        return "string", f"m.textAt({at})", f"m.putText({key}, value, {at}, {count})"
    if member.shape:
        read = f"m.numbersAt({_array(member)}, {at}, {count})"
        return "number[]", read, f"m.putNumbers({key}, value, {_array(member)}, {at}, {count})"
    read = f"heap.get{access}({at}{', true' * (SCALARS[member.base][0] > 1)})"
    read = f"Number({read})" if member.base == "int64_t" else read
    spelled, value = _scalar(member), "value"
    if enum:
        names = _enum_name(enum)
        spelled, read, value = pascal(names), f"{names}.name({read})", f"{names}.code({key}, value)"
    elif member.flag:
        spelled, read, value = "boolean", f"{read} !== 0", f"v.flag({key}, value)"
    return spelled, read, f'm.put("set{access}", {at}, {_checked(member, value)})'


def _scalar(variable: Variable) -> str:
    return "v.Seed" if variable.base == "uint64_t" else "number"


def _checked(variable: Variable, value: str) -> str:
    return f'v.{variable.base.removesuffix("_t")}("{camel(variable.name)}", {value})'


def _array(variable: Variable) -> str:
    return f"{SCALARS[variable.base][1]}Array"


def _constant(struct: str) -> str:
    return struct.removeprefix("noripan_").upper()


def _export(function: Function) -> str:
    def spelled(each: Variable) -> str:
        return "bigint" if each.base.endswith("64_t") and not each.pointer else "number"

    parameters = ", ".join(f"{each.name}: {spelled(each)}" for each in function.parameters)
    return f"{function.name}({parameters}): {spelled(function.result)};"


def _parameter(api: Api, function: Function, each: Variable) -> tuple[str, str]:
    """Its type, and the arguments that stand for it."""
    name = camel(each.name)
    if each in function.memory:
        return "m.Memory | null", f'm.lent("{name}", {name}), m.sizeOf({name})'
    if not each.pointer:
        return _scalar(each), _checked(each, name)
    if each.const and each.base in api.options:
        return f"{pascal(each.base)} | null", f"m.options({_constant(each.base)}, {name})"
    if each.const and each.base in SCALARS:
        return "v.Numbers | null", f'm.input("{name}", {name}, {_array(each)})'
    if each.const:
        return "m.Memory | null", f'm.lent("{name}", {name})'
    return f"{_array(each)} | m.Block | null" if each.base in SCALARS else "m.Block | null", f"m.output({name})"


def _call(api: Api, function: Function) -> list[str]:
    """It throws the kernel's sentence, returns what it fills, and grows a game that is full."""
    declared, arguments = [], []
    for each in function.given:
        if each.base == CONTEXT:
            arguments.append("0")
        elif each == function.filled:
            arguments.append("at, size")
        else:
            spelled, given = _parameter(api, function, each)
            declared.append(f"{camel(each.name)}: {'m.Block' if each == function.growing else spelled}")
            arguments.append(given)
    call = f"wasm().{function.name}({', '.join(arguments)}, m.errorAt())"
    returned, body = "number", [f"return m.end({call});"]
    if game := function.growing:
        body = [f"for (;; {game.name}.grow()) {{", f"  const result = {call};"]
        body += ["  if (result !== NO_ROOM) return m.end(result);", "}"]
    elif filled := function.filled:
        stored = function.is_stored(filled)
        returned = "Uint8Array<ArrayBuffer>" if stored else "m.Block"
        body = [f"return m.{'filledBytes' if stored else 'filledBlock'}((at, size) => m.end({call}));"]
    opening = f"export function {camel(function.name)}({', '.join(declared)}): {returned} {{"
    return [opening, *(f"  {line}" for line in body), "}"]
