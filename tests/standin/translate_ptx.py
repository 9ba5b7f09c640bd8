"""Translates one PTX kernel into C++ over tests/standin/machine.hpp.

A thread becomes a function that runs up to its next barrier. Only the integer instructions that our kernels
use are known: anything else is an error, and belongs in the tables below.
"""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

TYPES = {"pred": "bool", "b32": "U32", "u32": "U32", "s32": "S32", "b64": "U64", "u64": "U64", "s64": "S64"}
TYPES |= {"b16": "U16", "u16": "U16", "s16": "S16"}
REGISTER_TYPES = {"p": "bool", "rs": "U16", "r": "U32", "rd": "U64"}
SPECIAL = {"%tid.x": "thread.index", "%ctaid.x": "thread.block"}
COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
# Sums and products wrap, so they are computed without sign.
WRAPPING = {
    "add": "{0} + {1}",
    "sub": "{0} - {1}",
    "neg": "0 - {0}",
    "mul.lo": "{0} * {1}",
    "mad.lo": "{0} * {1} + {2}",
}
TYPED = {
    "mov": "{0}",
    "cvta.to.global": "{0}",
    "and": "{0} & {1}",
    "or": "{0} | {1}",
    "xor": "{0} ^ {1}",
    "not": "complement({0})",
    "min": "std::min({0}, {1})",
    "max": "std::max({0}, {1})",
    "shl": "shift_left({0}, {1})",
    "shr": "shift_right({0}, {1})",
    "shf.l.wrap": "funnel_left({0}, {1}, {2})",
    "bfi": "insert_bits({0}, {1}, {2}, {3})",
    "selp": "{2} ? {0} : {1}",
    "lop3": "lop3<{3}>({0}, {1}, {2})",
    "mul.wide": "widen({0}) * widen({1})",
    "popc": "std::popcount({0})",
    "clmad.lo": "U64(carryless_product({0}, {1})) ^ {2}",
    "clmad.hi": "U64(carryless_product({0}, {1}) >> 64) ^ {2}",
} | {f"setp.{name}": f"{{0}} {sign} {{1}}" for name, sign in COMPARISONS.items()}
# These use the carry flag, or for a difference the borrow. The sum's bit 32 is the next flag.
CHAINED = {
    "add.cc": "U64({0}) + {1}",
    "addc.cc": "U64({0}) + {1} + carry",
    "sub.cc": "U64({0}) - {1}",
    "subc.cc": "U64({0}) - {1} - carry",
    "mad.lo.cc": "U64({0} * {1}) + {2}",
    "madc.lo.cc": "U64({0} * {1}) + {2} + carry",
    "madc.hi.cc": "(U64({0}) * {1} >> 32) + {2} + carry",
}


@dataclass
class Statement:
    label: str
    guard: str
    opcode: str
    operands: list[str]

    @property
    def written(self) -> set[str]:
        has_result = self.operands and not self.opcode.startswith(("st.", "bra", "bar."))
        return registers(self.operands[0]) if has_result else set()

    @property
    def read(self) -> set[str]:
        return registers(" ".join([self.guard, *self.operands[1 if self.written else 0 :]]))


def registers(text: str) -> set[str]:
    return set(re.findall(r"%((?:p|rd|rs|r)\d+)", text))


def parse(body: str) -> list[Statement]:
    statements = []
    for line in body.splitlines():
        text = line.partition("//")[0].strip()
        if not text or text.startswith((".reg", ".loc", ".shared", ".pragma")):
            continue
        if text.endswith(":"):
            statements.append(Statement(text[:-1], "", "", []))
        elif match := re.fullmatch(r"(?:@(!?%p\d+)\s+)?([a-z][\w.]*)\s*([^;]*);", text):
            operands = [part.strip() for part in re.findall(r"\s*\{[^}]*\}|[^,]+", match[3])]
            statements.append(Statement("", match[1] or "", match[2], operands))
        else:
            raise ValueError(f"cannot read: {text}")
    return statements


def live_registers(statements: list[Statement]) -> list[set[str]]:
    """Those that may be read, from each statement on, before they are written."""
    labels = {statement.label: at for at, statement in enumerate(statements)}
    effects = [(s.read, set() if s.guard else s.written) for s in statements]
    live: list[set[str]] = [set() for _ in range(len(statements) + 1)]
    changed = True
    while changed:
        changed = False
        for at, statement in reversed(list(enumerate(statements))):
            jumps = statement.opcode.startswith("bra")
            after = live[labels[statement.operands[0]]] if jumps else set()
            if statement.guard or not (jumps or statement.opcode == "ret"):
                after = after | live[at + 1]
            before = effects[at][0] | (after - effects[at][1])
            changed = changed or before != live[at]
            live[at] = before
    return live


