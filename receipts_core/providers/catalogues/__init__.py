"""Catalogues of published works, in which references are looked up."""
