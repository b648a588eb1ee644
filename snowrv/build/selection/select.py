"""Selects instructions in a program's modules, and says where."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from threading import Lock

from pydantic import BaseModel

from snowrv.build.cache import code_digest, store_text, stored_text
from snowrv.build.program import Program, Replacement
from snowrv.build.selection.assembly import fits_registers
from snowrv.build.selection.cover import Cover
from snowrv.build.selection.cuts import Cuts, Site
from snowrv.build.selection.matching import Match, Matcher, Pattern
from snowrv.build.selection.module import Module
from snowrv.build.selection.patterns import patterns_of, why_never_selected
from snowrv.build.selection.reading import graph_of
from snowrv.build.selection.rewriting import rewrite
from snowrv.build.tools import CLANG
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.support.digests import digest

_LEAST_LEAVES = 2
_ANALYSING = Lock()  # the graphs are kept, and grow as they are searched


class Selected(BaseModel, frozen=True):
    modules: list[str]
    replacements: list[Replacement] = []
    unselectable: list[str] = []

    def noted_in(self, program: Program) -> Program:
        return replace(program, selected=(*self.replacements,), unselectable=(*self.unselectable,))


@lru_cache(maxsize=2)
def modules_of(texts: tuple[str, ...]) -> tuple[Module, ...]:
    return tuple(map(Module, texts))


@lru_cache(maxsize=4)
def cuts_of(texts: tuple[str, ...], most_scalars: int, most_vectors: int) -> list[Cuts]:
    """For each function of each module."""
    modules = modules_of(texts)
    graphs = (graph_of(module, each, modules) for module in modules for each in module.functions)
    return [Cuts(graph, most_scalars, most_vectors) for graph in graphs]


def _usable(matcher: Matcher, patterns: Mapping[Pattern, Instruction], site: Site) -> Match | None:
    match, lanes = matcher(site), site.root.kind.lanes
    return (
        match if match and (not lanes or fits_registers(patterns[match.pattern], lanes)) else None
    )


def _selected(texts: tuple[str, ...], patterns: Mapping[Pattern, Instruction]) -> Selected:
    modules, places = modules_of(texts), Counter[tuple[str, int, str]]()
    xlen, lines = modules[0].xlen, {module: [*module.lines] for module in modules}
    fitting = [each for each in patterns if xlen in patterns[each].xlens]
    matching = partial(_usable, Matcher(fitting, xlen), patterns)
    limits = (
        max([_LEAST_LEAVES, *(len(each.sources) for each in fitting if each.is_vector == kind)])
        for kind in (False, True)
    )
    for cuts in cuts_of(texts, *limits) if fitting else ():
        cover, module = Cover(cuts), cuts.graph.module
        if [*cover.choose(cover.roots, matching)]:
            for statement, mnemonic in rewrite(cover, patterns, lines[module]):
                places[*module.place(statement), mnemonic] += 1
    return Selected(
        modules=["\n".join(lines[module]) for module in modules],
        replacements=[
            Replacement(file=file, line=line, instruction=mnemonic, count=count)
            for (file, line, mnemonic), count in sorted(places.items())
        ],
    )


@dataclass(frozen=True)
class Selection:
    isa: Isa
    instructions: Sequence[Instruction]

    def _unselectable(self, patterns: Mapping[Pattern, Instruction]) -> Iterator[str]:
        has_pattern = {each.name for each in patterns}
        for each in self.instructions:
            if each.mnemonic not in has_pattern:
                left = "optimised, its function still has a loop, a call or an array in memory"
                yield f"{each.mnemonic}, since {why_never_selected(each) or left}"

    def __call__(self, texts: Sequence[str]) -> Selected:
        forms = [repr((it.mnemonic, it.match, it.signatures)) for it in self.instructions]
        semantics = [header.code for header in self.isa.headers.values()]
        key = digest([code_digest("build"), CLANG.version, *forms, *semantics, *texts])
        if not stored_text("selections", key):
            names = {each.mnemonic for each in self.instructions}
            with _ANALYSING:
                every = patterns_of(
                    self.isa, frozenset(it.extension.name for it in self.instructions)
                )
                patterns = {each: every[each] for each in every if each.name in names}
                selected = _selected((*texts,), patterns)
            reasons = {"unselectable": [*self._unselectable(patterns)]}
            store_text("selections", key, selected.model_copy(update=reasons).model_dump_json())
        return Selected.model_validate_json(stored_text("selections", key))


def selection_of(names: Sequence[str]) -> Selection | None:
    """Each name is an extension's or an instruction's."""
    return Selection(load_isa(), load_isa().named(names)) if names else None