class Translator:
    def __init__(self, ptx: str) -> None:
        [(self.name, head, self.limits, body)] = re.findall(
            r"\.entry (\w+)\((.*?)\)(.*?)\n\{\n(.*?)\n\}", ptx, re.DOTALL
        )
        self.symbols = dict(SPECIAL)
        self.parameter_bytes: list[int] = []
        for bits, name, count in re.findall(r"\.[bu](\d+) (\w+)(?:\[(\d+)\])?", head):
            self.symbols[name] = f"parameter_address({len(self.parameter_bytes)})"
            self.parameter_bytes.append(int(bits) // 8 * int(count or 1))
        [(shared, self.shared_bytes)] = re.findall(r"\.shared .*\.b8 (\w+)\[(\d*)\]", ptx) or [("", "")]
        self.symbols[shared] = "kSharedBase"
        self.statements = parse(body)
        self.live = live_registers(self.statements)

    def value(self, operand: str) -> str:
        if operand in self.symbols:
            return self.symbols[operand]
        if re.fullmatch(r"%(p|rd|rs|r)\d+", operand):
            return operand[1:]
        return f"{int(operand, 0) % 2**64}ULL"

    def access(self, statement: Statement) -> str:
        match = re.fullmatch(
            r"(ld|st)\.(global|shared|param)(?:\.nc)?(?:\.v[24])?\.(?:[bus](?=32|64)|u)(8|32|64)",
            statement.opcode,
        )
        if not match:
            raise ValueError(f"unknown instruction {statement.opcode}")
        kind, space, bits = match.groups()
        data, place = statement.operands if kind == "ld" else reversed(statement.operands)
        values = [self.value(part.strip()) for part in data.strip("{}").split(",")]
        address = " + ".join(self.value(part) for part in place.strip("[]").split("+"))
        cells = f"U{bits}* at = block.{space}<U{bits}, {len(values)}>({address});"
        moves = (f"{v} = at[{i}];" if kind == "ld" else f"at[{i}] = {v};" for i, v in enumerate(values))
        return f"{{ {cells} {' '.join(moves)} }}"

    def regroup(self, statement: Statement) -> str:
        """A move between a register of 64 bits and two of 32."""
        target, source = statement.operands
        low, high = (
            self.value(part.strip()) for part in (source if "{" in source else target).strip("{}").split(",")
        )
        if source.startswith("{"):
            return f"{self.value(target)} = U64(U32({high})) << 32 | U32({low});"
        return f"{{ {low} = U32({self.value(source)}); {high} = {self.value(source)} >> 32; }}"

    def arithmetic(self, statement: Statement) -> str:
        operation, _, suffix = statement.opcode.rpartition(".")
        if operation in CHAINED and suffix == "u32":
            formula, kind = f"set_carry(carry, {CHAINED[operation]})", "U32"
        elif operation in WRAPPING:
            formula, kind = WRAPPING[operation], TYPES[suffix].replace("S", "U")
        elif re.fullmatch(r"cvt\.[su](32|64)", operation):
            formula, kind = "{0}", TYPES[suffix]
        elif operation in TYPED:
            formula, kind = TYPED[operation], TYPES[suffix]
        else:
            raise ValueError(f"unknown instruction {statement.opcode}")
        target, *sources = map(self.value, statement.operands)
        return f"{target} = {formula.format(*(f'{kind}({source})' for source in sources))};"

    def barrier(self, at: int) -> str:
        kept = list(enumerate(sorted(self.live[at])))
        save = " ".join(f"thread.saved[{i}] = {name};" for i, name in kept)
        restore = " ".join(f"{name} = thread.saved[{i}];" for i, name in kept)
        return f"static_assert({len(kept)} <= kMostSaved); {save} return {at};\nresume_{at}: {restore}"

    def line(self, at: int, statement: Statement) -> str:
        if statement.label:
            return statement.label.replace("$", "") + ":;"
        if statement.opcode == "bar.sync" and statement.operands == ["0"] and not statement.guard:
            return self.barrier(at)
        if statement.opcode in ("bra", "bra.uni"):
            text = f"goto {statement.operands[0].replace('$', '')};"
        elif statement.opcode == "ret":
            text = "return kEnded;"
        elif statement.opcode.startswith(("ld.", "st.")):
            text = self.access(statement)
        elif statement.opcode == "mov.b64" and "{" in "".join(statement.operands):
            text = self.regroup(statement)
        else:
            text = self.arithmetic(statement)
        return f"if ({statement.guard.replace('%', '')}) {text}" if statement.guard else text

    def text(self) -> str:
        names = sorted({name for s in self.statements for name in s.read | s.written})
        declarations = [f"{REGISTER_TYPES[name.rstrip('0123456789')]} {name} = 0;" for name in names]
        barriers = [at for at, s in enumerate(self.statements) if s.opcode == "bar.sync"]
        [threads] = re.findall(r"\.maxntid (\d+)", self.limits)
        sizes = ", ".join(map(str, self.parameter_bytes))
        entry = f'"{self.name}", run, {threads}, {self.shared_bytes or 0}, {{{sizes}}}'
        return "\n".join(
            [
                '#include "tests/standin/machine.hpp"',
                "namespace standin {",
                "static int run(const Block block, Thread& thread) {",
                "U64 carry = 0;",
                *declarations,
                *(f"if (thread.stopped_at == {at}) goto resume_{at};" for at in barriers),
                *(self.line(at, statement) for at, statement in enumerate(self.statements)),
                "return kEnded; }",
                f"static const Registered entry({{{entry}}});",
                "}\n",
            ]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptx", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    options.output.write_text(Translator(options.ptx.read_text()).text())


if __name__ == "__main__":
    main()
