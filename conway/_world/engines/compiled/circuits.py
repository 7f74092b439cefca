"""A two-state rule's circuit as machine code, which keeps the gates in the processor's registers.

A loop that looked each gate up as it went would be five times slower. numba takes too long to
compile afresh for each rule, so this speaks to LLVM, which lies under it: that takes about 0.03 s.
"""

import ctypes
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir

from conway._arrays import CellArray, Program, Words
from conway._rules.nine_cells import every_neighbourhood

LANES = 8
"""Words that go through the gates together. There must be at least that many to step."""

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, LANES)
_WORDS = _WORD.as_pointer()
SIGNATURE = ir.FunctionType(ir.VoidType(), [_WORDS, _WORDS, _WORDS, _WORDS, _WORD, _WORD])
"""The words, those west and east of them, where to write, how many to write, and the stride."""
_IN_C = ctypes.CFUNCTYPE(None, *[ctypes.POINTER(ctypes.c_uint64)] * 4, *[ctypes.c_int64] * 2)


class MachineCode(NamedTuple):
    address: int
    function: Callable[..., None]
    engine: object
    """It owns the memory at the address."""

    def step(self, stride: int, words: Words, west: Words, east: Words, out: Words) -> None:
        """As `Rule.step_words`."""
        assert len(words) == len(west) == len(east) == len(out) + 2 * stride
        assert len(out) >= LANES
        at = ctypes.c_uint64.from_buffer  # It refuses an array with gaps.
        self.function(at(words.data), at(west.data), at(east.data), at(out.data), len(out), stride)


def machine_code(circuit: Program) -> MachineCode:
    return _compiled(circuit.tobytes())


@lru_cache(maxsize=16)
def _compiled(circuit: bytes) -> MachineCode:
    module = _loop(np.frombuffer(circuit, np.int32).reshape(-1, 3))
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(str(module)), _this_machine())
    engine.finalize_object()
    address = engine.get_function_address("step")
    return MachineCode(address, _IN_C(address), engine)


def _this_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on some systems, and then uses what all have.
        cpu = features = ""
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=cpu, features=features, jit=True
    )


def _loop(circuit: Program) -> Any:
    """A module whose function `step` runs the circuit on one vector of words after another."""
    module = ir.Module()
    step = ir.Function(module, SIGNATURE, "step")
    words, west, east, out, length, stride = step.args
    start, body, end = (step.append_basic_block() for _ in range(3))
    code = ir.IRBuilder(start)
    last = code.sub(length, _WORD(LANES))
    code.branch(body)

    code.position_at_end(body)
    done = code.phi(_WORD)
    is_last = code.icmp_signed(">=", done, last)
    at = code.select(is_last, last, done)  # The last vector may overlap the one before it.
    registers = [_all(0), _all(-1)]
    for row in range(3):
        registers += _row(code, (words, west, east), code.add(at, code.mul(stride, _WORD(row))))
    code.store(_through(circuit, code, registers), _vector_at(code, out, at), align=8)
    done.add_incoming(_WORD(0), start)
    done.add_incoming(code.add(done, _WORD(LANES)), body)
    code.cbranch(is_last, end, body)

    code.position_at_end(end)
    code.ret_void()
    return module


def _through(circuit: Program, code: Any, inputs: list[Any]) -> Any:
    """The last gate's result. A gate takes three instructions, unless its two sides are related."""
    registers, truths = list(inputs), _truth_tables(circuit)
    for gate in circuit.tolist():
        choice, if_dead, if_alive = (registers[number] for number in gate)
        dead, alive = truths[gate[1]], truths[gate[2]]
        if (dead != alive).all():
            result = code.xor(choice, if_dead)
        elif (dead <= alive).all():
            result = code.or_(if_dead, code.and_(choice, if_alive))
        elif (dead >= alive).all():
            result = code.or_(if_alive, code.and_(code.not_(choice), if_dead))
        else:
            result = code.xor(if_dead, code.and_(choice, code.xor(if_dead, if_alive)))
        registers.append(result)
    return registers[-1]


def _truth_tables(circuit: Program) -> list[CellArray]:
    """What each register holds in each of the 512 neighbourhoods."""
    truths = [*np.indices((2, 512), np.uint8)[0], *every_neighbourhood().reshape(512, 9).T]
    for choice, if_dead, if_alive in circuit:
        truths.append(np.where(truths[choice], truths[if_alive], truths[if_dead]))
    return truths


def _row(code: Any, arrays: tuple[Any, Any, Any], at: Any) -> list[Any]:
    """The three inputs from one row of a neighbourhood: its left, middle and right cells."""
    middle, west, east = (code.load(_vector_at(code, array, at), align=8) for array in arrays)
    return [
        code.or_(code.shl(middle, _all(1)), code.lshr(west, _all(63))),
        middle,
        code.or_(code.lshr(middle, _all(1)), code.shl(east, _all(63))),
    ]


def _vector_at(code: Any, array: Any, index: Any) -> Any:
    return code.bitcast(code.gep(array, [index]), _VECTOR.as_pointer())


def _all(value: int) -> Any:
    return _VECTOR([value] * LANES)
