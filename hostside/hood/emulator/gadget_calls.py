"""Runs entries of the gadget table on the emulator: for their results, and for their cost."""

from random import Random
from typing import Any

import numpy as np

from hood.emulator.library import Library
from hood.emulator.machine import Cost, Fault
from hood.gadgets.frame import Frame, modes
from hood.gadgets.spec import Case, Gadget, Layout, Shared, Struct

_FILLER = 0xA5


def run_case(library: Library, frame: Frame, case: Case, rng: np.random.Generator | None) -> Any:
    """The results of one call. It must write to nothing in the frame but its outputs."""
    block = frame.encode(frame.flatten([case]), 1, rng)[0]
    inputs = {frame.offsets.get(arg.name) for arg in frame.inputs}
    for span in frame.output_spans():
        if span.start not in inputs:
            block[span] = _FILLER
    base = library.heap
    library.write(base, block.tobytes())
    r0 = library.call(frame.gadget.symbol, *frame.calls(base, case)[0])
    after = library.read(base, frame.size)
    changed = np.frombuffer(after, np.uint8) != block
    for span in frame.output_spans():
        changed[span] = False
    if changed.any():
        raise Fault(f"{frame.gadget.symbol} wrote outside its outputs ({frame.mode.label})")
    return frame.decode(after, r0)


def _close(layout: Layout, got: Any, expected: Any, tolerance: int) -> bool:
    if isinstance(layout, Struct):
        parts = zip(layout.fields, got, expected, strict=True)
        return all(_close(*part, tolerance) for part in parts)
    if isinstance(layout, Shared) and type(layout).flatten is Shared.flatten:
        pairs = zip(layout.flatten(got), layout.flatten(expected), strict=True)
        return all((a - b + tolerance) % layout.modulus <= 2 * tolerance for a, b in pairs)
    if tolerance == 0:
        return layout.flatten(got) == layout.flatten(expected)
    return bool(np.all(abs(np.array(got, object) - np.array(expected, object)) <= tolerance))


def is_right(frame: Frame, case: Case, results: Any) -> bool:
    gadget = frame.gadget
    if gadget.accept or not gadget.reference:
        return bool(gadget.accept and gadget.accept(case, results))
    layouts = [out.layout for out in frame.outputs] + [Shared()] * gadget.returns
    expected = gadget.reference(*case)
    if len(layouts) == 1:
        results, expected = (results,), (expected,)
    triples = zip(layouts, results, expected or (), strict=True)
    return all(_close(*triple, gadget.tolerance) for triple in triples)


def _hex(value: Any) -> str:
    if isinstance(value, list | tuple):
        return "(" + ", ".join(map(_hex, value[:8])) + ", ..." * (len(value) > 8) + ")"
    return hex(value) if isinstance(value, int) else repr(value)


def first_error(library: Library, gadget: Gadget, count: int, seed: int = 0) -> str | None:
    """Tries the fixed cases and `count` random ones, apart and with each permitted aliasing."""
    cases, masks = Random(seed), np.random.default_rng(seed)
    for mode in modes(gadget):
        if mode.chained:
            continue
        frame = Frame(gadget, library.config.shares, mode)
        fixed = frame.fixed_cases().values()
        for case in [*fixed, *frame.random_cases(count // 4 + 1 if mode.aliases else count, cases)]:
            results = run_case(library, frame, case, masks)
            if not is_right(frame, case, results):
                wanted = f", not {_hex(gadget.reference(*case))}" if gadget.reference else ""
                return f"{gadget.name}{_hex(case)} gave {_hex(results)}{wanted} ({mode.label})"
    return None


def mean_cost(library: Library, gadget: Gadget, seed: int = 0) -> Cost:
    """The mean over enough calls that the generator's refills even out.

    Masks that the caller passes in are counted in `random_words`, but not in `cycles`.
    """
    frame, masks = Frame(gadget, library.config.shares), np.random.default_rng(seed)
    costs = []
    for case in frame.random_cases(2048, Random(seed)):
        run_case(library, frame, case, masks)
        costs.append(library.last)
        if len(costs) >= 8 and not 0 < costs[0].random_words * len(costs) < 16384:
            break
    return Cost(
        round(sum(cost.cycles for cost in costs) / len(costs)),
        round(sum(cost.instructions for cost in costs) / len(costs)),
        max(cost.stack_bytes for cost in costs),
        costs[0].random_words + sum(words for _, words in frame.random_spans),
    )
