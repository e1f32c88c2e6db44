"""Switches off one condition of a module at a time, to see what depends on it.

`instrument` must be called before the modules are imported. Every `if` test and every operand of `and` or `or` then
reports when it decides something, so that a trial need only repeat the inputs on which its condition did.
"""

import ast
import sys
from functools import cache, wraps
from importlib.machinery import PathFinder, SourceFileLoader

RULES = []
"""The name of each rule. A set of rules is an integer with a bit for each."""


class Trial:
    """The rules that have acted so far, and the one that is switched off."""

    fired = 0
    off = 0


@cache
def bit_of(rule):
    RULES.append(rule)
    return 1 << len(RULES) - 1


def applies(bit):
    """Notes that a rule is about to act, and says whether it may."""
    Trial.fired |= bit
    return bit != Trial.off


def _probe(bit, value, inert):
    """A condition's value. Switched off, it has the value `inert`, with which it decides nothing."""
    return value if bool(value) is inert or applies(bit) else inert


def traced(function, *args):
    """The function's result, and the rules that acted on the way."""
    outer, Trial.fired = Trial.fired, 0
    try:
        return function(*args), Trial.fired
    finally:
        Trial.fired |= outer


def _remembered(function, stores):
    """A cache that replays the rules behind each value, and works the value out again if one of them is off."""

    @wraps(function)
    def call(*args):
        store, key = stores(args)
        entry = store.get(key)
        if entry is None or entry[1] & Trial.off:
            entry = store.get((key, Trial.off)) or traced(function, *args)
            store[(key, Trial.off) if entry[1] & Trial.off else key] = entry
        Trial.fired |= entry[1]
        return entry[0]

    return call


def _lru_cache(maxsize):
    store = {}
    return lambda function: _remembered(function, lambda args: (store, args))


def _cached_property(method):
    return property(_remembered(method, lambda args: (vars(args[0]), f"_{method.__name__}")))


class _Probes(ast.NodeTransformer):
    """Wraps each condition in `_probe`, and drops the imports of caches so that those above take their place."""

    def __init__(self, module):
        self.module = module

    def _probed(self, test, inert):
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) is inert:
            return self.visit(test)
        bit = bit_of(f"{self.module}:{test.lineno}:{test.col_offset} {ast.unparse(test)}")
        return ast.Call(ast.Name("_probe", ast.Load()), [ast.Constant(bit), self.visit(test), ast.Constant(inert)], [])

    def visit_BoolOp(self, node):
        node.values = [self._probed(value, isinstance(node.op, ast.And)) for value in node.values]
        return node

    def visit_If(self, node):
        test, node.test = self._probed(node.test, False), ast.Constant(None)
        self.generic_visit(node).test = test
        return node

    def visit_IfExp(self, node):
        return self.visit_If(node)

    def visit_AugAssign(self, node):
        if isinstance(node.op, ast.BitAnd):
            node.value = self._probed(node.value, True)
        return node

    def visit_ImportFrom(self, node):
        if node.module == "functools":
            node.names = [name for name in node.names if name.name not in ("lru_cache", "cached_property")]
        return node if node.names else None


class _Loader(SourceFileLoader):
    def exec_module(self, module):
        tree = _Probes(self.name.rpartition(".")[2]).visit(ast.parse(self.get_source(self.name)))
        vars(module).update(_probe=_probe, lru_cache=_lru_cache, cached_property=_cached_property)
        exec(compile(ast.fix_missing_locations(tree), self.path, "exec"), vars(module))


def instrument(package):
    """From now on, the package's modules are imported with a probe on every condition."""

    class Finder(PathFinder):
        @classmethod
        def find_spec(cls, name, path=None, target=None):
            if name.startswith(f"{package}.") and (spec := super().find_spec(name, path, target)):
                spec.loader = _Loader(name, spec.origin)
                return spec
            return None

    sys.meta_path.insert(0, Finder)
