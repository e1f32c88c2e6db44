"""The built-in reader, which needs no key and no network.

It parses both a promise and a bill into operators (repeal, fund, prohibit) applied to an object, matches the objects,
and composes the operators. It declines when either parse is unsure. It knows English and the taxonomy, and no bill.
"""
